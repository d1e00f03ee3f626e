"""Opens the tutor on a question that the student missed."""

import uuid

from django.db import transaction
from django.utils.translation import gettext as _

from chats import actions
from chats.focus import focus_status, marking
from chats.models import Chat, ChatFocus
from chats.models.chat import as_title
from chats.rendering import render_problem
from practice.models import Question, Round


@transaction.atomic
def open_chat(question: Question) -> Chat:
    """The chat is given the question's key, so that the tutor marks and guards it as the round did.

    The question and the answer have been screened already, so a refusal here undoes no alert.
    """
    round = Round.lock(question.round_id)
    question.refresh_from_db()
    if question.chat:
        return question.chat
    said = _("My answer was: {answer}").format(answer=question.answer) if question.answer else _("I don't know.")
    text, about = f"{question.text}\n\n{said}", {"classroom": round.classroom, "review_topic": round.topic}
    chat = actions.start_chat(round.student, text=text, client_id=uuid.uuid4(), **about)  # type: ignore[arg-type]
    chat = Chat.objects.lock(chat.pk)
    turn = chat.turns.get()
    turn.messages.update(html=render_problem(text))
    focus = ChatFocus(chat=chat, posed_in=turn, problem=question.text, name=as_title(question.text), data=question.data)
    focus.status = ChatFocus.Status.IN_PROGRESS
    focus.save()
    chat.turns.update(focus=focus, focus_is_known=True)
    if question.answer:
        marking.mark_earlier_try(focus, question.answer)
    focus_status.publish(focus)
    round.questions.filter(pk=question.pk).update(chat=chat)
    return chat
