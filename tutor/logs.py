"""Logs that hold no student's words."""

import logging
import traceback
from typing import Any


class WordlessFormatter(logging.Formatter):
    """Tells where an exception came from and what kind it is. Its message may quote a student, so it is left out."""

    def __init__(self) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", style="{")

    def format(self, record: logging.LogRecord) -> str:
        if record.exc_info:
            record = logging.makeLogRecord(vars(record) | {"exc_text": None})
            # Celery and Daphne also put the exception into the line itself.
            error = record.exc_info and record.exc_info[1]
            line = record.getMessage().replace(repr(error), type(error).__name__)
            record.msg, record.args = line.replace(str(error), "…") if str(error) else line, ()
        return super().format(record)

    def formatException(self, ei: Any) -> str:  # noqa: N802
        kind, _, frames = ei
        return "".join(["Traceback:\n", *traceback.format_tb(frames), getattr(kind, "__name__", "")])
