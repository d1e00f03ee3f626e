"""What follows from a round's questions, for the learner record and for the tutor. Call these with the round locked."""

from django.db.models import Max

from chats.focus import unaided
from learners import actions
from pedagogy.calls.tools import Progress
from pedagogy.planning.topics import key_of
from pedagogy.practice.pacing import status_of
from practice import topics
from practice.models import Question, Round


def follow_checks(round: Round) -> None:
    """A check's question is kept from the tutor until it is answered, stopped or out of time."""
    if round.is_check:
        still_open = Question.objects.open().filter(round__student=round.student).exclude(lapses_at=None)
        kept = [
            unaided.OpenQuestion(text=each.text, details=each.keyed.details, made_from=each.round.examples)
            for each in still_open.select_related("round")
        ]
        unaided.keep_from_the_tutor(round.student, kept, until=still_open.aggregate(last=Max("lapses_at"))["last"])


def remember(round: Round) -> None:
    if round.focus and (name := topics.remembered([round.focus]).get(round.focus.pk)):
        round.topic = name  # the tutor may have named it only after the round began
        round.save()
    if not key_of(round.topic):
        return
    counted = list(round.questions.counted())
    right, asked = sum(bool(each.is_right) for each in counted), len(counted)
    status = status_of(right, asked, is_alone=round.is_check)
    progress = Progress(topic=round.topic, status=status, hints=0 if round.is_check else asked - right)
    origin = actions.Origin(f"round {round.pk}", classroom_id=round.classroom_id, worked_at=round.started_at)
    at = max((each.answered_at for each in counted if each.answered_at), default=round.started_at)
    actions.record_marks(round.student, progress, origin, right=right, asked=asked, at=at)
