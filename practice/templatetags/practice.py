"""Practice's parts of pages that belong to the apps beneath it."""

from typing import Any

from django import template

from accounts.models import User
from chats.models import Chat, ChatFocus
from classrooms.models import Classroom
from pedagogy.practice.asking_for import asks_for_practice
from pedagogy.tasks import TaskType
from practice import reviews, set_checks
from practice.models import Kind, Question

register = template.Library()
register.filter(asks_for_practice)

MOST_DUE = 5


@register.inclusion_tag("practice/_check_notice.html")
def open_check_notice(student: User) -> dict[str, Any]:
    return {"open_check": _open_check(student.pk)}


@register.inclusion_tag("practice/_next.html", takes_context=True)
def practice_next(context: template.Context, student: User, *, with_reviews: bool = True) -> dict[str, Any]:
    checks = set_checks.waiting_for(student)
    begun = student.rounds.unfinished().filter(trouble="").exclude(kind__in=[Kind.BEFORE, Kind.AFTER]).last()
    return {
        "csrf_token": context.get("csrf_token"),
        "begun": begun if begun and not _open_check(student.pk) else None,
        "checks": checks,
        "due": [each for each in reviews.of(student) if each.is_due][:MOST_DUE] if with_reviews else [],
    }


@register.filter
def with_reviews(topics: list[dict[str, Any]], student: User) -> list[dict[str, Any]]:
    """Gives each topic of the Learner panel its `review`, whose day allows for a coming test."""
    by_topic = {each.topic.id: each for each in reviews.of(student)} if topics else {}
    return [topic | {"review": by_topic.get(topic["id"])} for topic in topics]


@register.inclusion_tag("practice/_offer.html")
def practice_offer(chat: Chat) -> dict[str, Any]:
    """Under a chat, one way on: back to a check or a round, to the assignment's check, or to one on your own."""
    if question := _open_check(chat.owner_id):
        return {"open_check": question}
    missed = chat.practice_questions.filter(round__kind=Kind.PRACTICE).select_related("round").first()
    focus = ChatFocus.current_in(chat)
    # A miss that ends a round leads straight here, so its student has not seen the summary.
    if missed and (not missed.round.ended_at or missed == missed.round.last_asked):
        is_done = focus and focus.is_completed
        is_still_wrong = missed.answer and focus and focus.problem == missed.text and not is_done
        return {"begun": missed.round, "is_done": is_done, "is_still_wrong": is_still_wrong}
    if not (focus and focus.is_completed and focus.is_guarded and chat.is_remembered):
        return {}
    for check in set_checks.waiting_for(chat.owner) if focus.assigned else []:
        if focus.assigned and check.assignment_id == focus.assigned.assignment_id:
            return {"check": check}
    is_taken = Question.objects.answered().filter(round__focus=focus).exists()
    return {} if is_taken or focus.details.task_type is TaskType.CREATIVE else {"focus": focus}


@register.inclusion_tag("practice/_flag_count.html")
def flagged_questions(classroom: Classroom) -> dict[str, Any]:
    flagged = Question.objects.flagged(classroom).filter(is_flag_settled=False)
    return {"classroom": classroom, "count": flagged.count()}


def _open_check(student_id: int) -> Question | None:
    return Question.objects.open().filter(round__student=student_id).exclude(lapses_at=None).first()
