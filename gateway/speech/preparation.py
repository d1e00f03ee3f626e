"""Gets a local speech model ready. One process fetches it, any can follow that, and each loads a copy of its own."""

import logging
import threading
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from time import time
from typing import Generic, TypeVar

from filelock import BaseFileLock

from gateway.errors import ModelError, Unavailable
from gateway.local.run import PAUSE
from gateway.local.state import State, StateFolder
from gateway.local.status import Failure, Stage, Status
from gateway.local.weights import check_space
from gateway.speech.errors import NotInstalled, NotReady

T = TypeVar("T")
logger = logging.getLogger(__name__)

MISSING = Status(Stage.FAILED, None, "Local speech is not installed. Install Meno with its extra: meno-tutor[voice].")
NOT_FETCHED = Status(Stage.STOPPED, None, "The speech model will be downloaded when it is first needed.")
STARTING = Status(Stage.DOWNLOADING, None, "Looking for the model to download.")
READY = Status(Stage.READY, None, "Voice is ready.")


class Prepared(ABC, Generic[T]):
    package: str

    def __init__(self, folder: Path, repository: str, names: Sequence[str]) -> None:
        self._folder = folder  # appears only once it is whole
        self._work = folder.with_name(f"{folder.name}.work")
        self._state = StateFolder(self._work)
        self._repository = repository
        self._names = names
        self._loading = threading.Lock()
        self._loaded: T | None = None

    def _convert(self, sources: Path) -> None:
        """Adds to the downloaded files, where `_load` cannot read them as they are."""

    @abstractmethod
    def _load(self, folder: Path) -> T: ...

    def start(self) -> None:
        if not find_spec(self.package):
            return
        claim = None
        if not self._folder.exists() and time() >= self._state.read().retry_at:
            claim = self._state.claim(State(status=STARTING))
        if claim or self._folder.exists():
            threading.Thread(target=self._prepare, args=[claim], name="speech-model", daemon=True).start()

    def status(self) -> Status:
        if not find_spec(self.package):
            return MISSING
        # Read first, or a download that ends between the two looks would seem never to have begun.
        status = self._state.read().status
        if self._folder.exists():
            return READY
        return NOT_FETCHED if status.stage is Stage.STOPPED else status

    def _model(self) -> T:
        if self._loaded is None and self.status() is not READY:
            self.start()
            status = self.status()
            if status is MISSING:
                raise NotInstalled(status.detail)
            if status.stage is Stage.FAILED:
                raise Unavailable(status.detail)
            if status is not READY:
                raise NotReady(f"Voice is getting ready, so type for now. {status.detail}")
        with self._loading:
            if self._loaded is None:
                try:
                    self._loaded = self._load(self._folder)
                except Exception:  # the runtimes' errors share no base class
                    logger.exception("A speech model could not be loaded")
                    advice = f"Delete {self._folder} to have it downloaded again."
                    raise Unavailable(f"The speech model could not be loaded. {advice}") from None
            return self._loaded

    def _prepare(self, claim: BaseFileLock | None) -> None:
        if claim:
            try:
                self._fetch()
            except Failure as failure:
                self._fail(str(failure))
            except Exception:
                logger.exception("A speech model could not be prepared")
                self._fail("The speech model could not be prepared. The server's log says why.")
            finally:
                claim.release()
        if self._folder.exists():
            with suppress(ModelError):  # it is logged, and whoever next needs the model is told
                self._model()

    def _fetch(self) -> None:
        from gateway.local.download import download, look_up

        if self._folder.exists():
            return
        sources = self._work / "files"
        sources.mkdir(exist_ok=True)
        files = look_up(self._repository, self._names, self._report)
        check_space(sources, sum(1.5 * file.size - file.bytes_in(sources) for file in files))
        download(files, sources, self._report)
        self._report(Status(Stage.CONVERTING, None, "Preparing the model for this computer."))
        self._convert(sources)
        sources.rename(self._folder)

    def _report(self, status: Status) -> None:
        self._state.write(State(status=status))

    def _fail(self, detail: str) -> None:
        logger.warning("Voice is not available. %s", detail)
        self._state.write(State(status=Status(Stage.FAILED, None, detail), retry_at=time() + PAUSE))
