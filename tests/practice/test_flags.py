"""A student flags a question, and staff settle it."""

from django.urls import reverse

from learners import records
from tests.practice.conftest import EQUATION
from tests.practice.rounds import Player


def test_a_flag_reaches_the_classs_teacher_who_can_strike_the_question_out(player, classroom, client_for):
    player.practise(EQUATION)
    assert "Question 1 of 5" in player.post("flag", player.question.pk, flag="It is <b>odd</b>").text
    missed = player.question
    player.answer("999")
    player.post("flag", missed.pk)
    teacher = client_for("own_teacher")

    assert "2 practice questions have been flagged" in teacher.get(classroom.get_absolute_url()).text
    assert "It is &lt;b&gt;odd" in teacher.get(reverse("practice:learning", args=[classroom.pk])).text
    assert records.whole_record(player.student).topics
    teacher.post(reverse("practice:settle_flag", args=[classroom.pk, missed.pk]))
    assert not records.whole_record(player.student).topics


def test_a_flag_from_outside_any_class_reaches_the_admins(people, client_for, model):
    player, admin = Player(people["learner"], client_for("learner")), client_for("admin")
    player.practise(EQUATION)
    flagged = player.question
    player.post("flag", flagged.pk, flag="Too odd")

    assert "Too odd" in admin.get(reverse("practice:flags")).text
    assert (
        "No question is" in admin.post(reverse("practice:settle_classless_flag", args=[flagged.pk]), follow=True).text
    )
