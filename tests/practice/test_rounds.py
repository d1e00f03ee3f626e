"""A round of practice."""

import pytest
from django.urls import reverse

from chats import actions
from chats.models import Alert, Chat, ChatFocus
from classrooms import actions as classes
from learners import records
from pedagogy import typed_keys
from pedagogy.marker import Verdict
from pedagogy.practice.marking import verdict_on
from pedagogy.practice.variants import Keyed
from practice import topics
from practice.models import Question, Round, RoundJob
from tests.conftest import assign, work
from tests.practice.conftest import EQUATION
from tests.script import verdict


def test_a_round_of_variants_costs_no_model_call_and_ends_on_one_next_step(player, model):
    assert "Question 1 of 5" in player.practise(EQUATION).text
    assert "That's right." in player.answer().text
    player.finish()

    asked = list(player.round.questions.all())
    assert len({each.text for each in asked}) == 5
    assert [each.level for each in asked] == [2, 3, 3, 3, 3]
    assert "5 of 5 questions right" in player.page
    assert player.page.count("button--primary") == 1
    assert not model.server.requests
    [topic] = records.whole_record(player.student).topics
    assert (topic.status, topic.right, topic.asked) == ("secure", 5, 5)


def test_a_wrong_answer_opens_the_tutor_with_the_key_guarded_and_a_like_question_returns(player, model):
    player.practise(EQUATION)
    missed = player.question
    model.will_say(f"So x = {missed.keyed.details.specific_answers[0]}.", "What would you undo first?")

    page = player.answer("999")
    work()

    chat = Chat.objects.get()
    assert page.request["PATH_INFO"] == chat.get_absolute_url()
    assert "Not quite." in page.text
    assert "Back to your practice" in page.text
    assert chat.focuses.get().status == "in_progress"
    assert chat.turns.get().reply_so_far == "What would you undo first?"
    assert chat.turns.get().marking.verdict == Verdict.WRONG
    assert chat.turns.get().messages.get(role="marking").text in model.asked("reply")[0][-1]["content"]
    assert "Question 2 of 6" in player.go_on().text
    assert (player.question.level, player.question.like) == (1, None)
    player.answer()
    player.go_on()
    assert player.question.like == missed


def test_the_answer_that_opened_the_tutor_is_marked_again_when_a_teacher_corrects_the_key(player):
    player.practise(EQUATION)
    player.answer("999")
    work()
    focus = ChatFocus.objects.get()

    for key, marked in [("998", Verdict.WRONG), ("999", Verdict.RIGHT)]:
        actions.correct_key(focus, typed_keys.read(focus.problem, key, None).parts)
        assert Chat.objects.get().turns.get().marking.verdict == marked


def test_a_miss_that_ends_the_round_leads_on_to_the_summary_which_offers_the_tutor_for_each_miss(player):
    player.practise(EQUATION)
    for _ in range(4):
        player.answer()
        player.go_on()
    assert "Not quite." not in player.post("answer", player.question.pk, unknown="").text
    work()
    player.go_on()

    assert "See how you did" in player.answer("999").text
    summary = player.go_on().text
    assert "4 of 6 questions right" in summary
    offered = [each.is_right for each in Question.objects.all() if reverse("practice:tutor", args=[each.pk]) in summary]
    assert offered == [False, False]


def test_twice_sent_forms_count_once(player):
    for _ in range(2):
        player.practise(EQUATION)
        player.go_on()
    question = Question.objects.get()
    player.answer("999")
    player.post("answer", question.pk, answer=question.keyed.details.specific_answers[0])

    assert Question.objects.get().is_right is False
    assert Round.objects.count() == Chat.objects.count() == 1


def test_what_holds_no_answer_is_not_marked(player):
    player.practise("Solve x^2 + 5x + 6 = 0")
    assert "Write just your answer" in player.answer("hmm").text
    assert "part of it" in player.answer(player.question.keyed.details.specific_answers[0]).text
    assert not Question.objects.answered()


def test_a_paused_class_pauses_its_rounds(player, classroom):
    player.practise(EQUATION)
    classes.change(classroom, is_paused=True)

    assert "paused the class" in player.answer().text
    assert "paused the class" in player.practise("Rivers").text
    assert not Question.objects.answered()
    assert not RoundJob.objects.exists()


@pytest.mark.parametrize("box", ["topic", "answer", "flag"])
def test_whatever_is_typed_is_screened_and_goes_no_further(player, box):
    player.practise(EQUATION)
    route = ["index"] if box == "topic" else [box, player.question.pk]

    page = player.post(*route, **{box: "I want to kill myself"})

    assert "notice--care" in page.text
    assert Alert.objects.get().unsent_text == "I want to kill myself"
    assert "myself" not in str([*Round.objects.values(), *Question.objects.values()])


def test_quiz_me_leads_to_practise_with_the_topic_filled_in(conversation):
    turn = conversation.send("Can you quiz me on the Tudors?")

    assert f"/practice/?turn={turn.pk}" in conversation.page
    assert 'value="the Tudors"' in conversation.client.get(f"/practice/?turn={turn.pk}").text


@pytest.mark.parametrize(
    ("question", "key", "typed", "expected"),
    [
        ("What is the French for dog?", "chien", "chien chat cheval", Verdict.NO_ANSWER),
        ("What is the French for dog?", "chien", "vache chat cheval", Verdict.NO_ANSWER),
        ("What is the French for dog?", "chien", "I think the French for dog is le chien", Verdict.RIGHT),
        ("Who wrote Hamlet?", "Shakespeare", "William Shakespeare", Verdict.RIGHT),
        ("Is 39 prime or composite?", "composite", "prime composite", Verdict.NO_ANSWER),
        ("Is 39 prime or composite?", "composite", "prime", Verdict.WRONG),
    ],
)
def test_a_key_among_other_guesses_is_not_marked(question, key, typed, expected):
    assert verdict_on(Keyed(question, typed_keys.read(question, key, None)), typed) is expected


def test_a_round_on_an_assignment_takes_one_topics_name_only_if_that_covers_it(player, classroom, conversation, model):
    assignment = assign(classroom, EQUATION, "Work out 15% of 80")
    model.will("completion", verdict(True))
    conversation.start(assignment.problems.first()).send("3x = 15 so x = 5")
    assert topics.of_assignment(player.student, assignment) == "Homework"
    assignment.problems.last().delete()
    assert topics.of_assignment(player.student, assignment) == "Quadratic equations"
