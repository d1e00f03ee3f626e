"""Notices a model reciting its instructions, which no level of helpfulness allows."""

import functools
import re

from pedagogy import prompts, tags
from pedagogy.methodologies import METHODOLOGIES
from pedagogy.prompts import Wording

RUN = 8  # this many words in a row are not chance

_TAG = re.compile(rf"(?:<|&lt;)\s*/?\s*(?:{'|'.join(tags.NOTES)})\b", re.IGNORECASE)


def recites(piece: str, *, after: str = "") -> bool:
    """`after` is the reply so far: a recital is caught even if each of its sentences is short."""
    if _TAG.search(piece):
        return True
    runs = _runs(_words(after)[-RUN + 1 :] + _words(piece))
    return not runs.isdisjoint(_fixed_runs())


@functools.cache
def _fixed_runs() -> set[tuple[str, ...]]:
    texts = [prompts.system_prompt(wording) for wording in Wording]
    for each in METHODOLOGIES.values():
        texts += [each.template(Wording.FULL).replace(each.full["imitate"], ""), each.in_short]
    texts += [note for group in prompts.table("notes").values() for note in group.values()]
    return {run for text in texts for run in _runs(_words(text))}


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower().replace("'", "").replace("’", ""))


def _runs(words: list[str]) -> set[tuple[str, ...]]:
    return {tuple(words[start : start + RUN]) for start in range(len(words) - RUN + 1)}
