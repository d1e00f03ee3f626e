"""Reads the files under `wording/`, which hold every word that a model is told."""

import functools
import tomllib
from enum import StrEnum
from importlib.resources import files
from typing import Any

WORDING = files("pedagogy") / "wording"


class Wording(StrEnum):
    FULL = "full"
    COMPACT = "compact"  # the same sections, for a small window


@functools.cache
def text(name: str, wording: Wording) -> str:
    return (WORDING / wording / f"{name}.md").read_text(encoding="utf-8").strip()


@functools.cache
def table(name: str) -> dict[str, Any]:
    return tomllib.loads((WORDING / f"{name}.toml").read_text(encoding="utf-8"))
