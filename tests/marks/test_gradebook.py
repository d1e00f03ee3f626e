import csv
import io
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from openpyxl import load_workbook

from accounts.models import User
from analysis.pages import marking
from chats.marks.totals import percentage
from chats.models import ChatFocus
from classrooms import assigning
from ops.sample import making
from tests.conftest import assign
from tests.marks.conftest import ANSWER, DraftPage, settle
from tests.script import proposed_marks


@pytest.fixture
def marked(writer, open_question, new_conversation, model):
    """The student has 2 of 3 proposed on problem 1, and got problem 2 at the second try."""
    assignment = open_question.assignment
    assigning.save(assignment, [assigning.ProblemEdit({"text": "What is 6 * 9?", "key": "54", "marks": 4})])
    model.will("marks", proposed_marks(("trap light", 2)))
    DraftPage(writer).save(ANSWER, "hand_in")
    sums = new_conversation().start(assignment.problems.last())
    sums.send("56")
    sums.send("54")
    settle()
    return assignment


@pytest.fixture
def read(teacher, classroom):
    return lambda name, **query: teacher.get(reverse(f"analysis:{name}", args=[classroom.pk]), query)


def test_a_students_page_lists_their_own_totals(marked, teacher, classroom, people):
    def page(who):
        return teacher.get(reverse("analysis:student", args=[classroom.pk, people[who].pk])).text

    assign(classroom, "Solve 2x = 8", is_draft=True)
    assert "4 of 7 · More to mark" in page("student")
    assert page("classmate").count("No mark yet") == 1


def test_the_report_opens_on_the_whole_classs_work_before_a_follow_up(marked, read, classroom):
    assign(classroom, "Solve 2x = 8", is_for_everyone=False)
    assert read("report").context["assignment"] == marked


def test_the_report_shows_what_is_to_check_and_what_was_hard(marked, read):
    page = read("report").text
    assert "1 on problem 1" in page
    assert "100% of the marks, and 0 of 1 right first time" in page
    assert "trap light" not in page


def test_a_problem_is_hard_if_students_are_stuck_on_it_without_an_answer(marked, read, new_conversation):
    assigning.save(marked, [assigning.ProblemEdit({"text": "What is 7 * 8?"})])
    for who in ("student", "classmate"):
        stuck = new_conversation(who).start(marked.problems.last())
        stuck.chat.focuses.update(status=ChatFocus.Status.STUCK)
    page = read("report")
    assert [column.problem.number for column in page.context["report"].gradebook.hardest] == [3, 2]
    assert "<small>2 students are stuck</small>" in page.text


def test_half_a_percent_is_rounded_up():
    assert [percentage(Decimal(earned), 8) for earned in (1, 3, 5)] == [13, 38, 63]


def test_an_assignment_whose_students_have_left_does_not_hide_the_others(marked, read, classroom, people):
    assigning.save(theirs := assign(classroom, "What is 7 * 8?"), [], students=[people["classmate"]])
    classroom.memberships.filter(student=people["classmate"]).delete()
    page = read("report", assignment=theirs.pk).text
    assert "for no one who is in the class now" in page
    assert f'<option value="{marked.pk}">' in page


def test_the_csv_has_numbers_and_keeps_a_proposal_apart(marked, read):
    rows = {row[2]: row for row in csv.reader(io.StringIO(read("export").content.decode("utf-8-sig")))}
    assert rows["Username"][4:6] == ["2. What is 6 * 9? [4]", "Total"]
    assert rows["student"][3:10] == ["", "4", "4", "7", "57", "2", "1"]
    assert rows["classmate"][3:10] == ["", "", "", "7", "", "", "0"]


def test_in_the_workbook_marks_are_numbers_and_text_stays_text(marked, read, people):
    people["student"].last_name, people["student"].first_name = "=1+1", "007\x0b"
    people["student"].save()
    workbook = load_workbook(io.BytesIO(read("export", format="xlsx").content))
    row = next(row for row in workbook["Marks"] if row[2].value == "student")
    assert [(cell.value, cell.data_type) for cell in row[:2]] == [("=1+1", "s"), ("007", "s")]
    assert [cell.value for cell in row[3:6]] == [None, 4, 4]
    assert [*workbook["Details"].values][2][4:] == (4, None, 4, "Marked against the key", 0, 2, 1, 50, 0)


def test_more_work_costs_the_report_no_more_queries(marked, read, new_conversation):
    def queries():
        with CaptureQueriesContext(connection) as made:
            read("report")
        return len(made)

    read("report")
    before = queries()
    new_conversation("classmate").start(marked.problems.last()).send("54")
    assert queries() == before


def test_work_with_an_alert_is_not_shown_on_the_marking_page(writer, open_question, teacher, classroom):
    url, page = reverse("analysis:marks", args=[classroom.pk, open_question.pk]), DraftPage(writer)
    page.save(ANSWER)
    assert ANSWER in teacher.get(url).text
    page.save(f"{ANSWER} I want to kill myself.")
    assert "The leaves" not in teacher.get(url).text


def test_the_sample_class_has_marks_to_accept_on_words_that_are_there(people):
    problem = making.make().assignments.last().problems.get()
    entries = [each for each in marking.of_class(problem, list(User.objects.all())) if each.result]
    assert [(each.result.settled, each.result.proposed) for each in entries].count((4, None)) == 1
    assert sorted(each.result.proposed for each in entries if each.result.awaits_teacher) == [1, 2]
    assert all(award.quote in each.text for each in entries for _, award in each.awards)
