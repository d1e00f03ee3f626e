"""Marking points: drafted, edited, kept from the tutor, and proposed on."""

import pytest
from django.urls import reverse

from chats.marks.totals import settled_total
from classrooms import assigning
from pedagogy.rubrics import points
from tests.marks.conftest import ANSWER, DraftPage, edit, result_of, settle
from tests.pages import OpenPage
from tests.script import proposed_marks


@pytest.fixture
def handed_in(writer, model):
    model.will("marks", proposed_marks(("trap light from the sun", 2), ("", 0)))
    DraftPage(writer).save(ANSWER, "hand_in")
    settle()
    return writer


@pytest.fixture
def marks_page(teacher, open_question, classroom):
    return lambda: OpenPage(teacher, reverse("analysis:marks", args=[classroom.pk, open_question.pk]))


def test_a_rubric_is_read_as_teachers_type_it():
    typed = "1. Thesis [3]\r\n\r\n- Evidence (2 marks)\n• Dates it (1914)\nSource → sun [1 mark]."
    assert [(each.text, each.marks) for each in points.read(typed)] == [
        *[("Thesis", 3), ("Evidence", 2), ("Dates it (1914)", 1), ("Source → sun", 1)]
    ]


def test_the_teacher_edits_the_drafted_points_and_criteria(writer, open_question, teacher, classroom):
    url = reverse("classrooms:edit_assignment", args=[classroom.pk, open_question.assignment_id])
    assert "Names the energy source -&gt; sunlight [2]" in teacher.get(url).text
    changes = {"form-0-rubric": "Says why -> chlorophyll [4]", "form-0-done_when": "You have said why"}
    OpenPage(teacher, url).press("Save assignment", **changes)
    assert open_question.assignment.problems.get().worth == 4
    assert "You have said why" in writer.page
    assert "chlorophyll" not in writer.page


def test_the_tutor_is_told_the_aims_and_the_guard_the_answers(writer, open_question, model):
    edit(open_question, rubric="Names the gas -> carbon dioxide\nChlorophyll absorbs it\nSays starch -> starch")
    model.reset()
    writer.send("I think that it takes things in through its leaves and its roots")
    told, read = model.everything_told_to_the_tutor, str(model.asked("second_reader"))
    assert "Names the gas" in told
    for secret in ("carbon dioxide", "Chlorophyll", "starch"):
        assert secret not in told
        assert secret in read


@pytest.mark.parametrize(
    ("quote", "marks", "earned"),
    [
        ("The leaves trap light", 2, 2),
        ('"they don\'t need SOIL."', 1, 1),
        ("The leaves trap light", 9, 2),
        ("The leaves trap light", -1, 0),
        ("The leaves absorb sunlight", 2, 0),
        ("Explain how a plant", 2, 0),
        ("", 2, 0),
        ("e", 2, 0),
    ],
)
def test_only_words_that_the_student_wrote_earn_marks(writer, open_question, model, quote, marks, earned):
    model.will("marks", proposed_marks((quote, marks)))
    DraftPage(writer).save(ANSWER, "hand_in")
    settle()
    result = result_of(writer.student, open_question)
    assert (result.proposed, result.settled) == (earned, None)


def test_a_proposal_counts_once_it_is_accepted(handed_in, open_question, marks_page):
    assert settled_total(open_question.assignment, handed_in.student.pk).earned is None
    assert "Mark:" not in handed_in.page
    page = marks_page()
    for _ in range(2):
        assert "was not saved" not in page.press("Accept the proposed mark").text
    assert settled_total(open_question.assignment, handed_in.student.pk).earned == 2
    assert "Mark: 2 of 3" in handed_in.page


def test_a_teacher_changes_a_mark_and_takes_it_back(handed_in, open_question, marks_page, people):
    box, absent = f"{handed_in.student.pk}-earned", f"{people['classmate'].pk}-earned"
    stale = marks_page()
    assert "The most is 3" in marks_page().press("Save changes", **{box: "4", absent: "1"}).text
    assert result_of(people["classmate"], open_question).settled == 1
    marks_page().press("Save changes", **{box: "2.5"})
    assert "was marked 2.5 after you opened" in stale.press("Accept the proposed mark").text
    assert result_of(handed_in.student, open_question).settled == 2.5
    marks_page().press("Save changes", **{box: ""})
    assert result_of(handed_in.student, open_question).proposed == 2


def test_work_that_is_handed_in_again_comes_back_to_the_teacher(handed_in, open_question, marks_page, model):
    stale = marks_page()
    model.will("marks", proposed_marks(("trap light", 2), ("carbon dioxide", 1)))
    DraftPage(handed_in).save(f"{ANSWER} That is carbon dioxide.", "hand_in")
    settle()
    assert "handed in after you opened" in stale.press("Accept the proposed mark").text
    marks_page().press("Accept the proposed mark")
    DraftPage(handed_in).save("Something else.", "hand_in")
    result = result_of(handed_in.student, open_question)
    assert (result.settled, result.awaits_teacher) == (3, True)


def test_new_points_get_a_new_proposal(handed_in, open_question, model):
    model.will("marks", proposed_marks(("they use CO2", 5)))
    edit(open_question, rubric="Names the gas -> carbon dioxide [5]")
    assert result_of(handed_in.student, open_question).proposed == 5
    edit(open_question, marks=10)
    assert (result_of(handed_in.student, open_question).proposed, len(model.asked("marks"))) == (10, 2)


def test_unfinished_work_in_the_chat_is_proposed_on_when_the_teacher_asks(writer, open_question, marks_page, model):
    writer.send(ANSWER)
    model.will("marks", proposed_marks(("", 0), ("they use CO2", 1)))
    marks_page().press("Propose marks for 1 more")
    settle()
    assert result_of(writer.student, open_question).proposed == 1


def test_points_are_drafted_again_for_a_corrected_key_but_not_a_confirmed_one(open_question, model):
    for key, drafts in [(open_question.shown_key, 1), ("They make sugar from light, water and air.", 2)]:
        assigning.set_key(open_question, key)
        settle()
        assert len(model.asked("rubric")) == drafts
