"""What chats has to say when an app beneath it asks."""

from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import asked_for_news
from chats import progress
from chats.models import Alert, Chat, Turn
from classrooms.models import Problem
from classrooms.signals import key_changed
from school.signals import asked_if_busy


@receiver(asked_if_busy)
def replies_are_under_way(**kwargs: Any) -> bool:
    return Turn.objects.under_way().exists()


@receiver(asked_for_news)
def count_open_alerts(user: User, **kwargs: Any) -> dict[str, int]:
    return {"alerts": Alert.objects.visible_to(user).open().count()} if user.can_teach else {}


@receiver(key_changed)
def pass_on_key(problem: Problem, **kwargs: Any) -> None:
    """Students who are part way through are marked, and guarded, by the new key."""
    if details := problem.details:
        under_way = problem.focuses.unfinished().filter(problem=problem.text).order_by("chat_id")
        for chat_id, focus_id in under_way.values_list("chat_id", "pk"):
            progress.set_key(Chat.objects.lock(chat_id).focuses.get(pk=focus_id), details.parts)
