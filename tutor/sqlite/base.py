"""SQLite has waiting writers poll, with sleeps of up to 100 ms, so in a class's burst some starve for many seconds."""

import threading
from collections.abc import Callable
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

PATIENCE = 60  # seconds
_writing = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    is_writing = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(self._in_line)

    def _in_line(self, execute: Callable[..., Any], sql: str, *args: Any) -> Any:
        if not self.is_writing and sql.startswith(("BEGIN IMMEDIATE", "INSERT", "UPDATE", "DELETE")):
            if not _writing.acquire(timeout=PATIENCE):
                raise OperationalError("database is locked")
            self.is_writing = True
        try:
            return execute(sql, *args)
        finally:
            self._leave_unless_in_transaction()

    def _leave_unless_in_transaction(self) -> None:
        if self.is_writing and not (self.connection and self.connection.in_transaction):
            self.is_writing = False
            _writing.release()

    def commit(self) -> None:
        try:
            super().commit()
        finally:
            self._leave_unless_in_transaction()

    def rollback(self) -> None:
        try:
            super().rollback()
        finally:
            self._leave_unless_in_transaction()

    def close(self) -> None:
        if self.connection and self.connection.in_transaction:
            self.connection.rollback()  # as closing would
        self._leave_unless_in_transaction()
        super().close()
