"""The embedded store: a new Ladybug file for each write, switched to atomically and only ever opened read-only."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, Any, cast

import ladybug

from cypher.atomic import replacing
from cypher.errors import StoreError
from cypher.queries import query, table_query
from cypher.schema import NODES, RELATIONSHIPS, STORED, Columns, Graph, in_schema
from cypher.stores.base import GraphState, Progress, Store

if TYPE_CHECKING:
    import polars as pl

# Ladybug would otherwise take 80% of the memory, and reserve 8 TB of address space.
BUFFER_POOL_BYTES = 3 << 30
MAX_FILE_BYTES = 1 << 37
STATE_COLUMNS: Columns = {
    "id": "STRING",
    "ledger": "STRING",
    "stamp": "STRING",
    "data_version": "STRING",
    "revision": "STRING",
    "complete": "BOOLEAN",
    "totals": "STRING",
}


class LadybugStore(Store):
    name = "embedded"

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._pointer = folder / "CURRENT"
        self._open: tuple[str, ladybug.Database] | None = None
        self._lock = RLock()

    def state(self) -> GraphState | None:
        """A file that is missing or damaged counts as no graph, so the ledger rebuilds it."""
        try:
            return super().state()
        except StoreError:
            return None

    def rows(self, cypher: str, **parameters: Any) -> list[dict[str, Any]]:
        with self._result(cypher, parameters) as result:
            return cast(list[dict[str, Any]], result.rows_as_dict().get_all())

    def table(self, name: str) -> pl.DataFrame:
        import polars as pl

        held = {row["name"] for row in self.rows(query("read/ladybug/columns", table=name))}
        with self._result(table_query(name, absent=STORED[name].keys() - held), {}) as result:
            return in_schema(name, pl.DataFrame(result.get_as_arrow(100_000)))

    def check_writable(self, ledger: str) -> None:
        """The files lie in the ledger's own data folder."""

    def write(self, graph: Graph, state: GraphState, progress: Progress) -> None:
        import polars as pl

        self._folder.mkdir(parents=True, exist_ok=True)
        path = self._folder / f"{state.revision}.lbug"
        tables = graph | {"Collabcast": pl.DataFrame([{"id": "state", **asdict(state)}])}
        try:
            with (
                self._database(path, read_only=False) as database,
                ladybug.Connection(database) as connection,
            ):
                for done, (name, definition) in enumerate(_definitions().items()):
                    progress("Writing the graph", done, len(tables))
                    connection.execute(definition)
                    if len(tables[name]):
                        connection.execute(
                            query("write/ladybug/copy", table=name), {"rows": tables[name].to_arrow()}
                        )
                connection.execute("CHECKPOINT")
            with replacing(self._pointer) as draft:
                draft.write_text(path.name)
        except RuntimeError as error:
            raise StoreError(
                f"The graph could not be written to {self._folder}: {error}. "
                "Free some disk space or memory; the next command finishes the write."
            ) from error
        finally:
            self._remove_unused()

    def close(self) -> None:
        with self._lock:
            if self._open:
                self._open[1].close()
            self._open = None

    def _database(self, path: Path, *, read_only: bool) -> ladybug.Database:
        return ladybug.Database(
            path, read_only=read_only, buffer_pool_size=BUFFER_POOL_BYTES, max_db_size=MAX_FILE_BYTES
        )

    def _current(self) -> ladybug.Database:
        name = self._pointer.read_text()
        if not self._open or self._open[0] != name:
            self.close()
            self._open = name, self._database(self._folder / name, read_only=True)
        return self._open[1]

    @contextmanager
    def _result(self, cypher: str, parameters: dict[str, Any]) -> Iterator[ladybug.QueryResult]:
        try:
            with self._lock, ladybug.Connection(self._current()) as connection:
                yield cast(ladybug.QueryResult, connection.execute(cypher, parameters))
        except (RuntimeError, OSError) as error:
            raise StoreError(
                f"The graph in {self._folder} cannot be read: {error}. Run `collabcast rebuild`."
            ) from error

    def _remove_unused(self) -> None:
        self.close()
        current = self._pointer.read_text() if self._pointer.exists() else ""
        for path in self._folder.iterdir():
            if path.name not in (current, self._pointer.name):
                with suppress(
                    OSError
                ):  # Windows keeps a file that a service has open; the next write tries again
                    path.unlink()


def _definitions() -> dict[str, str]:
    def typed(columns: Columns) -> list[str]:
        return [f"{name} {kind}" for name, kind in columns.items()]

    return {
        label: query("write/ladybug/create_nodes", label=label, columns=", ".join(typed(columns)))
        for label, columns in (NODES | {"Collabcast": STATE_COLUMNS}).items()
    } | {
        name: query(
            "write/ladybug/create_relationships",
            type=name,
            source=relationship.source,
            target=relationship.target,
            columns=", ".join(["", *typed(relationship.properties)]),
        )
        for name, relationship in RELATIONSHIPS.items()
    }
