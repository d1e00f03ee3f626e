from typing import Any

from django.template.loader import render_to_string

from accounts.models import User
from accounts.sockets import SignedInConsumer
from classrooms import access, live


class AssignmentConsumer(SignedInConsumer):
    """Shows keys as they are drafted."""

    def topics(self) -> list[str]:
        return [live.group_of(self.argument("classroom_id"))]

    def news(self, user: User) -> dict[str, Any]:
        assignment = access.taught_assignment(user, self.argument("classroom_id"), self.argument("assignment_id"))
        return self.if_changed(render_to_string("classrooms/_problems.html", {"assignment": assignment}))
