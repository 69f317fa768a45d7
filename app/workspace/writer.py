"""From the ledger to the store."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from filelock import Timeout

from app.contracts.errors import ReadOnlyError
from app.core.progress import Progress
from app.workspace.reader import drop_snapshots
from app.workspace.settings import Settings
from cypher.stores.base import GraphState, Store
from loaders.ledger.folder import Entries, Ledger, Manifest


class Writer:
    def __init__(self, settings: Settings, store: Store, progress: Progress) -> None:
        self.ledger = Ledger(settings.home / "ledger")
        self._settings = settings
        self._store = store
        self._progress = progress

    def require_writable(self) -> None:
        if self._settings.read_only:
            raise ReadOnlyError("This is a read-only replica. Make the change where the data folder is kept.")

    @contextmanager
    def changing(self) -> Iterator[Manifest]:
        """Be the ledger's only writer. Gives its manifest, to be changed and passed to `commit`."""
        self.require_writable()
        with self._locked(wait=True):
            manifest = self.ledger.manifest()
            self._store.check_writable(manifest.id)
            yield manifest

    def commit(self, manifest: Manifest, entries: Entries, imported: Entries | None = None) -> None:
        """Save a change and write its graph. `entries` is all that `manifest` holds, `imported` what it adds."""
        from app.workspace.totals import totals_of
        from loaders.graph import build_graph

        # The graph is built first: content from which none can be built must never enter the ledger.
        self._progress("Working out who is who", 0, 0)
        records = list(entries.values())
        graph = build_graph(records, [stored.correction for stored in manifest.corrections])
        totals = totals_of(graph, records).model_dump_json()
        state = GraphState(
            manifest.id, manifest.stamp, manifest.version_of(entries), secrets.token_hex(6), True, totals
        )
        self._progress("Saving the ledger", 0, 0)
        self.ledger.commit(manifest, imported)
        self._store.write(graph, state, self._progress)
        drop_snapshots(self._settings, but=state)

    def is_behind(self, state: GraphState | None) -> bool:
        """Whether the store lacks something that this folder's ledger should write to it."""
        manifest = self.ledger.manifest()
        if self._settings.read_only or not self.ledger.exists:
            return False
        if state is None:
            return True
        owned = state.ledger == manifest.id or self._settings.neo4j_uri is None
        return owned and not (state.complete and state.stamp == manifest.stamp)

    def catch_up(self) -> None:
        """Finish any write that was cut off."""
        state = self._store.state()
        if self.is_behind(state):
            # While another process writes, its last complete version serves, if the store still has one.
            with suppress(Timeout), self._locked(wait=not (state and state.complete)):
                if self.is_behind(self._store.state()):
                    manifest = self.ledger.manifest()
                    self.commit(manifest, self.ledger.entries(manifest))

    @contextmanager
    def _locked(self, *, wait: bool) -> Iterator[None]:
        self._settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            held = self.ledger.lock.acquire(blocking=False)
        except Timeout:
            if not wait:
                raise
            self._progress("Waiting for another load to finish", 0, 0)
            held = self.ledger.lock.acquire()
        with held:
            yield
