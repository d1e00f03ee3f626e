"""Writes each kind of quiz question as a problem with its key."""

from collections.abc import Sequence
from string import ascii_lowercase, ascii_uppercase

from documents.worksheets.sheet import Worksheet, quoted
from translatable import translatable

BLANK = "_____"


class Quiz:
    def __init__(self, title: str = "") -> None:
        self.sheet = Worksheet(title=title)
        self._passage = ""

    def passage(self, text: str) -> None:
        """Text that asks nothing goes with the next question."""
        self._passage += text + "\n"

    def open(self, text: str, marks: float | None, key: str = "") -> None:
        self.sheet.add(self._passage + text, key, marks)
        self._passage = ""

    def choice(self, text: str, options: Sequence[tuple[str, bool]], marks: float | None) -> None:
        lines = [
            f"{letter}) {' '.join(option.split())}"
            for letter, (option, _) in zip(ascii_uppercase, options, strict=False)
        ]
        right = [line for line, (_, is_right) in zip(lines, options, strict=False) if is_right]
        self.open("\n".join([text, *lines]), marks, "\n".join(right))

    def true_or_false(self, text: str, is_true: bool, marks: float | None) -> None:
        self.open(f"{text}\nTrue or false?", marks, str(is_true))

    def short(self, text: str, accepted: Sequence[str], marks: float | None) -> None:
        varied = list({answer.casefold(): answer for answer in reversed(accepted)}.values())[::-1]
        if len(varied) > 1 and not any(map(str.isdigit, "".join(varied))):  # with numbers, "2 or 3" asks for both
            return self.open(text, marks, " or ".join(sorted(varied, key=accepted.index)))
        self.open(text, marks, accepted[0] if accepted else "")
        if len(varied) > 1:
            warning = translatable("Problem {number} also accepted {text}. Its key is the first answer.")
            self.warn(warning, text=", ".join(map(quoted, accepted[1:])))
        return None

    def number(self, text: str, value: float, tolerance: float, marks: float | None) -> None:
        self.open(text, marks, f"{value:.12g}")
        if tolerance:
            self.sheet.problems[-1].tolerance = f"{abs(tolerance):.10f}".rstrip("0").rstrip(".")[:20]

    def parts(
        self, kind: str, text: str, pairs: Sequence[tuple[str, str]], offered: Sequence[str], marks: float | None
    ) -> None:
        asked = list(zip(ascii_lowercase, (pair for pair in pairs if pair[0]), strict=False))
        choices = [f"Choose from: {'; '.join(sorted(set(offered)))}"] if offered else []
        lines = [text, *choices, *(f"({letter}) {question}" for letter, (question, _) in asked)]
        self.open("\n".join(lines), marks, "\n".join(f"({letter}) {answer}" for letter, (_, answer) in asked))
        warning = translatable(
            "Problem {number} was a {kind} question, a type that Meno lacks. It is now a problem with parts."
        )
        self.warn(warning, kind=kind)

    def lacks(self, kind: str, text: str) -> None:
        self.sheet.warnings.append(
            translatable("Meno has no {kind} questions, so this was left out: {text}").format(
                kind=kind, text=quoted(text)
            )
        )

    def finished(self) -> Worksheet:
        if self._passage:
            self.sheet.warnings.append(
                translatable("This description asks nothing, and was left out: {text}").format(
                    text=quoted(self._passage)
                )
            )
        return self.sheet

    def warn(self, warning: str, **values: object) -> None:
        """About the latest problem, whose place fills in `{number}`."""
        self.sheet.warnings.append(warning.format(number=len(self.sheet.problems), **values))


def number_in(text: str | None) -> float | None:
    try:
        value = float((text or "").replace(",", "."))
    except ValueError:
        return None
    return value if abs(value) < 1e300 else None
