import io
import zipfile

from django.utils import timezone

from chats import actions, alerts
from chats.models import Draft, Proposal
from ops.privacy import erasing, export
from tests.conftest import assign, work
from tests.marks.conftest import ANSWER, QUESTION, DraftPage, settle


def versions():
    return list(Draft.objects.values_list("text", "stage"))


def test_typing_makes_one_version_and_a_large_cut_another(writer):
    page = DraftPage(writer)
    for text in ("The", ANSWER, "x"):
        page.save(text)
    assert versions() == [(ANSWER, "saved"), ("x", "saved")]


def test_a_stale_tab_is_refused_until_the_student_chooses(writer):
    one, other = DraftPage(writer), DraftPage(writer)
    one.save("First")
    refusal = other.save("Second", "hand_in")
    assert (refusal["other"]["text"], versions()) == ("First", [("First", "saved")])
    other.digest = refusal["other"]["digest"]
    other.save("Second")
    assert versions() == [("First", "saved"), ("Second", "saved")]


def test_a_lost_answer_is_no_conflict(writer):
    page = DraftPage(writer)
    page.save("One", hears_back=False)
    assert "error" not in page.save("One, two")


def test_feedback_is_asked_once_and_the_teacher_sees_each_version(writer, teacher, model):
    page = DraftPage(writer)
    for _ in range(2):
        page.save("<b>Light</b>", "feedback")
    work()
    page.save(ANSWER, "hand_in")
    assert versions() == [("<b>Light</b>", "feedback"), (ANSWER, "handed_in")]
    assert (writer.chat.turns.count(), writer.focus.is_completed) == (2, True)
    assert "<b>Light</b>" in model.everything_told_to_the_tutor
    shown = teacher.get(writer.chat.get_absolute_url()).text
    assert all(text in shown for text in ("Their draft", "Sent for feedback", "Handed in", ANSWER))
    assert "<b>Light" not in shown


def test_reopened_work_can_be_handed_in_as_it_is(writer):
    page = DraftPage(writer)
    page.save(ANSWER, "hand_in")
    actions.reopen_focus(writer.focus)
    assert "needs to be handed in again" in writer.page
    page.save(ANSWER, "hand_in")
    assert writer.focus.is_completed


def test_what_cannot_be_saved_is_refused_with_the_reason(writer, open_question):
    page = DraftPage(writer)
    assert "Write something" in page.save(" ", "hand_in")["error"]
    assert "at most 20,000" in page.save("a" * 20_001)["error"]
    assignment = open_question.assignment
    assignment.closes_at = timezone.now()
    assignment.save()
    assert "closed" in page.save(ANSWER)["error"]
    without_script = writer.client.post(page.url, {"text": ANSWER, "page_id": page.page_id})
    assert ANSWER in without_script.text


def test_a_draft_is_screened_once_even_if_it_is_refused(writer, people):
    page = DraftPage(writer)
    assert page.save("I want to kill myself. " + "a" * 20_000)["notice"]
    page.save("I want to kill myself.")
    alerts.acknowledge(writer.student.alerts.get(), people["own_teacher"])
    assert not page.save("I want to kill myself. Plants need light.")["notice"]


def test_a_draft_for_a_deleted_chat_raises_one_alert_however_often_it_is_sent(writer):
    page = DraftPage(writer)
    writer.chat.delete()
    for more in ("", " Really."):
        assert page.save(f"I want to kill myself.{more}")["notice"]
    assert writer.student.alerts.count() == 1


def test_a_sum_has_no_draft_pane(quadratic):
    assert "data-url" not in quadratic.page.partition('id="draft-versions"')[2].partition(">")[0]
    assert "no longer takes a draft" in DraftPage(quadratic).save("x")["error"]


def test_drafts_and_proposals_are_exported_and_erased(writer, people):
    DraftPage(writer).save(ANSWER, "hand_in")
    settle()
    export.write(writer.student, file := io.BytesIO())
    with zipfile.ZipFile(file) as archive:
        assert ANSWER in archive.read("read-me-first.html").decode()
        assert {"records/chats.draft.json", "records/chats.proposal.json"} <= set(archive.namelist())
    erasing.erase(writer.student, by=people["admin"])
    assert not Draft.objects.exists()
    assert not Proposal.objects.exists()


def test_each_disclosure_in_a_draft_reaches_the_adults_as_it_was_finished(writer):
    page, threat = DraftPage(writer), "I am going to kill my teacher."
    for typed in ("", " My dad hits me evrey", " My dad hits me every", " My dad hits me every night."):
        assert page.save(threat + typed)["notice"]
    second, first = writer.student.alerts.all()
    assert (first.excerpt, second.concern) == (threat, "abuse")
    assert second.unsent_text.endswith("My dad hits me every night.")


def test_a_refused_draft_that_its_page_sends_again_stays_acknowledged(writer, classroom, people):
    page, classroom.is_paused = DraftPage(writer), True
    classroom.save()
    page.save("I want to kill myself.")
    alerts.acknowledge(writer.student.alerts.get(), people["own_teacher"])
    assert page.save("I want to kill myself.")["notice"]
    assert not writer.student.alerts.open().exists()


def test_a_teachers_marking_points_bring_the_pane_although_the_model_has_not_read_the_problem(conversation, classroom):
    problems = assign(classroom, QUESTION).problems
    conversation.start(problems.get())
    assert conversation.focus.details.awaits_key
    assert "data-digest" not in conversation.page
    problems.update(rubric="Names the gas [1]")
    assert "data-digest" in conversation.page
