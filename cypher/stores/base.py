"""What both graph stores offer."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

from cypher.queries import query
from cypher.schema import Graph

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


class Store(ABC):
    name: str

    @abstractmethod
    def rows(self, cypher: str, **parameters: Any) -> list[dict[str, Any]]:
        """Run a read query."""

    @abstractmethod
    def table(self, name: str) -> pl.DataFrame:
        """All of one label or relationship type, in the schema's columns and in no particular order."""

    @abstractmethod
    def check_writable(self, ledger: str) -> None:
        """Raise ForeignGraphError if writing would replace a graph that this ledger does not own."""

    @abstractmethod
    def write(self, graph: Graph, state: GraphState, progress: Progress) -> None:
        """Make the store hold `graph`. If this is cut off, writing again finishes the work."""

    @abstractmethod
    def close(self) -> None: ...

    def state(self) -> GraphState | None:
        """None until a graph has been written."""
        rows = self.rows(query("read/state"))
        return GraphState(**rows[0]) if rows else None
