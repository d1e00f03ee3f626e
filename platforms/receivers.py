from typing import Any

from django.dispatch import receiver

from accounts.linking import links_forgotten
from accounts.models import User
from chats.marks.totals import total_changed
from classrooms.signals import students_merged
from platforms import marks, people
from platforms.models import Link


@receiver(total_changed)
def follow_total(assignment_id: int, student_id: int | None, **kwargs: Any) -> None:
    for link in Link.objects.filter(assignment=assignment_id).exclude(line_item_url="").select_related("course"):
        marks.owe(link, student_id=student_id)


@receiver(links_forgotten)
def forget_joined_identities(user: User, **kwargs: Any) -> None:
    people.joined_to(user).delete()


@receiver(students_merged)
def count_as_joined(student: User, **kwargs: Any) -> None:
    """The account now holds more than was made for any of them, so none renames it or outlasts a reset."""
    student.platform_identities.update(made_account=False)
