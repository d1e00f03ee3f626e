"""What the student is trying to do and what has been said about it, as the marker and the guard see them."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal


class TaskType(StrEnum):
    MATH = "math"
    CODING = "coding"
    PROCEDURAL = "procedural"
    FACTUAL = "factual"
    CONCEPTUAL = "conceptual"
    CREATIVE = "creative"

    @property
    def context(self) -> str:
        if self is TaskType.CREATIVE:
            return "essay writing"
        if self in (TaskType.FACTUAL, TaskType.CONCEPTUAL):
            return "concept understanding"
        return "problem solving"


@dataclass(frozen=True)
class Part:
    """One part of a worksheet. All its answers are required; for code, the answer is a reference solution."""

    answers: tuple[str, ...]
    label: str = ""
    question: str = ""


@dataclass(frozen=True)
class Task:
    """An ordinary task has one part and an essay none. `problem` is the message that posed it."""

    problem: str
    task_type: TaskType
    parts: tuple[Part, ...] = ()
    code_patterns: tuple[str, ...] = ()
    is_set_work: bool = True


@dataclass(frozen=True)
class Said:
    """One message of the conversation that followed the posing of a task."""

    role: Literal["student", "tutor"]
    text: str
