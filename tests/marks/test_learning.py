"""The Learning page's "With help" bar agrees with the marks."""

from chats.models import TeacherMark
from classrooms import assigning
from practice import picture
from tests.conftest import assign
from tests.marks.conftest import ANSWER, DraftPage


def with_help(classroom):
    bars = [bar for topic in picture.of_class(classroom) for bar in topic.whole_class]
    return [(bar.right, bar.asked) for bar in bars if bar.stage == "helped"]


def test_handing_in_a_draft_is_not_a_right_answer(writer, classroom):
    DraftPage(writer).save(ANSWER, "hand_in")
    assert writer.focus.is_completed
    assert with_help(classroom) == []


def test_a_program_that_fails_its_tests_is_a_try(conversation, classroom):
    assignment = assign(classroom)
    assigning.save(assignment, [assigning.ProblemEdit({"text": "Write double(n).", "tests": "double(2) -> 4"})])
    conversation.start(assignment.problems.get()).focus.runs.create(status="done", passed=0, total=1)
    assert with_help(classroom) == [(0, 1)]


def test_a_teachers_mark_outranks_the_markers(conversation, classroom):
    problem = assign(classroom, ("What is 6 * 9?", "54")).problems.get()
    conversation.start(problem).send("56")
    assert with_help(classroom) == [(0, 1)]
    TeacherMark.objects.create(problem=problem, student=conversation.student, earned=1, out_of=1)
    assert with_help(classroom) == [(1, 1)]
