"""Marks from the marker and the tests, and how they follow what a teacher changes."""

from decimal import Decimal

import pytest
from django.utils import timezone

from chats import actions
from chats.marks import giving
from chats.marks.scoring import Source
from chats.marks.totals import settled_total, total_changed
from chats.models import TeacherMark
from classrooms import actions as classes
from classrooms import assigning
from ops.privacy import erasing
from school.models import SiteSettings
from tests.conftest import assign
from tests.marks.conftest import edit, result_of, settle
from tests.script import new_task

SHEET = "a) What is 6 * 7?\nb) What is 9 + 8?\nc) What is 100 - 45?"


@pytest.fixture
def problem(classroom):
    return assign(classroom, ("What is 6 * 9?", "54")).problems.get()


@pytest.fixture
def announced():
    heard = []

    def listen(assignment_id, student_id, **kwargs):
        heard.append((assignment_id, student_id))

    total_changed.connect(listen)
    yield heard
    total_changed.disconnect(listen)


def test_a_right_answer_earns_the_marks_and_records_the_way_there(conversation, new_conversation, problem):
    conversation.start(problem)
    assert result_of(conversation.student, problem).earned is None
    for text in ("how do I begin?", "the answer is 56", "the answer is 54", "thanks, is it also 55?"):
        conversation.send(text)
    other = new_conversation("classmate").start(problem)
    other.send("54")
    slow, quick = result_of(conversation.student, problem), result_of(other.student, problem)
    assert (slow.settled, slow.score.tries, slow.score.is_right_first_time, slow.help.replies) == (1, 2, False, 2)
    assert (quick.settled, quick.score.tries, quick.score.is_right_first_time, quick.help.replies) == (1, 1, True, 0)


def test_parts_share_the_marks_and_follow_a_change_to_them(conversation, classroom):
    problem = assign(classroom, SHEET).problems.get()
    conversation.start(problem).send("a) 42 b) 17")
    assert (result_of(conversation.student, problem).settled, problem.worth) == (2, 3)
    edit(problem, marks=5)
    assert result_of(conversation.student, problem).settled == Decimal("3.33")


def test_marks_follow_a_corrected_key(conversation, classroom):
    problem = assign(classroom, ("How many legs have six cats?", "26")).problems.get()
    conversation.start(problem).send("24")
    conversation.send("25")
    assert result_of(conversation.student, problem).settled == 0
    assigning.set_key(problem, "24")
    result = result_of(conversation.student, problem)
    assert (result.settled, result.score.is_right_first_time, result.score.tries) == (1, True, 1)


def test_a_mark_on_the_models_key_is_proposed_until_the_key_is_confirmed(conversation, classroom, model):
    model.will("focus", new_task("24"))
    problem = assign(classroom, "How many legs have six cats?").problems.get()
    settle()
    conversation.start(problem).send("24")
    total = settled_total(problem.assignment, conversation.student.pk)
    assert (total.earned, total.proposed, total.unsettled) == (None, 1, 1)
    assigning.set_key(problem, "24")
    assert settled_total(problem.assignment, conversation.student.pk).earned == 1


def test_marks_follow_a_teachers_completion_and_reopening(conversation, problem):
    conversation.start(problem).send("56")
    actions.complete_focus(conversation.focus)
    assert result_of(conversation.student, problem).settled == 1
    actions.reopen_focus(conversation.focus)
    assert result_of(conversation.student, problem).settled == 0
    conversation.send("6 * 9 = 54")
    actions.complete_focus(conversation.focus)
    actions.reopen_focus(conversation.focus)
    assert result_of(conversation.student, problem).settled == 0
    conversation.send("6 * 9 = 54")
    assert result_of(conversation.student, problem).settled == 1


def test_the_best_run_against_the_present_tests_counts(conversation, classroom):
    problem = assign(classroom, "Write a Python function double(n).").problems.get()
    assigning.save(problem.assignment, [assigning.ProblemEdit({"tests": "double(2) -> 4", "marks": 8}, problem.pk)])
    problem = problem.assignment.problems.get()
    runs = conversation.start(problem).focus.runs
    for passed, digest in [(4, "old"), (3, problem.details.tests_digest), (1, problem.details.tests_digest)]:
        runs.create(status="done", passed=passed, total=4, tests_digest=digest)
    result = result_of(conversation.student, problem)
    assert (result.settled, result.source, result.score.tries) == (6, Source.TESTS, 3)


def test_starting_afresh_takes_the_old_result_out_of_the_total(conversation, problem):
    conversation.start(problem).send("54")
    afresh = assigning.ProblemEdit({"text": "What is 7 * 9?", "key": "63"}, problem.pk, starts_afresh=True)
    assigning.save(problem.assignment, [afresh])
    total = settled_total(problem.assignment, conversation.student.pk)
    assert (total.earned, total.out_of, result_of(conversation.student, problem).settled) == (None, 1, 1)


def test_a_teachers_mark_stands_and_is_scaled_with_the_problem(problem, people, model):
    student = people["student"]
    giving.give(problem, student.pk, Decimal("0.5"), out_of=1, by=people["own_teacher"], seen_at=timezone.now())
    edit(problem, marks=4)
    assert settled_total(problem.assignment, student.pk).earned == 2
    assigning.save(problem.assignment, [assigning.ProblemEdit({}, problem.pk, removes=True)])
    assert result_of(student, problem).settled == 2


def test_each_change_to_a_total_is_announced(conversation, problem, people, announced):
    student, teacher = conversation.student, people["own_teacher"]
    conversation.start(problem)
    for change, whose in [
        (lambda: conversation.send("54"), student.pk),
        (lambda: actions.complete_focus(conversation.focus), student.pk),
        (lambda: actions.reopen_focus(conversation.focus), student.pk),
        (lambda: giving.give(problem, student.pk, 0, out_of=1, by=teacher, seen_at=timezone.now()), student.pk),
        (lambda: classes.merge_students(people["classmate"], into=student, by=teacher), student.pk),
        (lambda: assigning.set_key(problem, "55"), None),
        (lambda: edit(problem, marks=3), None),
    ]:
        announced.clear()
        change()
        assert (problem.assignment_id, whose) in announced


def test_a_teachers_mark_is_kept_as_long_as_the_work(conversation, problem, people, wait):
    conversation.start(problem)
    for who in ("student", "classmate"):
        giving.give(problem, people[who].pk, 1, out_of=1, by=people["own_teacher"], seen_at=timezone.now())
    SiteSettings.objects.update(retention_days=30)
    wait(days=20)
    conversation.send("54")
    wait(days=20)
    erasing.apply_retention()
    assert [mark.student for mark in TeacherMark.objects.all()] == [conversation.student]
    wait(days=20)
    erasing.apply_retention()
    assert not TeacherMark.objects.exists()
