"""The workspace of a running service: it answers from one version until the next is ready."""

from __future__ import annotations

import logging
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Event, Lock, Thread
from typing import TYPE_CHECKING

from app.contracts.answers import Problem
from app.contracts.errors import EXPECTED_ERRORS, RequestError, StateError, problem, problem_of
from app.core.errors import MethodError
from app.core.progress import Progress, silent
from app.jobs.outcomes import CUT_OFF
from app.jobs.worker import Worker
from app.workspace.folders import UPLOAD_PREFIX, upload_folders
from app.workspace.settings import Settings
from app.workspace.snapshot import Snapshot
from app.workspace.workspace import NOTHING_LOADED, Workspace
from cypher.atomic import discard
from cypher.errors import StoreError

if TYPE_CHECKING:
    from cypher.stores.base import GraphState

# Does ahead of time what the first questions about a version would have to do.
WarmUp = Callable[[Snapshot, Progress], None]
POLL_SECONDS = 0.5
RETRY_SECONDS = 5
log = logging.getLogger("collabcast")


class ServingWorkspace(Workspace):
    def __init__(self, settings: Settings, warm_up: WarmUp) -> None:
        super().__init__(settings)
        self._ready_snapshot = partial(ready_snapshot, warm_up)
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
        discard(upload_folders(self.settings))  # left by a service that was killed
        self.tidy()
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
        return Path(tempfile.mkdtemp(prefix=UPLOAD_PREFIX, dir=self._uploads))

    def refresh(self, progress: Progress = silent, *, after_a_change: bool = False) -> Problem | None:
        """Switch to the store's version if it is newer. If that fails, the old one still serves.

        After a change, a write that is under way is waited for, since only its version will hold the change.
        """
        with self._refresh_lock:
            try:
                if self._stopping.is_set():
                    return problem(503, CUT_OFF)
                if self._is_outdated() or (after_a_change and self.store.state() != self.state()):
                    self._update(progress)
                return None
            except EXPECTED_ERRORS as error:
                log.warning("keeping the present version", extra={"cause": problem_of(error).detail})
                return problem_of(error)
            except Exception:
                log.exception("keeping the present version")
                return problem(500, "The new version could not be prepared. See the service's log.")
            finally:
                self.updating = False

    def tidy(self) -> None:
        with suppress(StoreError):  # the next switch or job tries again
            if not self._stopping.is_set():
                self.writer.tidy()

    def close(self) -> None:
        self._stopping.set()
        with self._workers_lock:
            if self._spare:
                self._spare.kill()
            if self._preparing:
                self._preparing.kill()
            self._spare = None
        super().close()

    def _is_outdated(self) -> bool:
        stored = self.store.state()
        if self.writer.is_behind(stored) and not self.writer.ledger.is_being_written:
            return True
        return stored is not None and stored.complete and stored != self.state()

    def _update(self, progress: Progress) -> None:
        self.updating = True
        # The worker leaves the snapshot and the fitted ranker in the cache, where this process finds them.
        self._preparing = self.take_worker()
        if failure := self._preparing.run(self.settings, self._ready_snapshot, progress):
            raise StateError(failure.detail)
        self._serve_latest()
        self.tidy()
        log.info("serving a new version", extra={"data_version": self._served and self._served.data_version})

    def _serve_latest(self) -> None:
        stored = super().state()  # a graph with no papers has a state but no snapshot
        snapshot = self._snapshot = self._ready_snapshot(self)
        self._served = snapshot.state if snapshot else stored

    def _watch(self) -> None:
        pause: float = POLL_SECONDS
        while not self._stopping.wait(pause):
            pause = RETRY_SECONDS if self.refresh() else POLL_SECONDS


def ready_snapshot(warm_up: WarmUp, workspace: Workspace) -> Snapshot | None:
    """The store's latest version, with its layers built and its ranker fitted."""
    workspace.writer.catch_up()
    snapshot = workspace.reader.snapshot(workspace.progress)
    if snapshot:
        # A corpus that allows no suggestion, such as one without years, can still be searched and exported.
        with suppress(RequestError, MethodError):
            warm_up(snapshot, workspace.progress)
    return snapshot
