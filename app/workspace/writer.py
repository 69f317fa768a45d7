"""From the ledger to the store."""

from __future__ import annotations

import os
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from filelock import Timeout
from msgspec.structs import replace

from app.contracts.errors import ReadOnlyError, StateError
from app.core.progress import Progress
from app.workspace.folders import graph_folder, leftovers, restore_folders, snapshot_folder
from app.workspace.settings import Settings
from cypher.atomic import discard
from cypher.schema import Graph
from cypher.stores.base import GraphState, Store
from cypher.stores.ladybug_files import GraphFiles
from loaders.ledger.folder import (
    FORMAT_VERSION,
    DamagedLedgerError,
    Entries,
    Ledger,
    Manifest,
    import_id_of,
)
from loaders.records import Entry

JOBS_REMEMBERED = 32


class Writer:
    def __init__(self, settings: Settings, store: Store, progress: Progress) -> None:
        self.ledger = Ledger(settings.home / "ledger")
        self.job: str | None = None  # the id of the job that this writer works for
        self._settings = settings
        self._store = store
        self._progress = progress
        self._embedded_files = GraphFiles(graph_folder(settings))

    def require_writable(self) -> None:
        if self._settings.read_only:
            raise ReadOnlyError("This is a read-only replica. Make the change where the data folder is kept.")

    @property
    def graph_is_last_copy(self) -> bool:
        return not self.ledger.exists and bool(self._embedded_files.all())

    @contextmanager
    def changing(self) -> Iterator[Manifest]:
        """Be the ledger's only writer. Gives its manifest, to be changed and passed to `commit`."""
        with self.locked():
            manifest = self.ledger.manifest()
            if self.graph_is_last_copy:
                raise StateError(
                    f"{self.ledger.folder} is missing, so the graph beside it is the last copy of your data, and "
                    "nothing was changed. Put the ledger back, or run `collabcast recover` to make a new one "
                    f"from the graph. To start afresh, delete {graph_folder(self._settings)}."
                )
            self._store.check_writable(manifest.id)
            yield manifest

    def admit(
        self, manifest: Manifest, arriving: Sequence[Entry], sources: Sequence[str]
    ) -> tuple[Manifest, Entries, list[Entry]]:
        """For a load: the manifest, the entries held, and those that arrive. They may mend a damaged import."""
        from app.workspace.mending import mended

        try:
            return manifest, self.ledger.entries(manifest), list(arriving)
        except DamagedLedgerError:
            manifest = mended(self.ledger, self._store, manifest, arriving, sources)
            return manifest, self.ledger.entries(manifest), list(arriving)

    def commit(self, manifest: Manifest, entries: Entries, *imported: Entries, repair: bool = False) -> None:
        """Save a change and write its graph. `entries` is all that `manifest` holds, `imported` what it adds.

        To repair is to compare with what the store really holds, and not with what was last written to it.
        """
        from app.workspace.numbering import numbered
        from app.workspace.table_files import write_tables
        from app.workspace.totals import totals_of
        from loaders.graph import build_graph

        # The graph is built first: content from which none can be built must never enter the ledger.
        self._progress("Working out who is who", 0, 0)
        records = list(entries.values())
        graph = build_graph(records, [stored.correction for stored in manifest.corrections])
        records_hash = import_id_of(entries)
        state = GraphState(
            ledger=manifest.id,
            stamp=manifest.stamp,
            data_version=manifest.version_of(records_hash),
            revision=secrets.token_hex(6),
            complete=True,
            totals=totals_of(graph, records).model_dump_json(),
            format=FORMAT_VERSION,
            records=records_hash,
            erasures=manifest.erasures,
        )
        self._progress("Saving the ledger", 0, 0)
        if self.job and manifest != self.ledger.manifest():
            manifest = replace(manifest, jobs=(*manifest.jobs, self.job)[-JOBS_REMEMBERED:])
        self.ledger.commit(manifest, *imported)
        if self._settings.neo4j_uri:
            discard(self._embedded_files.all())  # it would go on holding whatever is removed from now on
        # The cache gets the tables as they are written, which saves reading them back.
        write_tables(snapshot_folder(self._settings, state), numbered(graph))
        try:
            self._store.write(graph, state, self._progress, None if repair else self._held())
        except BaseException:
            discard([snapshot_folder(self._settings, state)])
            raise
        discard(leftovers(self._settings, state))

    def is_behind(self, state: GraphState | None) -> bool:
        """Whether the store lacks something that this folder's ledger should write to it."""
        manifest = self.ledger.manifest()
        if self._settings.read_only or not self.ledger.exists or not os.access(self._settings.home, os.W_OK):
            return False
        if state is None:
            return True
        owned = state.ledger == manifest.id or self._settings.neo4j_uri is None
        return owned and not (state.complete and state.stamp == manifest.stamp)

    def catch_up(self) -> None:
        """Finish any write that was cut off, and bring the graph of an earlier release up to date."""
        state = self._store.state()
        if self.is_behind(state):
            # While another process writes, its last complete version serves, if the store still has one.
            with suppress(Timeout), self.locked(wait=not (state and state.complete)):
                if self.is_behind(self._store.state()):
                    manifest = self.ledger.manifest()
                    self.commit(manifest, self.ledger.entries(manifest))

    def tidy(self) -> None:
        """Delete what a killed or slower process left of earlier versions, unless a write is under way."""
        if self.ledger.lock.is_locked:
            return
        state = self._store.state()
        if restore_folders(self._settings) or (state and leftovers(self._settings, state)):
            with suppress(OSError), self.ledger.lock.acquire(blocking=False):
                discard(restore_folders(self._settings))
                if (state := self._store.state()) and state.complete:
                    discard(leftovers(self._settings, state))

    @contextmanager
    def locked(self, *, wait: bool = True) -> Iterator[None]:
        self.require_writable()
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

    def _held(self) -> Graph | None:
        """The store's complete version, if the disk cache has it."""
        from app.workspace.numbering import with_ids
        from app.workspace.table_files import read_tables

        state = self._store.state()
        tables = read_tables(snapshot_folder(self._settings, state)) if state and state.complete else None
        return with_ids(tables) if tables else None
