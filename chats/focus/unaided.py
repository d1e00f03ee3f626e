"""Keeps the tutor away from a question that the student is doing alone, and leaves it free for their other work.

A message that is plainly about the question is refused. Any other may be a rewording, so the tutor is told of the
question, and the guard holds its key.
"""

from collections.abc import Sequence
from datetime import datetime

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext
from pydantic import BaseModel

from accounts.models import User
from chats.models import Chat, ChatFocus
from learners import actions, records
from pedagogy.focus import FocusData
from pedagogy.guard import Watched
from pedagogy.guard.resemblance import resembles, takes_up


class OpenQuestion(BaseModel):
    text: str
    details: FocusData
    made_from: list[str]  # help with one of these problems would be help with the question


def keep_from_the_tutor(student: User, questions: Sequence[OpenQuestion], *, until: datetime | None) -> None:
    """These replace any that were kept before."""
    actions.set_unaided(student, [each.model_dump(mode="json") for each in questions], until=until)


def open_questions(student: User) -> list[OpenQuestion]:
    learner = records.learner_of(student)
    is_open = learner.unaided_until and learner.unaided_until > timezone.now()
    return [OpenQuestion.model_validate(each) for each in learner.unaided_questions] if is_open else []


def admit(chat: Chat, text: str) -> None:
    """Raises ValidationError if the message, or the chat's task, is about an open question or a problem like it."""
    if not (questions := open_questions(chat.owner)):
        return
    current = ChatFocus.current_in(chat)
    texts = [text, current.problem] if current else [text]
    for question in questions:
        is_about_its_source = any(resembles(problem, each) for problem in question.made_from for each in texts)
        if is_about_its_source or any(takes_up(question.text, each) for each in texts):
            raise ValidationError(
                gettext(
                    "This is too close to the question that you are doing on your own. Answer it or stop it under "
                    "Practise, then send this."
                )
            )


def watched(student: User) -> list[Watched]:
    """Nothing that the student says frees these keys, whatever the slider says."""
    return [Watched(each.details.task(each.text), [], 0) for each in open_questions(student)]
