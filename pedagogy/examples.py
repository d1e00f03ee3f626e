"""The sample exchanges that open each call in the compact wording, as pairs of what is asked and what is answered."""

import functools
import json
from typing import Any

from pedagogy import extraction, guidance, helpfulness, prompts, selection
from pedagogy.methodologies import METHODOLOGIES
from pedagogy.prompts import Wording

Exchange = tuple[str, str]
_SAMPLES = prompts.table("compact/examples")


@functools.cache
def for_call(kind: str, wording: Wording) -> list[Exchange]:
    return _MAKERS[kind]() if wording is Wording.COMPACT and kind in _MAKERS else []


def _replies() -> list[Exchange]:
    return [(f"{_notes(turn)}\n\n{turn['student']}", turn["reply"]) for turn in _SAMPLES["turns"]]


def _notes(turn: dict[str, Any]) -> str:
    methodology = METHODOLOGIES[turn["methodology"]]
    marked = turn.get("marked")
    return guidance.together(
        Wording.COMPACT,
        plan=[methodology.template(Wording.COMPACT), methodology.brief(turn["parts"])],
        helpfulness=guidance.helpfulness_note(helpfulness.DEFAULT, methodology, Wording.COMPACT, has_tried=True),
        marking=marked and guidance.verdict_note([marked], "agree" if marked == "right" else "disagree"),
    )


def _selections() -> list[Exchange]:
    return [
        (
            selection.question([], turn["student"]),
            json.dumps({name: turn[name] for name in selection.Selection.model_fields}),
        )
        for turn in _SAMPLES["turns"]
    ]


def _readings() -> list[Exchange]:
    return [
        (extraction.latest_only(each["student"]), json.dumps({"change": each["change"], "task": each.get("task")}))
        for each in _SAMPLES["readings"]
    ]


_MAKERS = {"reply": _replies, "selector": _selections, "focus": _readings}
