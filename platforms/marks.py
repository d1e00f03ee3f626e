"""Sends students' settled totals to the platform's gradebook.

A link has one job, which sends one mark at a time. Each try reads the total afresh and has a later timestamp than the
last, so an old mark never replaces a newer one.
"""

from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet, Value
from django.db.models.functions import Coalesce
from django.utils import timezone

from chats.marks.results import Result, results_for
from chats.marks.totals import Total
from chats.models import ChatFocus, TeacherMark
from classrooms.models import Problem
from platforms.errors import Refused, Unavailable
from platforms.models import Link, LinkJob, SentMark
from platforms.models.link import SEND_MARKS
from platforms.protocol.services import Score, Services
from school import jobs
from school.jobs import Lease
from translatable import translatable

LATER = timedelta(seconds=1)  # Moodle compares whole seconds, and refuses a timestamp that is not later


@transaction.atomic
def owe(link: Link, *, student_id: int | None = None) -> None:
    """This student's total may have changed, or everyone's."""
    if not Link.objects.select_for_update(no_key=True).filter(pk=link.pk).exclude(line_item_url="").first():
        return
    students = link.course.enrolments.filter(is_teacher=False)
    students = students.filter(identity__user=student_id) if student_id else students
    if not (identities := list(students.values_list("identity", flat=True))):
        return
    SentMark.objects.bulk_create([SentMark(link=link, identity_id=pk) for pk in identities], ignore_conflicts=True)
    due_at = Coalesce("due_at", Value(timezone.now()))
    link.marks.filter(identity__in=identities).update(due_at=due_at, changes=F("changes") + 1)
    if not link.jobs.open().exists():  # one that is running will find it, and a second would race with the first
        jobs.enqueue(LinkJob, link.pk, SEND_MARKS)


@transaction.atomic
def send_again(link: Link) -> None:
    """Even those that have not changed."""
    owe(link)
    link.marks.update(is_confirmed=False)


def send(lease: Lease[LinkJob]) -> None:
    link, services = lease.job.link, None
    while mark := _next_due(lease):
        problems = list(link.assignment.problems.current())
        results = list(results_for(problems, [mark.identity.user_id]).values())
        score = _score(problems, results)
        if not _is_news(score, mark):
            _record(lease, mark, error="", due_at=None)
            continue
        services = services or Services(link.course.platform)
        stamp = max(timezone.now(), mark.stamped_at + LATER) if mark.stamped_at else timezone.now()
        _record(lease, mark, stamped_at=stamp, is_confirmed=False)
        post = partial(
            services.send,
            score,
            line_item_url=link.line_item_url,
            subject=mark.identity.subject,
            at=stamp,
            handed_in_at=_handed_in_at(score, mark, results),
        )
        try:
            lease.while_waiting_for(post)
        except Unavailable as error:
            _record(lease, mark, error=str(error), due_at=timezone.now())  # last, so that it cannot block the others
            raise
        except Refused as error:
            _record(lease, mark, error=str(error), due_at=None)
        else:
            _record(
                lease, mark, score=score.model_dump(), sent_at=timezone.now(), is_confirmed=True, error="", due_at=None
            )


def show_failure(job: LinkJob, error: Exception) -> None:
    if not isinstance(error, Unavailable):
        reason = str(error) if isinstance(error, Refused) else translatable("Something went wrong in Meno.")
        job.link.marks.exclude(due_at=None).update(error=reason)


def without_work() -> QuerySet[SentMark]:
    """Retention deletes these, or a later change would clear the mark on the platform too."""
    student, assignment = OuterRef("identity__user"), OuterRef("link__assignment")
    work = ChatFocus.objects.filter(chat__owner=student, assigned__assignment=assignment)
    given = TeacherMark.objects.filter(student=student, problem__assignment=assignment)
    return SentMark.objects.filter(~Exists(work), ~Exists(given), due_at=None)


def _next_due(lease: Lease[LinkJob]) -> SentMark | None:
    """Ends the job if there is none, under the same lock that `owe` takes."""
    with lease.holding() as job:
        mark = job.link.marks.exclude(due_at=None).select_related("identity").order_by("due_at", "pk").first()
        if not mark:
            lease.finish()
        return mark


def _score(problems: list[Problem], results: list[Result]) -> Score:
    total = Total.of(results, out_of=sum(each.worth for each in problems))
    if total.earned is None:
        return Score()
    return Score(
        earned=float(total.earned),
        out_of=total.out_of,
        activity="Completed" if sum(map(_is_finished, results)) == len(problems) else "InProgress",
        grading="PendingManual" if total.unsettled else "FullyGraded",
    )


def _is_finished(result: Result) -> bool:
    """Full marks do not wait for the model's completion check, which may be late or disagree."""
    return bool(result.teachers or result.settled == result.out_of or (result.focus and result.focus.is_completed))


def _handed_in_at(score: Score, mark: SentMark, results: list[Result]) -> datetime | None:
    """When the student finished, if this is the first score to say that they have."""
    if score.activity != "Completed" or (mark.score and mark.score["activity"] == "Completed"):
        return None
    times = (each.score.finished_at or each.focus.chat.created_at for each in results if each.focus)
    return max(times, default=None)


def _is_news(score: Score, mark: SentMark) -> bool:
    if not mark.link.course.enrolments.filter(identity=mark.identity, is_teacher=False).exists():
        return False
    if not mark.stamped_at:
        return score.earned is not None
    return not mark.is_confirmed or mark.score != score.model_dump()


def _record(lease: Lease[LinkJob], mark: SentMark, **fields: object) -> None:
    with lease.holding() as job:
        row = job.link.marks.filter(pk=mark.pk)
        if not row.filter(changes=mark.changes).exists():  # it changed again meanwhile, so it is still due
            fields.pop("due_at", None)
        row.update(**fields)
