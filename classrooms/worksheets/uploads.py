"""An upload's life: it arrives, is read in a job, is confirmed as an assignment, and is cleared away."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import Any, TypeVar
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from accounts import broadcast
from accounts.models import User
from classrooms import assigning
from classrooms.models import Assignment, Classroom, Diagram, Problem, WorksheetJob, WorksheetUpload
from classrooms.models.worksheet import READ_WORKSHEET
from classrooms.worksheets.asking import Asker
from classrooms.worksheets.reading import Reader
from documents import Document, Unreadable
from documents.worksheets import Worksheet
from school import jobs
from school.models import Usage
from translatable import translatable

T = TypeVar("T")

KEPT_FOR = timedelta(days=7)


def group_of(worksheet_id: int) -> str:
    return f"worksheet.{worksheet_id}"


@transaction.atomic
def add(classroom: Classroom, teacher: User, *, name: str, content: bytes) -> WorksheetUpload:
    upload = classroom.worksheets.create(teacher=teacher, name=name, content=content)
    jobs.enqueue(WorksheetJob, upload.pk, READ_WORKSHEET)
    return upload


class JobReader(Reader):
    def __init__(self, lease: jobs.Lease[WorksheetJob]) -> None:
        upload = lease.job.worksheet
        count = Usage.counter("worksheet", user_id=upload.teacher_id, classroom_id=upload.classroom_id)
        super().__init__(Asker(lease.pulse, count))
        self._lease = lease

    def tell(self, progress: str) -> None:
        with self._lease.holding() as job:
            _update(job.worksheet_id, progress=progress)

    def wait_for(self, slow: Callable[[], T]) -> T:
        return self._lease.while_waiting_for(slow)


def read(lease: jobs.Lease[WorksheetJob]) -> None:
    upload = lease.job.worksheet
    try:
        document, sheet = JobReader(lease).read(bytes(upload.content), upload.name)
    except Unreadable as refusal:
        with lease.holding(then=WorksheetJob.Status.DONE):
            _update(upload.pk, content=b"", refusal=str(refusal))
        return
    with lease.holding(then=WorksheetJob.Status.DONE):
        for page in document.pages:
            if page.image:
                upload.pages.create(classroom_id=upload.classroom_id, number=page.number, jpeg=page.image)
        problems = keep_pictures(upload.classroom_id, document, sheet)
        found = {"title": sheet.title, "problems": problems, "warnings": sheet.warnings}
        _update(upload.pk, content=b"", found=found, original="\n".join(page.words for page in document.pages))


def show_failure(job: WorksheetJob, error: Exception) -> None:
    _update(
        job.worksheet_id,
        content=b"",
        refusal=translatable("Something went wrong as Meno read this. Try again, or paste it."),
    )


def keep_pictures(classroom_id: UUID, document: Document, sheet: Worksheet) -> list[dict[str, Any]]:
    """Stores the pictures that the problems use, and returns each problem's fields."""
    kept = {}
    for place in {place for problem in sheet.problems for place in problem.pictures}:
        picture = document.pictures[place]
        diagram = Diagram.objects.create(classroom_id=classroom_id, jpeg=picture.jpeg)
        kept[place] = {"id": str(diagram.pk), "description": picture.description}
    return [each.model_dump() | {"pictures": [kept[place] for place in each.pictures]} for each in sheet.problems]


@transaction.atomic
def confirm(
    upload: WorksheetUpload, assignment: Assignment, edits: Sequence[assigning.ProblemEdit], **changes: Any
) -> Assignment | None:
    """Sets the problems. If another page has set them already, these become a draft, and the other is returned."""
    upload = WorksheetUpload.objects.select_for_update(no_key=True).get(pk=upload.pk)
    if upload.assignment:
        assigning.save(assignment, edits, **changes, is_draft=True)
        return upload.assignment
    assigning.save(assignment, edits, **changes)
    upload.pages.all().delete()
    _update(upload.pk, assignment=assignment, found=None, original="")
    return None


def clear_away() -> None:
    """Deletes week-old uploads, and week-old pictures that no problem shows."""
    long_ago = timezone.now() - KEPT_FOR
    WorksheetUpload.objects.filter(created_at__lt=long_ago).only("pk").delete()
    shown = {each["id"] for pictures in Problem.objects.values_list("pictures", flat=True) for each in pictures}
    old = Diagram.objects.filter(created_at__lt=long_ago).values_list("pk", flat=True)
    Diagram.objects.filter(pk__in=[pk for pk in old if str(pk) not in shown][:500]).delete()


def _update(worksheet_id: int, **changes: Any) -> None:
    WorksheetUpload.objects.filter(pk=worksheet_id).update(**changes)
    broadcast.nudge_on_commit(group_of(worksheet_id))
