"""What the chat page shows of a draft. For a task with a key to mark, nothing here makes a query."""

from collections.abc import Iterable
from typing import Any
from uuid import uuid4

from chats.marks.results import Result, results_for
from chats.models import ChatFocus, Draft, TeacherMark
from chats.models.draft import digest_of
from pedagogy.rubrics.points import is_written_work

MOST_SHOWN = 15  # versions that were merely saved


def takes_a_draft(focus: ChatFocus) -> bool:
    details = focus.details
    if not (focus.is_guarded and is_written_work(focus.task)):
        return False
    is_unread = details.awaits_key and not details.completion_criteria  # it may yet turn out to be a sum
    return not is_unread or bool(focus.assigned and focus.assigned.rubric)


def pane_for(newest_first: Iterable[ChatFocus]) -> dict[str, Any] | None:
    """A draft stays in reach when the chat turns to something else."""
    if not (focus := next(filter(takes_a_draft, newest_first), None)):
        return None
    versions = list(focus.drafts.reverse())
    hidden = [each for each in versions if each.stage == Draft.Stage.SAVED][MOST_SHOWN:]
    text = versions[0].text if versions else ""
    return {
        "focus_id": focus.pk,
        "text": text,
        "digest": digest_of(text),
        "page_id": uuid4(),
        "versions": [each for each in versions if each not in hidden],
        "handed_in": next((each for each in versions if each.stage == Draft.Stage.HANDED_IN), None),
        "is_completed": focus.is_completed,
        "result": _marked(focus) if versions else None,
    }


def _marked(focus: ChatFocus) -> Result | None:
    """A student never sees a proposed mark, and a teacher never sees another class's."""
    student, classroom = focus.chat.owner_id, focus.chat.classroom_id
    marks = TeacherMark.objects.filter(student=student, problem=focus.assigned_id)
    mark = marks.filter(problem__assignment__classroom=classroom).select_related("problem").first()
    return results_for([mark.problem], [student]).get((student, mark.problem_id)) if mark else None
