"""One data folder and its store: where every use case starts."""

from __future__ import annotations

import gc
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from threading import Lock
from typing import TYPE_CHECKING

from filelock import Timeout

from app.core.progress import Progress, silent
from app.services.errors import ReadOnlyError, StateError
from app.services.models.answers import product_version
from app.services.models.data import Totals
from app.services.settings import Settings
from cypher.store import GraphState, Store
from loaders.ledger import Entries, Ledger, Manifest

if TYPE_CHECKING:
    from pathlib import Path

    from app.services.snapshot import Snapshot

EXTRACTION_TRIES = 3
NOTHING_LOADED = "No papers are loaded. Add some with `collabcast load PATH`, or on the Data page."


class Workspace:
    def __init__(self, settings: Settings, progress: Progress = silent) -> None:
        self.settings = settings
        self.progress = progress
        self.ledger = Ledger(settings.home / "ledger")
        self._cache = settings.home / "cache"
        self._snapshot: Snapshot | None = None
        self._snapshot_lock = Lock()

    @cached_property
    def store(self) -> Store:
        settings = self.settings
        if settings.neo4j_uri is None:
            from cypher.ladybug_store import LadybugStore

            return LadybugStore(settings.home / "graph")
        from cypher.neo4j_connection import Neo4jConnection
        from cypher.neo4j_store import Neo4jStore

        uri, password = settings.neo4j_uri.get_secret_value(), settings.neo4j_password.get_secret_value()
        return Neo4jStore(Neo4jConnection(uri, settings.neo4j_user, password, settings.neo4j_database))

    def state(self) -> GraphState | None:
        """The complete version that answers come from, or None while nothing is loaded."""
        if self._snapshot:
            return self._snapshot.state
        return self.stored_state()

    def stored_state(self) -> GraphState | None:
        """The store's complete version, after finishing any write that was cut off."""
        state = self.store.state()
        if self.is_behind(state):
            # While another process writes, its last complete version serves, if the store still has one.
            with suppress(Timeout), self._locked(wait=not (state and state.complete)):
                if self.is_behind(self.store.state()):
                    manifest = self.ledger.manifest()
                    self.commit(manifest, self.ledger.entries(manifest))
            state = self.store.state()
        if state and not state.complete:
            raise StateError(
                "The graph is being written by the data folder that owns it. Try again when that load has "
                "finished; if it was cut off, run `collabcast stats` there to complete it."
            )
        return state

    def is_behind(self, state: GraphState | None) -> bool:
        """Whether the store lacks something that this folder's ledger should write to it."""
        manifest = self.ledger.manifest()
        if self.settings.read_only or not self.ledger.exists:
            return False
        if state is None:
            return True
        owned = state.ledger == manifest.id or self.settings.neo4j_uri is None
        return owned and not (state.complete and state.stamp == manifest.stamp)

    def snapshot(self) -> Snapshot:
        """The data that a use case works on. Take it once, so that no answer mixes two versions."""
        with self._snapshot_lock:
            self._snapshot = self._snapshot or self.latest_snapshot()
            if self._snapshot is None:
                raise StateError(NOTHING_LOADED)
            return self._snapshot

    def latest_snapshot(self) -> Snapshot | None:
        from app.services.snapshot import Snapshot

        for _ in range(EXTRACTION_TRIES):
            state = self.stored_state()
            if state is None or not Totals.model_validate_json(state.totals).papers:
                return None
            folder = self.snapshot_folder(state)
            if snapshot := Snapshot.open(folder, state, self.settings):
                return snapshot
            from app.services.extraction import extract

            if extract(self.store, state, folder, self.progress):
                self._drop_snapshots(but=folder)
                return Snapshot.open(folder, state, self.settings)
        raise StateError("The graph kept changing while it was read. Try again when the loads have finished.")

    def snapshot_folder(self, state: GraphState) -> Path:
        return self._cache / f"{state.data_version}-{state.revision}-{product_version()}"

    def switch_to(self, snapshot: Snapshot | None) -> None:
        self._snapshot = snapshot

    def require_writable(self) -> None:
        if self.settings.read_only:
            raise ReadOnlyError("This is a read-only replica. Make the change where the data folder is kept.")

    @contextmanager
    def changing(self) -> Iterator[Manifest]:
        """Be the ledger's only writer. Gives its manifest, to be changed and passed to `commit`."""
        self.require_writable()
        with self._locked(wait=True):
            manifest = self.ledger.manifest()
            self.store.check_writable(manifest.id)
            self.switch_to(None)
            yield manifest

    def commit(self, manifest: Manifest, entries: Entries, imported: Entries | None = None) -> None:
        """Save a change and write its graph. `entries` is all that `manifest` holds, `imported` what it adds."""
        from app.services.data.totals import totals_of
        from loaders.graph import build_graph

        # The graph is built first: content from which none can be built must never enter the ledger.
        self.progress("Working out who is who", 0, 0)
        records = list(entries.values())
        graph = build_graph(records, [stored.correction for stored in manifest.corrections])
        totals = totals_of(graph, records).model_dump_json()
        state = GraphState(
            manifest.id, manifest.stamp, manifest.version_of(entries), secrets.token_hex(6), True, totals
        )
        self.progress("Saving the ledger", 0, 0)
        self.ledger.commit(manifest, imported)
        self.store.write(graph, state, self.progress)
        self.switch_to(None)
        self._drop_snapshots(but=self.snapshot_folder(state))

    def close(self) -> None:
        if "store" in self.__dict__:
            self.store.close()

    @contextmanager
    def _locked(self, *, wait: bool) -> Iterator[None]:
        self.settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            held = self.ledger.lock.acquire(blocking=False)
        except Timeout:
            if not wait:
                raise
            self.progress("Waiting for another load to finish", 0, 0)
            held = self.ledger.lock.acquire()
        # Millions of records without cycles: the collector would only scan them again and again.
        gc.disable()
        try:
            with held:
                yield
        finally:
            gc.freeze()  # freezing and thawing makes them old, which spares one last scan of them all
            gc.unfreeze()
            gc.enable()

    def _drop_snapshots(self, *, but: Path) -> None:
        for folder in self._cache.glob("*"):
            if folder != but:
                shutil.rmtree(folder, ignore_errors=True)
