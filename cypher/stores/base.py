"""What both graph stores offer."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, TypeAlias

from cypher.queries import TableQuery, query, table_query
from cypher.schema import Graph, in_schema

if TYPE_CHECKING:
    import polars as pl

Progress: TypeAlias = Callable[[str, int, int], None]


@dataclass(frozen=True)
class GraphState:
    """The properties of the one `Collabcast` node."""

    ledger: str  # the id of the ledger that owns the graph
    stamp: str  # of that ledger's contents when the graph was written
    data_version: str
    revision: str  # differs for every write, even one that returns to an earlier data version
    complete: bool
    totals: str  # JSON
    format: int = 1  # from 2, what Collabcast writes to Neo4j is marked `loaded`
    records: str = ""  # a hash of the ledger's entries
    erasures: int = 0  # how many people have been erased


class Store(ABC):
    name: str

    @abstractmethod
    def rows(self, cypher: str, **parameters: Any) -> list[dict[str, Any]]:
        """Run a read query."""

    @abstractmethod
    def frame(self, table: TableQuery, **parameters: Any) -> pl.DataFrame:
        """Run a query with many rows, which come in no particular order."""

    def table(self, name: str) -> pl.DataFrame:
        """All of one label or relationship type, in the schema's columns."""
        return in_schema(name, self.frame(table_query(name)))

    @abstractmethod
    def check_writable(self, ledger: str) -> None:
        """Raise ForeignGraphError if writing would replace a graph that this ledger does not own."""

    @abstractmethod
    def write(self, graph: Graph, state: GraphState, progress: Progress, held: Graph | None = None) -> None:
        """Make the store hold `graph`. If this is cut off, writing again finishes the work.

        `held` is what the store holds now, where the caller knows.
        """

    @abstractmethod
    def close(self) -> None: ...

    def state(self) -> GraphState | None:
        """None until a graph has been written."""
        rows = self.rows(query("read/state"))
        if not rows:
            return None
        node = rows[0]["state"]
        return GraphState(
            **{field.name: node[field.name] for field in fields(GraphState) if field.name in node}
        )
