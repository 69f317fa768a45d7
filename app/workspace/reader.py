"""From the store to a snapshot. It knows nothing of the ledger, so a replica reads what the owner does."""

from __future__ import annotations

import shutil
from pathlib import Path
from typing import TYPE_CHECKING

from app.contracts.answers import product_version
from app.contracts.errors import StateError
from app.contracts.totals import Totals
from app.core.progress import Progress
from app.workspace.settings import Settings
from cypher.schema import SCHEMA_DIGEST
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
        from app.workspace.extraction import extract
        from app.workspace.snapshot import Snapshot

        for _ in range(EXTRACTION_TRIES):
            state = self.state()
            if state is None or not Totals.model_validate_json(state.totals).papers:
                return None
            folder = snapshot_folder(self._settings, state)
            if snapshot := Snapshot.open(folder, state, self._settings):
                return snapshot
            if extract(self._store, state, folder, progress):
                drop_snapshots(self._settings, but=state)
                return Snapshot.open(folder, state, self._settings)
        raise StateError("The graph kept changing while it was read. Try again when the loads have finished.")


def snapshot_folder(settings: Settings, state: GraphState) -> Path:
    return (
        settings.home / "cache" / f"{state.data_version}-{state.revision}-{product_version()}-{SCHEMA_DIGEST}"
    )


def drop_snapshots(settings: Settings, *, but: GraphState) -> None:
    current = snapshot_folder(settings, but)
    for folder in current.parent.glob("*"):
        if folder != current:
            shutil.rmtree(folder, ignore_errors=True)
