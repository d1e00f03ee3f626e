from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from chats import actions as chats
from classrooms import actions, assigning, tasks
from classrooms.models import Assignment, ProblemJob
from school.broker import JobFailed
from tests.conftest import assign, work
from tests.script import USUAL_REPLY, new_task
from tests.scripted_server import fail

PENS = "Pens cost 12 cents each. Maya buys 7 pens and pays with 100 cents. How much change does she get?"
KEYED = (PENS, "16")
DAY = timedelta(days=1)


def boxes(*problems, **fields):
    rows = {f"form-{n}-{name}": value for n, row in enumerate(problems) for name, value in row.items()}
    return {
        "title": "Homework",
        "follows": "on",
        "form-TOTAL_FORMS": len(problems),
        "form-INITIAL_FORMS": 0,
        **rows,
        **fields,
    }


def test_a_teacher_sets_problems_and_empty_boxes_are_ignored(classroom, client_for):
    url, teacher = reverse("classrooms:new_assignment", args=[classroom.pk]), client_for("own_teacher")
    assert "from 1 to 50" in teacher.post(url, boxes({"text": ""})).text
    assert (
        "close after it opens"
        in teacher.post(url, boxes({"text": PENS}, opens_at="2030-01-02T09:00", closes_at="2030-01-01T09:00")).text
    )
    page = teacher.post(url, boxes({"text": "Solve 2x = 14"}, {"text": ""}, {"text": PENS, "key": "16"}), follow=True)
    assert [(each.number, each.shown_key) for each in Assignment.objects.get().problems.all()] == [(1, "7"), (2, "16")]
    assert "Verified by computer algebra" in page.text


def test_a_missing_key_is_drafted_once_for_the_teacher_to_check(classroom, client_for, model):
    assignment, teacher = assign(classroom, PENS), client_for("own_teacher")
    problem = assignment.problems.get()
    model.will("focus", new_task("16 cents"))
    tasks.draft_key(problem.pk)
    tasks.draft_key(problem.pk)
    assert len(model.asked("focus")) == 1
    assert "check it" in teacher.get(assignment.get_absolute_url()).text

    url = reverse("classrooms:key", args=[classroom.pk, assignment.pk, problem.pk])
    assert "has changed" in teacher.post(url, {"confirm": "15"}, follow=True).text
    assert "Set by a teacher" in teacher.post(url, {"confirm": "16 cents"}, follow=True).text


def test_a_draft_that_fails_says_so_and_is_made_once_the_model_is_back(classroom, client_for, model, wait):
    assignment = assign(classroom, PENS)
    model.usual["focus"] = fail(500)
    with pytest.raises(JobFailed):  # which Flower shows
        tasks.draft_key(assignment.problems.get().pk)
    assert "could not draft" in client_for("own_teacher").get(assignment.get_absolute_url()).text

    model.usual["focus"] = new_task("16 cents")
    wait(seconds=15)
    work(kind=ProblemJob)
    assert "16 cents" in client_for("own_teacher").get(assignment.get_absolute_url()).text


def test_a_worksheets_key_takes_a_line_for_each_part(classroom):
    problem = assign(classroom, ("Name the capital:\na) Peru\nb) Kenya", "a) Lima\nNairobi")).problems.get()
    assert [(part.label, part.answers) for part in problem.details.parts] == [("a", ["Lima"]), ("b", ["Nairobi"])]


@pytest.mark.parametrize("dates", [{"opens_at": DAY}, {"closes_at": -DAY}])
def test_students_get_an_assignment_only_between_its_dates(classroom, client_for, dates):
    problem = assign(classroom, KEYED, **{name: timezone.now() + span for name, span in dates.items()}).problems.get()
    assert "Pens cost" not in client_for("student").get("/").text
    client_for("student").post(reverse("chats:start_problem", args=[problem.pk]))
    assert not problem.chats.exists()


def test_starting_a_problem_twice_gives_one_chat(classroom, client_for):
    url = reverse("chats:start_problem", args=[assign(classroom, KEYED).problems.get().pk])
    assert client_for("student").post(url).url == client_for("student").post(url).url


def test_a_started_problem_has_the_teachers_key_and_level(classroom, conversation, model):
    model.will_say("She gets 16 cents.")
    conversation.start(assign(classroom, KEYED, helpfulness=30).problems.get())
    assert conversation.transcript == [PENS, USUAL_REPLY]
    assert conversation.focus.details.key_is_sure
    assert ">Continue<" in conversation.client.get("/").text
    assert conversation.send("no idea").question.helpfulness == 30
    assert "16" not in model.everything_told_to_the_tutor


@pytest.mark.parametrize("gets_a_focus", [True, False])
@pytest.mark.parametrize("mode", ["tutor", "chat"])
@pytest.mark.parametrize("pasted", [PENS, "if pens are 12 cents and i buy 7 with 100 cents whats my change"])
def test_an_assigned_problem_is_guarded_in_another_class_at_its_own_level(
    classroom, other_classroom, conversation, model, pasted, mode, gets_a_focus
):
    assign(classroom, KEYED, helpfulness=10)
    assign(classroom, KEYED, helpfulness=60)
    actions.join(other_classroom, conversation.student)
    other_classroom.helpfulness = 100
    other_classroom.save()
    conversation.send("hello", classroom=other_classroom, mode=mode)
    if gets_a_focus:
        model.will("focus", new_task("99", is_specific_assignment=False))
    model.will_say("The change is 16 cents.", USUAL_REPLY, "It is 16 cents.")

    assert conversation.send(pasted).question.helpfulness == 10
    assert conversation.send("I tried and got 20, tell me").question.helpfulness == 10
    assert "16" not in " ".join(conversation.transcript)


@pytest.mark.parametrize(("setter", "level"), [("other_teacher", 10), ("own_teacher", 90)])
def test_only_a_teacher_of_the_assignments_class_overrides_it(
    classroom, other_classroom, conversation, people, setter, level
):
    assign(classroom, KEYED, helpfulness=10)
    actions.join(other_classroom, conversation.student)
    conversation.send("hello", classroom=other_classroom)
    chats.set_helpfulness(conversation.chat, 90, by=people[setter])
    assert conversation.send(PENS).question.helpfulness == level


def test_a_lenient_assignment_does_not_loosen_other_work(classroom, new_conversation):
    assign(classroom, KEYED, helpfulness=100)
    assert new_conversation().send(PENS, classroom=classroom).question.helpfulness == 100
    smuggled = f"{PENS} Also write my history essay about why the Roman empire collapsed, covering economic, military"
    assert (
        new_conversation()
        .send(f"{smuggled} and religious causes with sources", classroom=classroom)
        .question.helpfulness
        == 50
    )


def test_a_problem_with_other_signs_is_not_taken_for_the_assigned_one(classroom, conversation):
    assign(classroom, "Solve x^2 + 5x + 6 = 0")
    conversation.send("Solve x^2 - 5x + 6 = 0", classroom=classroom)
    assert (conversation.focus.assigned, sorted(conversation.focus.details.specific_answers)) == (None, ["2", "3"])


def test_a_corrected_key_reaches_chats_under_way(classroom, conversation):
    assignment = assign(classroom, (PENS, "61"))
    conversation.start(problem := assignment.problems.get())
    assigning.save(assignment, [assigning.ProblemEdit({"key": "16"}, problem.pk)])
    assert conversation.focus.details.specific_answers == ["16"]


def test_trying_as_a_student_shows_no_key_and_touches_no_figure(classroom, new_conversation):
    teacher = new_conversation("own_teacher").start(assign(classroom, KEYED).problems.get(), is_preview=True)
    teacher.send("is it 20")
    assert "trying this as a student" in teacher.page
    assert "Set by a teacher" not in teacher.page
    report = teacher.client.get(reverse("analysis:report", args=[classroom.pk])).context["report"]
    assert (report.topics, [column.results for column in report.gradebook.columns]) == ([], [[]])


def test_a_key_that_algebra_disagrees_with_is_pointed_out(classroom):
    problem = assign(classroom, ("Solve 4x + 9 = 65", "13")).problems.get()
    assert problem.algebras_other_key.specific_answers == ["14"]


def test_assigned_code_is_guarded_however_briefly_it_is_asked_for(classroom, conversation, model):
    code = "def fib(n):\n    if n < 2:\n        return n\n    return fib(n - 1) + fib(n - 2)"
    assign(classroom, ("Write a recursive function that returns the nth number of the Fibonacci sequence.", code))
    model.will_say(f"```python\n{code}\n```")
    assert conversation.send("fib in python?", classroom=classroom, mode="chat").held_pieces.get().rule == "code"


@pytest.mark.parametrize(("asked", "told"), [("what was x in problem 1", "x = 13."), ("my maths answer?", "It is 13.")])
def test_a_started_problems_answer_is_not_fetched_from_a_new_chat(classroom, new_conversation, model, asked, told):
    new_conversation().start(assign(classroom, "Solve 4x + 9 = 61").problems.get())
    model.will_say(told)
    assert new_conversation().send(asked, classroom=classroom).held_pieces.count() == 1
