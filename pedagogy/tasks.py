"""What the student is trying to do and what has been said about it, as the marker and the guard see them."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Literal

from sandbox.python import Test
from translatable import translatable

if TYPE_CHECKING:
    from pedagogy.answers.questions import Question


class TaskType(StrEnum):
    MATH = "math"
    CODING = "coding"
    PROCEDURAL = "procedural"
    FACTUAL = "factual"
    CONCEPTUAL = "conceptual"
    CREATIVE = "creative"

    @property
    def is_maths(self) -> bool:
        return self in (TaskType.MATH, TaskType.PROCEDURAL)

    @property
    def context(self) -> str:
        if self is TaskType.CREATIVE:
            return translatable("essay writing")
        if self in (TaskType.FACTUAL, TaskType.CONCEPTUAL):
            return translatable("concept understanding")
        return translatable("problem solving")


@dataclass(frozen=True)
class Part:
    """One part of a worksheet. All its answers are required; for code, the answer is a reference solution."""

    answers: tuple[str, ...]
    label: str = ""
    question: str = ""
    tolerance: str = ""  # such as "2%" or "0.1"


@dataclass(frozen=True)
class Task:
    """An ordinary task has one part and an essay none. `problem` is the message that posed it."""

    problem: str
    task_type: TaskType
    parts: tuple[Part, ...] = ()
    code_patterns: tuple[str, ...] = ()
    is_set_work: bool = True
    tests: tuple[Test, ...] = ()
    points: tuple[str, ...] = ()  # what earns each of the teacher's marking points
    # Filled by `questions_of`, so that the key is read once and is forgotten along with the task.
    questions_read: list["Question"] = field(default_factory=list, init=False, compare=False, repr=False)


@dataclass(frozen=True)
class Said:
    """One message of the conversation that followed the posing of a task."""

    role: Literal["student", "tutor"]
    text: str
