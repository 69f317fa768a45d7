"""One data folder and its store: where every use case starts."""

from __future__ import annotations

from typing import TYPE_CHECKING

from app.contracts.errors import StateError
from app.core.progress import Progress, silent
from app.workspace.folders import graph_folder
from app.workspace.reader import Reader
from app.workspace.settings import Settings
from app.workspace.writer import Writer
from cypher.stores.base import GraphState, Store

if TYPE_CHECKING:
    from app.workspace.snapshot import Snapshot

NOTHING_LOADED = "No papers are loaded. Add some with `collabcast load PATH`, or on the Data page."


class Workspace:
    def __init__(self, settings: Settings, progress: Progress = silent) -> None:
        self.settings = settings
        self.progress = progress
        self.store = _store_of(settings)
        self.reader = Reader(settings, self.store)
        self.writer = Writer(settings, self.store, progress)
        self._snapshot: Snapshot | None = None

    def state(self) -> GraphState | None:
        """The complete version that answers come from, or None while nothing is loaded."""
        self.writer.catch_up()
        self.writer.tidy()
        return self.reader.state()

    def snapshot(self) -> Snapshot:
        """The data that a use case works on. Take it once, so that no answer mixes two versions."""
        state = self.state()
        if not self._snapshot or self._snapshot.state != state:
            self._snapshot = self.reader.snapshot(self.progress)
        if self._snapshot is None:
            raise StateError(NOTHING_LOADED)
        return self._snapshot

    def close(self) -> None:
        self.store.close()


def _store_of(settings: Settings) -> Store:
    if settings.neo4j_uri is None:
        from cypher.stores.ladybug_store import LadybugStore

        return LadybugStore(graph_folder(settings))
    from cypher.stores.neo4j_connection import Neo4jConnection
    from cypher.stores.neo4j_store import Neo4jStore

    uri, password = settings.neo4j_uri.get_secret_value(), settings.neo4j_password.get_secret_value()
    return Neo4jStore(Neo4jConnection(uri, settings.neo4j_user, password, settings.neo4j_database))
