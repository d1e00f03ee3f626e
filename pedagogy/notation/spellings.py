"""Reads number words in the languages that text2num lacks, by the Unicode CLDR's rules for spelling numbers out.

The rules only write numbers. So a language's words are learnt from how it writes some, and read by adding and
multiplying: "三百" "九十一" is 3 times 100, plus 91.
"""

import re
from collections.abc import Iterator
from fractions import Fraction

import cachetools.func
from unicode_rbnf import RbnfEngine
from unicode_rbnf.engine import NoRuleForNumberError

from pedagogy.languages import Language, language_for
from pedagogy.languages.scripts import SPACED_LETTER, is_unspaced, script_of
from pedagogy.notation.plain import visible

LONGEST = 120  # characters in one number
DIGITS = re.compile(r" ?(\d{1,4})(?![\d/]|[.,]\d)")
LETTER = re.compile(SPACED_LETTER)
# Spaces, and the differences that writers of Russian, Arabic, Turkish and Hindi often ignore.
LOOSELY = str.maketrans("ёأإآةँ", "еاااهं", " -\u0307\u093c")


class Spellings:
    def __init__(self, language: Language) -> None:
        self._values: dict[str, Fraction] = {}
        self._multipliers: set[str] = set()
        self._openings: set[str] = set()
        self._joiners = {""}  # the "and" of "a hundred and five"
        self._points: set[str] = set()
        self._never = tuple(language.listed("numbers", "never"))
        # With no cues, a doubtful word is better read as a number, since the guard then holds it.
        self._takes_endings = not language.has_cues
        self.minus: set[str] = set()
        if language.code in RbnfEngine.get_supported_languages():
            self._learn(RbnfEngine.for_language(language.code))
        for word, value in language.table("values").items():
            self._add(word, Fraction(value))
        for word, value in language.table("multipliers").items():
            self._add(word, Fraction(value), multiplies=True)

    def read(self, text: str, start: int, digits: Fraction | None = None) -> tuple[Fraction, int] | None:
        """The number that starts here, and its end. `digits` is the 2 of "2万5千", which has been read already."""
        readings, last = [], start
        for value, end in self._readings(text, start, digits):
            if self._may_end(text[last:end].strip(), text[end : end + 1], value, digits):
                readings.append((value, end))
            last = end
        if not readings:
            return None
        value, end = readings[-1]
        decimals, at = "", self._skip(text, end, self._points)
        while at and (word := self._word_at(text, at)) and word[0].denominator == 1 and len(decimals) < 12:
            decimals, at = decimals + str(word[0]), word[2]
        return (value + Fraction(f"0.{decimals}"), at) if decimals else (value, end)

    def _readings(self, text: str, start: int, digits: Fraction | None) -> Iterator[tuple[Fraction, int]]:
        """The value so far after each word."""
        terms, end, may_take_digits, has_digits = [digits] if digits else [], start, False, digits is not None
        while end - start < LONGEST:
            figures = DIGITS.match(text, end) if may_take_digits else None
            joined = self._skip(text, end, self._joiners) if terms and not has_digits else 0
            word = (joined and self._word_at(text, joined)) or self._word_at(text, end)
            if not (found := (Fraction(figures[1]), False, figures.end()) if figures else word):
                return
            value, multiplies, end = found
            if multiplies and value not in terms:
                terms = [term for term in terms if term > value] + [value * (sum(t for t in terms if t < value) or 1)]
            elif (has_digits and not figures) or (terms and not _has_room_for(terms[-1], value)):
                return
            else:
                terms.append(value)
            may_take_digits, has_digits = multiplies and has_digits, has_digits or bool(figures)
            yield sum(terms, Fraction(0)), end

    def _may_end(self, word: str, following: str, value: Fraction, digits: Fraction | None) -> bool:
        """At the end of a word, or before an ending such as Turkish and Korean add to a number."""
        if is_unspaced(word) or not LETTER.match(following):
            return True
        is_unmistakable = script_of(word) == "HANGUL" or (len(word) > 2 and digits is None)
        return self._takes_endings and value > 10 and is_unmistakable

    def _word_at(self, text: str, start: int) -> tuple[Fraction, bool, int] | None:
        """The longest number word here: its value, whether it multiplies, and its end."""
        if text.startswith(self._never, start):
            return None
        found, key = None, ""
        for end in range(start, min(len(text), start + LONGEST)):
            key += (more := _key(text[end]))
            if key and key not in self._openings:
                break
            if more and key in self._values:
                found = self._values[key], key in self._multipliers, end + 1
        return found

    @staticmethod
    def _skip(text: str, start: int, words: set[str]) -> int:
        """Where one of these words ends, if it starts here. Otherwise 0."""
        ends = range(min(len(text), start + 12), start, -1)
        return next((end for end in ends if (key := _key(text[start:end])) and key in words), 0)

    def _add(self, word: str, value: Fraction, *, multiplies: bool = False) -> None:
        if key := _key(word):
            self._values.setdefault(key, value)
            self._multipliers |= {key} if multiplies else set()
            self._openings.update(key[:length] for length in range(1, len(key) + 1))

    def _learn(self, engine: RbnfEngine) -> None:
        def spellings(number: int | str) -> list[str]:
            try:
                written = engine.format_number(number).text_by_ruleset
            except NoRuleForNumberError:
                return []
            return sorted({_key(visible(text)) for rules, text in written.items() if not rules.endswith("days")})

        def is_read(text: str, number: int) -> bool:
            return (Fraction(number), len(text)) in self._readings(text, 0, None)

        for number in range(100):
            for text in spellings(number):
                self._add(text, Fraction(number))
        for size in (10**power for power in range(2, 10)):
            for count in (2, 3, 5, 1):
                for text in (text for text in spellings(count * size) if not is_read(text, count * size)):
                    first = self._word_at(text, 0)
                    if first and first[0] == count:
                        self._add(text[first[2] :], Fraction(size), multiplies=True)
                    elif count == 1:
                        self._add(text, Fraction(size), multiplies=True)
        # What is irregular is learnt whole, as is Swahili's "elfu mbili", whose multiplier comes first.
        for number in (*range(200, 1000, 100), *range(2000, 100_000, 1000)):
            for text in (text for text in spellings(number) if not is_read(text, number)):
                self._add(text, Fraction(number))
        self._joiners |= _between(spellings(105), spellings(100), spellings(5))
        self._joiners |= _between(spellings(2300), spellings(2000), spellings(300))
        self._points |= _between(spellings("1.5"), spellings(1), spellings(5))
        # Some numbers change after the hundreds, as the Chinese 十五 does in 三百一十五.
        for number in range(1, 100):
            for text in (text for text in spellings(300 + number) if not is_read(text, 300 + number)):
                for rest in (text.removeprefix(each) for each in spellings(300) if text.startswith(each)):
                    self._add(rest, Fraction(number))
        self.minus.update(_between(spellings(-5), [""], spellings(5)))


@cachetools.func.lru_cache(maxsize=None)
def spellings_of(code: str) -> Spellings:
    return Spellings(language_for(code))


def _key(text: str) -> str:
    return text.lower().translate(LOOSELY)


def _has_room_for(term: Fraction, value: Fraction) -> bool:
    """300 has room for 91, but 68 has none for 1."""
    return 0 < value < term and term % 10 ** len(str(int(value))) == 0


def _between(wholes: list[str], befores: list[str], afters: list[str]) -> set[str]:
    return {
        whole[len(before) : -len(after)]
        for whole in wholes
        for before in befores
        for after in afters
        if whole.startswith(before) and whole.endswith(after)
    }
