"""What can be done with a question that has been asked. The views screen a student's words before these run."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from classrooms import live
from pedagogy.marker import Verdict
from pedagogy.practice.marking import verdict_on
from practice import limits, results
from practice.models import Question, Round
from sandbox import python


def answer(question: Question, text: str) -> None:
    """No text means "I don't know". The first answer stands. Code is run, so keep this out of a transaction."""
    if question.is_right is not None:
        return
    limits.check(question.round)
    is_right = bool(text) and _is_right(question, text)
    with transaction.atomic():
        round = Round.lock(question.round_id)
        if (
            round.questions.open()
            .filter(pk=question.pk)
            .update(answer=text, is_right=is_right, answered_at=timezone.now())
        ):
            if not round.wanted:
                round.ended_at = timezone.now()
                round.save()
            results.remember(round)
            results.follow_checks(round)
    question.refresh_from_db()


@transaction.atomic
def flag(question: Question, reason: str) -> None:
    """An unanswered question is set aside at once. A marked one counts until a teacher says otherwise."""
    round = Round.lock(question.round_id)
    round.questions.filter(pk=question.pk, flagged_at=None).update(flag=reason, flagged_at=timezone.now())
    round.questions.filter(pk=question.pk, is_right=None).update(is_set_aside=True)
    results.follow_checks(round)
    _tell_the_teachers(round)


@transaction.atomic
def settle_flag(question: Question, *, counts: bool) -> None:
    round = Round.lock(question.round_id)
    is_set_aside = not counts or question.is_right is None
    round.questions.filter(pk=question.pk).update(is_flag_settled=True, is_set_aside=is_set_aside)
    results.remember(round)
    _tell_the_teachers(round)


def _tell_the_teachers(round: Round) -> None:
    if round.classroom_id:
        live.changed(round.classroom_id)


def _is_right(question: Question, text: str) -> bool:
    try:
        verdict = verdict_on(question.keyed, text)
    except python.Unavailable:
        raise ValidationError(_("Meno cannot run Python just now. Try again in a minute.")) from None
    if verdict is Verdict.NO_ANSWER:
        raise ValidationError(_("Meno could not find one clear answer in that. Write just your answer."))
    if verdict is Verdict.PARTLY and not question.round.is_check:  # in a check, saying so would be help
        raise ValidationError(_("That is part of it. Write the whole answer."))
    return verdict is Verdict.RIGHT
