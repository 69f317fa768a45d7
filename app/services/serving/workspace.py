"""The workspace of a running service: it answers from one version until the next is ready."""

from __future__ import annotations

import logging
import shutil
import tempfile
from pathlib import Path
from threading import Event, Lock, Thread
from typing import TYPE_CHECKING

from app.core.progress import Progress, silent
from app.services.errors import EXPECTED_ERRORS, StateError, problem_of
from app.services.serving.warm_up import ready_snapshot
from app.services.serving.worker import Worker
from app.services.settings import Settings
from app.services.snapshot import Snapshot
from app.services.workspace import NOTHING_LOADED, Workspace

if TYPE_CHECKING:
    from cypher.store import GraphState

POLL_SECONDS = 0.5
RETRY_SECONDS = 5
log = logging.getLogger("collabcast")


class ServingWorkspace(Workspace):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.updating = False
        self._served: GraphState | None = None
        self._uploads = settings.home / "uploads"
        self._refresh_lock = Lock()
        self._workers_lock = Lock()
        self._stopping = Event()
        self._spare: Worker | None = None
        self._preparing: Worker | None = None

    def prepare(self, progress: Progress) -> None:
        """Get the store's present version ready, before the service takes requests."""
        self.progress = progress
        try:
            self._serve_latest()
        finally:
            self.progress = silent

    def follow(self) -> None:
        """Start looking out for newer versions."""
        if not self.settings.read_only:
            shutil.rmtree(self._uploads, ignore_errors=True)  # left by a service that was killed
        self._spare = Worker()
        Thread(target=self._watch, name="watcher", daemon=True).start()

    def state(self) -> GraphState | None:
        return self._served

    def snapshot(self) -> Snapshot:
        if snapshot := self._snapshot:
            return snapshot
        raise StateError(
            "The first load is being prepared. Try again shortly." if self.updating else NOTHING_LOADED
        )

    def take_worker(self) -> Worker:
        with self._workers_lock:
            worker = self._spare or Worker()
            self._spare = None if self._stopping.is_set() else Worker()
            return worker

    def new_upload_folder(self) -> Path:
        self._uploads.mkdir(parents=True, exist_ok=True)
        return Path(tempfile.mkdtemp(dir=self._uploads))

    def refresh(self, progress: Progress = silent) -> bool:
        """Switch to the store's version if it is newer. False if that failed, and the old one still serves."""
        with self._refresh_lock:
            try:
                if not self._stopping.is_set() and self._is_outdated():
                    self._update(progress)
                return True
            except EXPECTED_ERRORS as error:
                log.warning("keeping the present version", extra={"cause": problem_of(error).detail})
            except Exception:
                log.exception("keeping the present version")
            finally:
                self.updating = False
            return False

    def close(self) -> None:
        self._stopping.set()
        with self._workers_lock:
            if self._spare:
                self._spare.discard()
            if self._preparing:
                self._preparing.kill()
            self._spare = None
        super().close()

    def _is_outdated(self) -> bool:
        stored = self.store.state()
        if self.is_behind(stored) and not self.ledger.is_being_written:
            return True
        return stored is not None and stored.complete and stored != self.state()

    def _update(self, progress: Progress) -> None:
        self.updating = True
        # The worker leaves the snapshot and the fitted ranker in the cache, where this process finds them.
        self._preparing = self.take_worker()
        if failure := self._preparing.run(self.settings, ready_snapshot, progress):
            raise StateError(failure.detail)
        self._serve_latest()
        log.info("serving a new version", extra={"data_version": self._served and self._served.data_version})

    def _serve_latest(self) -> None:
        stored = self.stored_state()  # a graph with no papers has a state but no snapshot
        snapshot = ready_snapshot(self)
        self.switch_to(snapshot)
        self._served = snapshot.state if snapshot else stored

    def _watch(self) -> None:
        pause: float = POLL_SECONDS
        while not self._stopping.wait(pause):
            pause = POLL_SECONDS if self.refresh() else RETRY_SECONDS
