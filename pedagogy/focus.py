"""What is known about a task, as a focus stores it."""

import hashlib
from datetime import datetime
from enum import StrEnum
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, computed_field

from pedagogy.calls.extraction import NewTask
from pedagogy.programs import snippets
from pedagogy.solving import solver
from pedagogy.tasks import Part, Task, TaskType
from sandbox.python import Test


class KeySource(StrEnum):
    TEACHER = "teacher"
    ALGEBRA = "algebra"
    MODEL = "model"


class Stored(BaseModel):
    model_config = ConfigDict(extra="allow")  # a field that this release does not know is kept


class KeyedPart(Stored):
    answers: list[str]
    source: KeySource
    label: str = ""
    question: str = ""
    done: bool = False
    tolerance: str = ""
    marks: int | None = None  # if its teacher gave it a share of its own


class AssignmentDetails(Stored):
    subject: str = ""
    specific_task: str = ""


class FocusData(Stored):
    task_type: TaskType
    is_specific_assignment: bool = True
    assignment_details: AssignmentDetails = AssignmentDetails()
    expected_outcome: str = ""
    completion_criteria: list[str] = []
    code_patterns: list[str] = []
    parts: list[KeyedPart] = []
    source_message_id: int | None = None
    awaits_key: bool = False  # an assigned problem that nobody has worked out yet, so there is nothing to guard by
    starter_code: str = ""
    tests: list[Test] = []
    awaits_tests: bool = False  # they are being drafted

    completion_reasoning: str = ""
    matched_criteria: list[str] = []
    completion_confidence: float | None = None
    completed_automatically: bool | None = None
    completed_at: datetime | None = None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def specific_answers(self) -> list[str]:
        return [answer for part in self.parts for answer in part.answers]

    @property
    def key_is_sure(self) -> bool:
        return bool(self.parts) and all(part.source is not KeySource.MODEL for part in self.parts)

    @property
    def is_freed(self) -> bool:
        """A model can be talked into calling a task complete, so only a teacher's word ends the guarding."""
        return self.completed_automatically is False

    @property
    def python_solution(self) -> str:
        """The key, if it is a Python program."""
        if self.task_type is not TaskType.CODING or not self.specific_answers:
            return ""
        key = self.specific_answers[0]
        code = snippets.program_in(key) if "```" in key else key
        return code if snippets.is_a_program(code) else ""

    @property
    def tests_digest(self) -> str:
        written = "".join(test.model_dump_json() for test in self.tests)
        return hashlib.sha256(written.encode()).hexdigest()[:16] if written else ""

    def is_python(self, problem: str) -> bool:
        if self.task_type is not TaskType.CODING:
            return False
        return bool(self.tests or self.starter_code or "python" in problem.lower() or self.python_solution)

    @classmethod
    def stored(cls, data: dict[str, Any]) -> Self:
        return cls.model_validate({name: value for name, value in data.items() if name != "specific_answers"})

    def within(self, tolerance: str) -> Self:
        parts = [part.model_copy(update={"tolerance": tolerance}) for part in self.parts]
        return self.model_copy(update={"parts": parts})

    def task(self, problem: str) -> Task:
        parts = tuple(Part(tuple(part.answers), part.label, part.question, part.tolerance) for part in self.parts)
        return Task(
            problem, self.task_type, parts, tuple(self.code_patterns), self.is_specific_assignment, tuple(self.tests)
        )


def from_model(problem: str, found: NewTask) -> FocusData:
    """The model's reading of a task, with computer algebra overruling its key wherever it can."""
    answers = [answer for answer in found.specific_answers if answer.strip()]
    is_code = found.task_type is TaskType.CODING
    parts = _one_part(answers, KeySource.MODEL) if is_code else key_for(problem, answers)
    verified = any(part.source is KeySource.ALGEBRA for part in parts)
    return FocusData(
        task_type=TaskType.MATH if verified else found.task_type,
        is_specific_assignment=found.is_specific_assignment,
        assignment_details=AssignmentDetails(subject=found.subject, specific_task=found.specific_task),
        expected_outcome=found.expected_outcome,
        completion_criteria=[criterion for criterion in found.completion_criteria if criterion.strip()],
        code_patterns=found.code_patterns if is_code else [],
        parts=[] if found.task_type is TaskType.CREATIVE and not verified else parts,
    )


def from_algebra(problem: str) -> FocusData | None:
    """A task that the model missed, if computer algebra can see one."""
    parts = key_for(problem, [])
    return FocusData(task_type=TaskType.MATH, parts=parts) if parts else None


def until_keyed(read: FocusData | None) -> FocusData:
    """For an assigned problem whose key is still to come. The rules for code and essays can do without one."""
    if read and (read.parts or read.task_type in (TaskType.CODING, TaskType.CREATIVE)):
        return read.model_copy(update={"is_specific_assignment": True})
    blank = read or FocusData(task_type=TaskType.CONCEPTUAL)
    return blank.model_copy(update={"is_specific_assignment": True, "awaits_key": True})


def key_for(problem: str, models_answers: list[str]) -> list[KeyedPart]:
    sheet = solver.worksheet(problem) or [("", problem)]
    worked = solver.work_out_each([question for _, question in sheet])
    if len(sheet) == 1:
        return _one_part(list(worked[0] or models_answers), KeySource.ALGEBRA if worked[0] else KeySource.MODEL)
    if not all(worked) and len(models_answers) != len(sheet):
        # There is no telling which answer belongs to which part, but every one must still be guarded.
        known = [answer for answers in worked for answer in answers or ()]
        return _one_part(list(dict.fromkeys(known + models_answers)), KeySource.MODEL)
    return [
        KeyedPart(
            label=label,
            question=question,
            answers=list(answers) if answers else [models_answers[index]],
            source=KeySource.ALGEBRA if answers else KeySource.MODEL,
        )
        for index, ((label, question), answers) in enumerate(zip(sheet, worked, strict=True))
    ]


def _one_part(answers: list[str], source: KeySource) -> list[KeyedPart]:
    return [KeyedPart(answers=answers, source=source)] if answers else []
