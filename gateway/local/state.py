"""What every process of a site knows about its local model, kept in one folder."""

import tempfile
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout
from pydantic import BaseModel, Field, ValidationError

from gateway.local.status import Stage, Status

STOPPED = Status(Stage.STOPPED, None, "The model is not running.")


class State(BaseModel):
    status: Status = STOPPED
    base_url: str = ""
    api_key: str = Field(default="", repr=False)
    kinds: list[str] = []  # of call, in the order of their cache slots
    retry_at: float = 0  # after a failure, the earliest time for another try


class StateFolder:
    """Whoever holds the claim runs the model and writes the state. The system frees it when that process dies."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._file = path / "local-model.json"
        self.log = path / "local-model.log"

    def read(self) -> State:
        with self._turn():
            claim = self._try_claim()
            try:
                state = State.model_validate_json(self._file.read_bytes())
            except (FileNotFoundError, ValidationError):
                state = State()
            finally:
                if claim:
                    claim.release()
        is_left_over = claim is not None and state.status.stage is not Stage.FAILED
        return State() if is_left_over else state

    def claim(self, first: State) -> BaseFileLock | None:
        with self._turn():
            if claim := self._try_claim():
                self._replace(first)
            return claim

    def write(self, state: State) -> None:
        with self._turn():
            self._replace(state)

    def _turn(self) -> BaseFileLock:
        # A reader holds the claim for an instant to test it, and would otherwise be taken for a running model.
        self._path.mkdir(mode=0o700, parents=True, exist_ok=True)
        return FileLock(self._path / "local-model.turn", poll_interval=0.002)

    def _try_claim(self) -> BaseFileLock | None:
        claim = FileLock(self._path / "local-model.lock", thread_local=False)
        try:
            claim.acquire(blocking=False)
        except Timeout:
            return None
        return claim

    def _replace(self, state: State) -> None:
        # A temporary file is readable by its owner alone, which the API key needs.
        with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=self._path, delete=False) as file:
            file.write(state.model_dump_json())
        Path(file.name).replace(self._file)
