import hashlib
from datetime import datetime
from typing import Self

from django.core.validators import MaxValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property

from accounts.models import User
from classrooms.models.classroom import Classroom, MembershipQuerySet
from classrooms.models.job import DRAFT_KEY, DRAFT_RUBRIC, DRAFT_TESTS
from pedagogy import typed_keys
from pedagogy.focus import FocusData
from pedagogy.planning.helpfulness import FULL
from pedagogy.programs import exercises, typed_tests
from pedagogy.rubrics import points as rubrics
from sandbox import python


def _set_for(student_id: int, now: datetime, path: str = "") -> models.Q:
    """The assignment has been given to this student. It may have closed since. `path` leads to it from a problem."""

    def where(**lookups: object) -> models.Q:
        return models.Q(**{path + name: value for name, value in lookups.items()})

    chosen_for = Assignment.students.through.objects.filter(user=student_id).values("assignment")
    is_theirs = where(is_for_everyone=True) | where(id__in=chosen_for)
    return where(classroom__memberships__student=student_id, is_draft=False) & is_theirs & ~where(opens_at__gt=now)


def _not_closed(now: datetime, path: str = "") -> models.Q:
    return models.Q(**{f"{path}classroom__is_archived": False}) & ~models.Q(**{f"{path}closes_at__lte": now})


def _open_to(student_id: int, now: datetime, path: str = "") -> models.Q:
    return _set_for(student_id, now, path) & _not_closed(now, path)


class AssignmentQuerySet(models.QuerySet["Assignment"]):
    def open(self) -> Self:
        return self.filter(_not_closed(now := timezone.now()), is_draft=False).exclude(opens_at__gt=now)

    def set_for(self, student_id: int) -> Self:
        return self.filter(_set_for(student_id, timezone.now()))

    def open_to(self, student_id: int) -> Self:
        return self.filter(_open_to(student_id, timezone.now()))


class ProblemQuerySet(models.QuerySet["Problem"]):
    def current(self) -> Self:
        return self.filter(retired_at=None)

    def set_for(self, student_id: int) -> Self:
        return self.filter(_set_for(student_id, timezone.now(), "assignment__"))

    def open_to(self, student_id: int) -> Self:
        return self.current().filter(_open_to(student_id, timezone.now(), "assignment__"))


class Assignment(models.Model):
    classroom = models.ForeignKey(Classroom, on_delete=models.CASCADE, related_name="assignments")
    title = models.CharField(max_length=100)
    helpfulness = models.PositiveSmallIntegerField(null=True, blank=True, validators=[MaxValueValidator(FULL)])
    opens_at = models.DateTimeField(null=True, blank=True)
    closes_at = models.DateTimeField(null=True, blank=True)
    is_for_everyone = models.BooleanField(default=True, help_text="If not, it is for `students`, even if none is left.")
    students = models.ManyToManyField(User, related_name="own_assignments")
    is_draft = models.BooleanField(default=False, help_text="No student sees it until a teacher has checked it.")
    is_shared = models.BooleanField(default=False, help_text="Every teacher can read and copy it in the library.")
    created_at = models.DateTimeField(default=timezone.now)

    objects = AssignmentQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at", "id"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("classrooms:assignment", args=[self.classroom_id, self.pk])

    @property
    def state(self) -> str:
        now = timezone.now()
        if self.is_draft:
            return "draft"
        if self.closes_at and self.closes_at <= now:
            return "closed"
        return "scheduled" if self.opens_at and self.opens_at > now else "open"

    @property
    def memberships(self) -> MembershipQuerySet:
        """The students of the class for whom it is set, by name."""
        members = self.classroom.memberships.by_name()
        return members if self.is_for_everyone else members.filter(student__own_assignments=self)

    @property
    def problems_digest(self) -> str:
        return "".join(problem.text_digest for problem in self.problems.current())

    @property
    def helpfulness_in_force(self) -> int:
        return self.classroom.helpfulness_in_force if self.helpfulness is None else self.helpfulness


class Problem(models.Model):
    """Results belong to this row, whatever becomes of its text and its place in the list."""

    assignment = models.ForeignKey(Assignment, on_delete=models.CASCADE, related_name="problems")
    number = models.PositiveSmallIntegerField()
    text = models.TextField()
    key = models.TextField(blank=True, help_text="As the teacher typed or confirmed it.")
    key_needs_checking = models.BooleanField(default=False, help_text="The text has changed since the key was set.")
    tolerance = models.CharField(max_length=20, blank=True, help_text="Such as 2% or 0.1. It applies to any key.")
    draft = models.JSONField(null=True, help_text="Meno's own reading. See pedagogy.focus.FocusData.")
    draft_failed = models.BooleanField(default=False)
    pictures = models.JSONField(default=list, help_text="The id of each Diagram, with its description.")
    starter_code = models.TextField(blank=True)
    tests = models.TextField(blank=True, help_text="As the teacher typed them. See pedagogy.programs.typed_tests.")
    hidden_tests = models.TextField(blank=True)
    drafted_tests = models.JSONField(default=list, help_text="They are used while the teacher has written none.")
    marks = models.PositiveSmallIntegerField(null=True, blank=True, help_text="As the teacher set them. See `worth`.")
    rubric = models.TextField(blank=True, help_text="As the teacher typed it. See pedagogy.rubrics.points.")
    drafted_rubric = models.TextField(blank=True, help_text="It is used while the teacher has written none.")
    done_when = models.TextField(blank=True, help_text="The teacher's criteria, one a line, in place of the drafted.")
    retired_at = models.DateTimeField(null=True, help_text="It was removed or started afresh, and keeps its results.")

    objects = ProblemQuerySet.as_manager()

    class Meta:
        ordering = ["number", "id"]

    def __str__(self) -> str:
        return f"Problem {self.number}"

    @cached_property
    def details(self) -> FocusData | None:
        drafted = FocusData.stored(self.draft) if self.draft else None
        if self.has_own_tests or self.starter_code:
            drafted = exercises.as_coding(drafted)
        details = typed_keys.read(self.text, self.key, drafted) if self.key else drafted
        if details and self.tolerance:
            details = details.within(self.tolerance)
        if details and self.done_when:
            criteria = [*filter(None, map(str.strip, self.done_when.splitlines()))]
            details = details.model_copy(update={"completion_criteria": criteria})
        return details and exercises.with_tests(details, self._tests_in_force(), self.starter_code).model_copy(
            update={"is_specific_assignment": True}
        )

    @property
    def worth(self) -> int:
        """Its marks. Unless the teacher has set them, they are the total of its points, or else of its parts."""
        return self.marks or sum(point.marks for point in self.points) or sum(self.marks_by_part) or 1

    @property
    def marks_by_part(self) -> list[int]:
        return [part.marks or 1 for part in self.details.parts] if self.details else []

    @property
    def is_written_work(self) -> bool:
        return bool(self.details and rubrics.is_written_work(self.details.task(self.text)))

    @property
    def shown_rubric(self) -> str:
        return self.rubric or (self.drafted_rubric if self.drafted_rubric and self.is_written_work else "")

    @property
    def points(self) -> list[rubrics.Point]:
        return rubrics.read(self.shown_rubric)

    @property
    def awaits_rubric(self) -> bool:
        return self.jobs.open().filter(task__in=[DRAFT_KEY, DRAFT_RUBRIC]).exists()

    @property
    def shown_done_when(self) -> str:
        return self.done_when or "\n".join(self.details.completion_criteria if self.details else [])

    @property
    def pictures_in_words(self) -> str:
        """For a model, which is not shown the pictures."""
        return "".join(f"\n[Picture: {each['description']}]" for each in self.pictures if each["description"])

    @property
    def text_for_a_model(self) -> str:
        return self.text + self.pictures_in_words

    @property
    def has_own_tests(self) -> bool:
        return bool(self.tests or self.hidden_tests)

    def _tests_in_force(self) -> list[python.Test]:
        if self.has_own_tests:
            return typed_tests.read(self.tests) + typed_tests.read(self.hidden_tests, is_hidden=True)
        return [python.Test.model_validate(test) for test in self.drafted_tests]

    @property
    def is_python(self) -> bool:
        return bool(self.details and self.details.is_python(self.text))

    @property
    def awaits_tests(self) -> bool:
        return self.jobs.open().filter(task__in=[DRAFT_KEY, DRAFT_TESTS]).exists()

    @property
    def is_being_drafted(self) -> bool:
        return self.jobs.open().filter(task=DRAFT_KEY).exists()

    @property
    def name(self) -> str:
        return f"Problem {self.number}: {self.assignment.title}"

    @property
    def text_digest(self) -> str:
        """A page that sets the key sends this back, to show which text the teacher had read."""
        return hashlib.sha256(self.text.encode()).hexdigest()[:12]

    @property
    def has_work(self) -> bool:
        return bool(self.pk) and (
            self.chats.filter(is_preview=False).exists()
            or self.focuses.filter(chat__is_preview=False).exists()
            or self.teacher_marks.exists()
        )

    @property
    def changed_results(self) -> str:
        """Whose results the latest change of key altered, as sentences for the teacher."""
        changed = self.focuses.filter(chat__is_preview=False).exclude(changed_by_key="").select_related("chat__owner")
        names: dict[str, set[str]] = {}
        for focus in changed:
            names.setdefault(focus.get_changed_by_key_display(), set()).add(focus.chat.owner.name)
        return " ".join(f"{change}: {', '.join(sorted(names[change]))}." for change in sorted(names))

    @property
    def algebras_other_key(self) -> FocusData | None:
        """What computer algebra gets, if the teacher's key says something else."""
        drafted = FocusData.stored(self.draft) if self.draft and self.key else None
        return drafted if self.details and typed_keys.is_contradicted(self.text, self.details, by=drafted) else None

    @property
    def shown_key(self) -> str:
        return self.key or (typed_keys.write(self.details) if self.details else "")
