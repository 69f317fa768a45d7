"""The store for deployments: a Neo4j database that one ledger owns and anyone may read."""

from __future__ import annotations

from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any

from cypher.errors import ForeignGraphError
from cypher.queries import TableQuery, query
from cypher.schema import NODES, Graph
from cypher.stores.base import GraphState, Progress, Store
from cypher.stores.neo4j_connection import Neo4jConnection

if TYPE_CHECKING:
    import polars as pl


class Neo4jStore(Store):
    name = "neo4j"

    def __init__(self, connection: Neo4jConnection) -> None:
        self.connection = connection

    def rows(self, cypher: str, **parameters: Any) -> list[dict[str, Any]]:
        return self.connection.read(cypher, **parameters)

    def frame(self, table: TableQuery, **parameters: Any) -> pl.DataFrame:
        state = self.state()
        return self.connection.frame(table if state and state.format > 1 else table.unmarked(), **parameters)

    def check_writable(self, ledger: str) -> None:
        state = self.state()
        if state and state.ledger != ledger:
            raise self._owned_elsewhere()
        if not state and self.rows(query("write/neo4j/any_node", labels="|".join(NODES))):
            raise ForeignGraphError(
                f"Neo4j at {self.connection.address} holds authors or papers that Collabcast did not write, "
                "so nothing was changed. Point COLLABCAST_NEO4J_URI at an empty database."
            )

    def write(self, graph: Graph, state: GraphState, progress: Progress, held: Graph | None = None) -> None:
        from cypher.stores.neo4j_difference import DifferenceWriter

        self.check_writable(state.ledger)
        before = self.state() or state
        for label in [*NODES, "Collabcast"]:
            self.connection.write(query("write/neo4j/constraint", label=label))
        # What is left to do stays in the state until it is done, so that a write which is cut off resumes it.
        unfinished = replace(state, complete=False, erasures=before.erasures)
        writer = DifferenceWriter(self.connection, graph, progress)
        if before.format == 1:
            self._set_state(replace(unfinished, format=1))
            writer.mark_own()
            held = None
        self._set_state(unfinished)
        writer.write(held.__getitem__ if held else self.table, erasing=state.erasures > before.erasures)
        self._set_state(state)

    def close(self) -> None:
        self.connection.close()

    def _set_state(self, state: GraphState) -> None:
        if not self.connection.write(query("write/neo4j/set_state"), state=asdict(state)):
            raise self._owned_elsewhere()

    def _owned_elsewhere(self) -> ForeignGraphError:
        return ForeignGraphError(
            f"The graph in Neo4j at {self.connection.address} belongs to another data folder, so nothing was "
            "changed. Set COLLABCAST_HOME to that folder, or point COLLABCAST_NEO4J_URI at an empty database. "
            "If that folder's ledger is lost, restore its backup here, or run `collabcast recover`."
        )
