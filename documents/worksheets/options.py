"""Sets out the options of a multiple-choice question as the marker reads them: "A) nitrogen", one to a line."""

import re

LETTERS = "ABCDEF"
FEWEST = 3
FIRST = re.compile(r"(?:^|(?<=[.?:] ))A[.)]? (?!is |=)", re.MULTILINE)
GOES_ON = re.compile(r"[.?] [A-Z]|\?")  # the question goes on, so the letters name things in it


def set_out(text: str, key: str) -> str:
    """Exam papers print bare letters, often along one line. Only a key that is one of them shows what they are."""
    if len(key) != 1 or not (starts := [*FIRST.finditer(text)]):
        return text
    stem, rest = text[: starts[-1].start()], text[starts[-1].end() :]
    for gap in (r"\n", r"\s"):  # lines first, as in "A vitamin B"
        options = _split(rest, gap)
        is_prose = gap != r"\n" and any(map(GOES_ON.search, options))
        if len(options) >= FEWEST and key in LETTERS[: len(options)] and not is_prose:
            lines = [f"{letter}) {option}" for letter, option in zip(LETTERS, options, strict=False)]
            return "\n".join([stem.rstrip(), *lines]).lstrip()
    return text


def _split(text: str, gap: str) -> list[str]:
    options = [text]
    for letter in LETTERS[1:]:
        pieces = re.split(rf"{gap}{letter}[.)]? ", options[-1], maxsplit=1)
        if len(pieces) == 1:
            break
        options[-1:] = pieces
    return options
