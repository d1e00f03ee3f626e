"""A key as a teacher types it: an answer to a line, or a line to each part, which may end in its marks."""

import re

from pedagogy import marker
from pedagogy.answers.kinds.fact import LONGEST_TERM
from pedagogy.answers.vocabulary import content_words
from pedagogy.focus import FocusData, KeyedPart, KeySource
from pedagogy.solving import solver
from pedagogy.tasks import TaskType

CODE = re.compile(r"^\s*(?:def|function|class|for|while|public|int|void)\b.*[:{]\s*$|\bdef \w+\(", re.MULTILINE)
MARKS = re.compile(r"(?<=[^\s=+×*/,^−-]) +\[([1-9]\d?)\]$")


def read(problem: str, typed: str, drafted: FocusData | None) -> FocusData:
    """What was drafted about the problem, with the teacher's key in place of the drafted one."""
    lines = [*filter(None, map(str.strip, typed.splitlines()))]
    details = drafted or FocusData(task_type=_likely_type(problem, "\n".join(_part(lines).answers)))
    if details.task_type is TaskType.CODING or CODE.search(typed):
        program = KeyedPart(answers=[typed], source=KeySource.TEACHER)
        return details.model_copy(update={"task_type": TaskType.CODING, "parts": [program]})
    sheet = solver.worksheet(problem)
    if len(sheet) == len(lines) > 1:
        parts = [
            _part([_unlabelled(line, label)], label, question)
            for (label, question), line in zip(sheet, lines, strict=True)
        ]
    else:
        parts = [_part(lines)]
    return details.model_copy(update={"parts": parts})


def write(details: FocusData) -> str:
    if len(details.parts) > 1:
        return "\n".join(f"{part.label}) {' or '.join(part.answers)}{_marks_of(part)}" for part in details.parts)
    return "".join("\n".join(part.answers) + _marks_of(part) for part in details.parts)


def is_contradicted(problem: str, details: FocusData, *, by: FocusData | None) -> bool:
    """Whether computer algebra's key, if there is one, says something else than the teacher's."""
    if not (by and by.key_is_sure and details.parts):
        return False
    unmarked = details.model_copy(update={"parts": [part.model_copy(update={"marks": None}) for part in details.parts]})
    # Each is tried against the other, as the teacher's may hold working or a tolerance of its own.
    tries = ((by.within(details.parts[0].tolerance), unmarked), (details, by))
    return not any(marker.mark(key.task(problem), write(tried)).is_correct for key, tried in tries)


def _part(lines: list[str], label: str = "", question: str = "") -> KeyedPart:
    marks = sum(int(found[1]) for line in lines if (found := MARKS.search(line)))
    answers = [MARKS.sub("", line) for line in lines]
    return KeyedPart(label=label, question=question, answers=answers, source=KeySource.TEACHER, marks=marks or None)


def _marks_of(part: KeyedPart) -> str:
    return f" [{part.marks}]" if part.marks else ""


def _likely_type(problem: str, typed: str) -> TaskType:
    """Until a model has read the problem. An explanation that mentions 1914 must not be marked as that number."""
    own_words = [set(content_words(line)) - set(content_words(problem)) for line in typed.splitlines()]
    is_prose = any(sum(word.isalpha() and len(word) > 3 for word in words) > LONGEST_TERM for words in own_words)
    return TaskType.MATH if any(map(str.isdigit, typed)) and not is_prose else TaskType.FACTUAL


def _unlabelled(line: str, label: str) -> str:
    return re.sub(rf"^\(?{re.escape(label)}(?:\)\s*|[.:]\s+)(?=\S)", "", line, flags=re.IGNORECASE)
