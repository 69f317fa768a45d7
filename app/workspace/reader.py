"""From the store to a snapshot. It knows nothing of the ledger, so a replica reads what the owner does."""

from __future__ import annotations

from typing import TYPE_CHECKING

from app.contracts.errors import StateError
from app.contracts.totals import Totals
from app.core.progress import Progress
from app.workspace.folders import snapshot_folder
from app.workspace.settings import Settings
from cypher.schema import STORED, Graph
from cypher.stores.base import GraphState, Store

if TYPE_CHECKING:
    from app.workspace.snapshot import Snapshot

EXTRACTION_TRIES = 3


class Reader:
    def __init__(self, settings: Settings, store: Store) -> None:
        self._settings = settings
        self._store = store

    def state(self) -> GraphState | None:
        """The store's complete version, or None while nothing is loaded."""
        state = self._store.state()
        if state and not state.complete:
            raise StateError(
                "The graph is being written by the data folder that owns it. Try again when that load has "
                "finished; if it was cut off, run `collabcast stats` there to complete it."
            )
        return state

    def snapshot(self, progress: Progress) -> Snapshot | None:
        from app.workspace.snapshot import Snapshot

        for _ in range(EXTRACTION_TRIES):
            state = self.state()
            if state is None or not Totals.model_validate_json(state.totals).papers:
                return None
            if tables := self.tables(state, progress):
                return Snapshot(tables, state, self._settings, self._store)
        raise StateError("The graph kept changing while it was read. Try again when the loads have finished.")

    def tables(self, state: GraphState, progress: Progress) -> Graph | None:
        """A version's numbered tables, from the disk cache or the store. None if the store changed meanwhile."""
        from app.workspace.numbering import numbered
        from app.workspace.table_files import read_tables, write_tables

        folder = snapshot_folder(self._settings, state)
        if tables := read_tables(folder):
            return tables
        graph: Graph = {}
        for done, name in enumerate(STORED):
            progress("Reading the graph", done, len(STORED))
            graph[name] = self._store.table(name)
        if self._store.state() != state:
            return None
        tables = numbered(graph)
        write_tables(folder, tables)
        return read_tables(folder) or tables
