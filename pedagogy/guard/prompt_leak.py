"""Notices a model reciting its instructions, which no level of helpfulness allows."""

import re
from collections.abc import Iterator

import cachetools.func

from pedagogy import prompts, tags, texts
from pedagogy.calls import tools
from pedagogy.figures import without_figures
from pedagogy.modes import Mode
from pedagogy.planning.methodologies import METHODOLOGIES
from pedagogy.planning.strategies import STRATEGIES
from pedagogy.texts import Wording

RUN = 8  # this many words in a row are not chance

_TAG = re.compile(rf"(?:<|&lt;)\s*/?\s*(?:{'|'.join(tags.NOTES + tags.RECORD)})\b", re.IGNORECASE)
# A model that cannot call a tool may write the call out instead.
_TOOL = re.compile("|".join(tool.name.replace("_", r"\\?_") for tool in tools.OFFERED[Mode.TUTOR]), re.IGNORECASE)
_TO_BE_SAID = re.compile(r'"([^"\n]+)"')


def recites(piece: str, *, after: str = "") -> bool:
    """`after` is the reply so far: a recital is caught even if each of its sentences is short."""
    if _TAG.search(piece) or _TOOL.search(piece):
        return True
    # A figure may follow the samples that the tutor was shown.
    runs = _runs(_words(without_figures(after))[-RUN + 1 :] + _words(without_figures(piece)))
    return not runs.isdisjoint(_fixed_runs())


@cachetools.func.lru_cache(maxsize=None)
def _fixed_runs() -> set[tuple[str, ...]]:
    texts = list(_instructions())
    # What a prompt puts in double quotes is there to be said.
    sayable = {run for text in texts for quoted in _TO_BE_SAID.findall(text) for run in _runs(_words(quoted))}
    for each in METHODOLOGIES.values():
        texts += [each.template(Wording.FULL).replace(each.full["imitate"], ""), each.in_short]
    return {run for text in texts for run in _runs(_words(text))} - sayable


def _instructions() -> Iterator[str]:
    """Nothing here comes from a record, so the tutor is free to recall what a student did or said."""
    for wording in Wording:
        for mode in Mode:
            yield prompts.system_prompt(wording, mode=mode, offers_tools=True, spoken=True)
        yield from _strings(texts.table(f"{wording}/learner"))
    yield from _strings(texts.table("notes"))
    yield from _strings(texts.table("passages"))
    yield from _strings(texts.table("support"))
    yield from _strings(texts.table("tools"))
    yield from (strategy.how for strategy in STRATEGIES.values())


def _strings(node: object) -> Iterator[str]:
    if isinstance(node, str):
        yield from re.split(r"\{\w*\}", node)
    elif isinstance(node, dict):
        for child in node.values():
            yield from _strings(child)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower().replace("'", "").replace("’", ""))


def _runs(words: list[str]) -> set[tuple[str, ...]]:
    return {tuple(words[start : start + RUN]) for start in range(len(words) - RUN + 1)}
