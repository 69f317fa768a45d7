"""From the ledger to the store."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from filelock import Timeout
from msgspec.structs import replace

from app.contracts.errors import ReadOnlyError, StateError
from app.core.progress import Progress
from app.workspace.folders import graph_folder, leftovers, restore_folders, snapshot_folder
from app.workspace.reader import Reader
from app.workspace.settings import Settings
from cypher.atomic import discard
from cypher.errors import StoreError
from cypher.stores.base import GraphState, Store
from cypher.stores.ladybug_files import GraphFiles
from loaders.ledger.folder import (
    FORMAT_VERSION,
    DamagedLedgerError,
    Entries,
    Ledger,
    Manifest,
)
from loaders.records import Entry

if TYPE_CHECKING:
    from app.workspace.building import StoredVersion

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
            if manifest.format < FORMAT_VERSION:
                with suppress(DamagedLedgerError):  # the change may be what mends it
                    manifest = _upgraded(manifest, self.ledger.entries(manifest))
            yield manifest

    def admit(
        self, manifest: Manifest, arriving: Sequence[Entry], sources: Sequence[str]
    ) -> tuple[Manifest, Entries, list[Entry]]:
        """For a load: the manifest, the entries held, and those that arrive, without anyone who was erased.

        If those are the entries of a damaged import, they mend it.
        """
        from app.workspace.mending import mended
        from loaders.identity.erasure import without_erased

        arriving = without_erased(arriving, [stored.correction for stored in manifest.corrections])
        try:
            held = self.ledger.entries(manifest)
        except DamagedLedgerError:
            manifest = mended(self.ledger, self._store, manifest, arriving, sources)
            held = self.ledger.entries(manifest)
        return _upgraded(manifest, held), held, arriving

    def commit(
        self, manifest: Manifest, entries: Entries | None = None, *imported: Entries, repair: bool = False
    ) -> None:
        """Save a change and write its graph. `imported` holds the entries of each import that it adds.

        `entries` is all that `manifest` holds, where the caller has read it. To repair is to compare with what
        the store really holds, and not with what was last written to it.
        """
        from app.workspace.building import amended, built
        from app.workspace.numbering import numbered
        from app.workspace.table_files import write_tables

        # The graph is built first: content from which none can be built must never enter the ledger.
        self._progress("Working out who is who", 0, 0)
        saved, before = self.ledger.manifest(), None if repair else self._stored_version()
        if not (version := before and amended(before, saved, manifest)):
            entries = self.ledger.entries(manifest) if entries is None else entries
            version = built(_upgraded(manifest, entries), entries, before)
        graph, manifest, state = version
        if self.job and manifest != saved:
            manifest = replace(manifest, jobs=(*manifest.jobs, self.job)[-JOBS_REMEMBERED:])
        self._progress("Saving the ledger", 0, 0)
        self.ledger.commit(manifest, *imported)
        if self._settings.neo4j_uri:
            discard(self._embedded_files.all())  # it would go on holding whatever is removed from now on
        # The cache gets the tables as they are written, which saves reading them back.
        write_tables(snapshot_folder(self._settings, state), numbered(graph))
        try:
            self._store.write(graph, state, self._progress, before and before.graph)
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
                    self.commit(self.ledger.manifest())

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

    def _stored_version(self) -> StoredVersion | None:
        from app.workspace.building import StoredVersion
        from app.workspace.numbering import with_ids

        # A store that cannot be read is written all the same, which mends it.
        with suppress(StoreError):
            state, reader = self._store.state(), Reader(self._settings, self._store)
            if state and state.complete and (tables := reader.tables(state, self._progress)):
                return StoredVersion(with_ids(tables), state)
        return None


def _upgraded(manifest: Manifest, entries: Entries) -> Manifest:
    """From format 1, whose entries need no change."""
    from loaders.identity.continuity import keep_shown_ids

    if manifest.format == FORMAT_VERSION:
        return manifest
    return replace(keep_shown_ids(manifest, list(entries.values())), format=FORMAT_VERSION)
