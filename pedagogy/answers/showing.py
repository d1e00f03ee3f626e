"""How a task's keys were read, for a teacher to check."""

from dataclasses import dataclass

from pedagogy.answers.questions import questions_of
from pedagogy.tasks import Task
from translatable import translatable

BOTH_NEEDED = translatable("a student must give both answers")
ALL_NEEDED = translatable("a student must give all {count} answers")


@dataclass(frozen=True)
class KeyAsRead:
    typed: str
    formulas: tuple[str, ...]  # in LaTeX. Words and code have none
    description: str  # such as "quantity, with a unit". Each term between commas is translated by itself


def keys_as_read(task: Task) -> list[KeyAsRead]:
    """One for each part."""
    shown = []
    for part, question in zip(task.parts, questions_of(task), strict=True):
        formulas = tuple(key.latex for key in question.keys)
        kinds = dict.fromkeys(", ".join(filter(None, [key.kind, key.terms])) for key in question.keys)
        needed = BOTH_NEEDED if len(formulas) == 2 else ALL_NEEDED.format(count=len(formulas))
        description = "; ".join([*kinds, needed] if len(formulas) > 1 else kinds)
        shown.append(KeyAsRead("\n".join(part.answers), formulas if all(formulas) else (), description))
    return shown
