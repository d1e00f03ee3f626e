"""Cuts a reply into the clips in which it is spoken."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pedagogy.pieces import pieces
from pedagogy.spoken.prose import words_for

# In characters. A clip is made whole before it sounds, so the first is short; the rest are made while it plays.
LONGEST_FIRST_CLIP = 90
LONGEST_CLIP = 240
SHORTEST_PART = 20

# The best place to take a breath comes first.
BREAKS = [
    re.compile(r"(?<=[,;:.!?]) |(?<=[，；。])"),
    re.compile(r" (?=(?:and|but|so|because|which|that|when|if|then|or|equals)\b)"),
    re.compile(" "),
    re.compile(""),
]


@dataclass(frozen=True)
class Clip:
    words: str
    start: int  # of its sentence, in the reply's text
    end: int
    ends_sentence: bool


def clips(reply: str, language: str = "en") -> list[Clip]:
    """As a reply grows by whole pieces, clips are only added, so an index keeps its meaning."""
    found: list[Clip] = []
    start = 0
    for piece in pieces([reply]):
        parts = list(_parts(words_for(piece, language), LONGEST_CLIP if found else LONGEST_FIRST_CLIP))
        found += [Clip(part, start, start + len(piece), count == len(parts)) for count, part in enumerate(parts, 1)]
        start += len(piece)
    return found


def heard_part(reply: str, heard: Sequence[Clip]) -> str:
    """The reply up to the end of the last sentence that was heard whole."""
    return reply[: max((clip.end for clip in heard if clip.ends_sentence), default=0)]


def _parts(words: str, longest: int) -> Iterator[str]:
    while len(words) > longest:
        last = min(longest, len(words) - SHORTEST_PART)
        cut = next(places[-1] for rule in BREAKS if (places := list(rule.finditer(words, SHORTEST_PART, last))))
        yield words[: cut.start()]
        words, longest = words[cut.end() :], LONGEST_CLIP
    if words:
        yield words
