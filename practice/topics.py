"""Which topic of the learner record a piece of work belongs to, and which problems a topic was met in."""

from collections.abc import Iterable
from uuid import UUID

from django.db.models import Q

from accounts.models import User
from chats.models import ChatFocus
from classrooms.models import Assignment
from learners.models import TopicEntry
from pedagogy.calls.tools import LONGEST_TOPIC
from pedagogy.planning.topics import key_of
from practice.models import Round

MOST_EXAMPLES = 12


def remembered(focuses: Iterable[ChatFocus]) -> dict[int, str]:
    """By each focus's id, the topic that the tutor last saved during it. A focus with none is left out."""
    focuses = ChatFocus.objects.filter(pk__in=[focus.pk for focus in focuses])
    focus_of = dict(focuses.values_list("turns", "pk"))
    saved = TopicEntry.objects.filter(origin__turn_id__in=focuses.values("turns"))
    return {focus_of[turn]: name for turn, name in saved.values_list("origin__turn_id", "name") if turn in focus_of}


def of_focus(focus: ChatFocus) -> str:
    return remembered([focus]).get(focus.pk) or unremembered(focus)


def unremembered(focus: ChatFocus) -> str:
    """For a task of which the record says nothing, or nothing yet."""
    title = focus.assigned.assignment.title if focus.assigned else ""
    return (focus.chat.review_topic or title or focus.for_student.get("name") or focus.name)[:LONGEST_TOPIC]


def of_assignment(student: User, assignment: Assignment) -> str:
    """Its title, unless the record has every one of its problems under one topic.

    Once a round has used the title, the rest do too, so that a later result replaces an earlier one.
    """
    title, problems = assignment.title[:LONGEST_TOPIC], assignment.problems.current()
    if student.rounds.filter(assignment=assignment, topic=title).exists():
        return title
    worked = ChatFocus.objects.filter(chat__owner=student, assigned__in=problems)
    names = remembered(worked)
    is_whole = not problems.exclude(focuses__in=list(names)).exists()
    return next(iter(names.values())) if is_whole and len(set(map(key_of, names.values()))) == 1 else title


def met_in(student: User, topic: str, classroom_id: UUID | None) -> Round:
    """An unsaved round with the topic's problems. They are one class's alone, as its teachers may see the questions."""
    key = key_of(topic)
    earlier = [each for each in student.rounds.filter(classroom=classroom_id).reverse() if key_of(each.topic) == key]
    saves = TopicEntry.objects.filter(origin__student=student, origin__classroom_id=classroom_id)
    turns = [turn for name, turn in saves.values_list("name", "origin__turn_id") if turn and key_of(name) == key]
    worked = ChatFocus.objects.filter(Q(turns__in=turns), chat__has_alert=False).select_related("assigned").reverse()
    examples = [*(focus.problem for focus in worked), *(text for each in earlier for text in each.examples)]
    assignments = [
        *(each.assignment_id for each in earlier),
        *(focus.assigned.assignment_id for focus in worked if focus.assigned),
    ]
    return Round(
        topic=topic,
        classroom_id=classroom_id,
        examples=list(dict.fromkeys(examples))[:MOST_EXAMPLES],
        assignment_id=next(filter(None, assignments), None),
        material_id=next((each.material_id for each in earlier if each.material_id), None),
    )
