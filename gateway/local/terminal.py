"""Shows the model's progress to whoever started the site."""

from contextlib import suppress
from typing import TextIO

from gateway.local.status import Stage, Status


class Terminal:
    """On a screen, a stage's line is rewritten in place. In a log, a line is added for each tenth of the way."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._last: Status | None = None

    def show(self, status: Status) -> None:
        last, self._last = self._last, status
        # A closed terminal must not take the model down with it.
        with suppress(OSError, ValueError):
            self._stream.write(_rewrite(last, status) if self._stream.isatty() else _append(last, status))
            self._stream.flush()


def _rewrite(last: Status | None, status: Status) -> str:
    if status.stage is Stage.STOPPED:
        return "\n" if last and last.fraction is not None else ""
    # The spaces wipe a longer line, and keep the site's next words apart from these.
    line = f"{status.detail} ".ljust(len(last.detail) if last else 0)
    if last and last.fraction is not None:
        line = ("\r" if last.stage is status.stage else "\n") + line
    return f"{line}\n" if status.fraction is None else line


def _append(last: Status | None, status: Status) -> str:
    if status.stage is Stage.STOPPED or (last and _step(last) == _step(status)):
        return ""
    return f"{status.detail}\n"


def _step(status: Status) -> tuple[Stage, int | str]:
    return status.stage, status.detail if status.fraction is None else int(status.fraction * 10)
