"""Keeps the caller in charge while the gateway waits."""

import time
from collections.abc import Callable

INTERVAL = 0.5


class Pulse:
    def __init__(self, beat: Callable[[], None]) -> None:
        self._beat = beat
        self._due = time.monotonic()

    @property
    def remaining(self) -> float:
        """How long anything may block before the next beat."""
        return max(0.0, self._due - time.monotonic())

    def beat_if_due(self) -> bool:
        if self.remaining:
            return False
        self._beat()
        self._due = time.monotonic() + INTERVAL
        return True

    def sleep(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            time.sleep(min(left, self.remaining))
            self.beat_if_due()
