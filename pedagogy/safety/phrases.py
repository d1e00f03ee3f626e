"""Turns the phrases of the language files into regular expressions over a vocabulary's letters.

Every repeat is bounded, so a search takes time in proportion to the text.
"""

import re
from collections.abc import Iterator, Mapping

from pedagogy.safety.words import COLON, MARKS, UNKNOWN, Vocabulary

_PART = re.compile(r"\{\w+\}\*?|\.\.\.|[()\[\]|]|[^\s()\[\]|]+")
_CLOSERS = {"(": ")", "[": "]"}
_SYMBOLS = {
    "...": f"[^{MARKS}]{{0,5}}",
    "_": f"[^{MARKS}]",
    ":": COLON,
    "{unknown}": UNKNOWN,
    "{edge}": f"(?:[{MARKS}]|^|$)",
}
_MOST_REPEATS = 6


def entries(text: str) -> list[str]:
    """The entries of a list, which commas or new lines separate."""
    return [entry.strip() for entry in re.split(r"[,\n]", text) if entry.strip()]


def _any_of(patterns: list[str]) -> str:
    single = "".join(pattern for pattern in patterns if len(pattern) == 1)
    longer = [pattern for pattern in patterns if len(pattern) != 1]
    if len(single) > 1:
        single = f"[{single}]"
    choices = [single, *longer] if single else longer
    return choices[0] if len(choices) == 1 else f"(?:{'|'.join(choices)})"


class Translator:
    def __init__(self, vocabulary: Vocabulary, lists: Mapping[str, str]) -> None:
        self._vocabulary = vocabulary
        self._lists = lists
        self._translated: dict[str, str] = {}

    def pattern(self, text: str) -> str:
        """A pattern for any entry of the list. An empty list matches nothing."""
        return _any_of([self._entry(entry) for entry in entries(text)] or ["(?!)"])

    def _entry(self, entry: str) -> str:
        try:
            if pattern := self._choices(iter(_PART.findall(entry)), closer=None):
                return pattern
            raise ValueError("it has only filler words, which are never read")
        except ValueError as error:
            raise ValueError(f"Cannot read the safety phrase {entry!r}: {error}") from None

    def _choices(self, parts: Iterator[str], closer: str | None) -> str:
        choices = [""]
        while (part := next(parts, None)) != closer:
            if part is None or part in _CLOSERS.values():
                raise ValueError("its brackets do not pair up")
            if part == "|":
                choices.append("")
            elif part in _CLOSERS:
                inside = self._choices(parts, _CLOSERS[part])
                choices[-1] += f"(?:{inside})?" if part == "[" else inside
            else:
                choices[-1] += self._part(part)
        return _any_of(choices)

    def _part(self, part: str) -> str:
        if part in _SYMBOLS:
            return _SYMBOLS[part]
        if part.startswith("{"):
            pattern = self._list(part.strip("{}*"))
            return f"(?:{pattern}){{0,{_MOST_REPEATS}}}" if part.endswith("*") else pattern
        forms = [self._vocabulary.learn(word) for word in part.split("/")]
        if len(forms) > 1 and not all(forms):
            raise ValueError(f"one of {part} is a filler word, which is never read")
        return _any_of(forms)

    def _list(self, name: str) -> str:
        if name not in self._lists:
            raise ValueError(f"there is no list called {name}")
        if name not in self._translated:
            self._translated[name] = self.pattern(self._lists[name])
        return self._translated[name]
