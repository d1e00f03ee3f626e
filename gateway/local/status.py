"""How far the local model has got, in words for the page and the terminal."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum


class Stage(StrEnum):
    STOPPED = "stopped"
    DOWNLOADING = "downloading"
    CONVERTING = "converting"
    LOADING = "loading"
    WARMING = "warming"
    READY = "ready"
    FAILED = "failed"


@dataclass(frozen=True)
class Status:
    stage: Stage
    fraction: float | None  # of this stage, where it can be known
    detail: str


Report = Callable[[Status], None]


class Failure(Exception):
    """The model cannot be made ready. The message gives the cause and what to do."""
