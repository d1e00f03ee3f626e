"""The system prompt. Its words are the text files under `wording/`."""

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


def system_prompt(wording: Wording) -> str:
    """The unchanging text leads, so that a server's prefix cache is reused. The limits hold best at the end."""
    return "\n\n".join(text(name, wording) for name in ["tutor", "learner", "never"])


def base_prompt(wording: Wording) -> str:
    """The part that is the same for every student, which is what a chat stores."""
    return "\n\n".join(text(name, wording) for name in ["tutor", "never"])
