"""The embedded store: a new Ladybug file for each write, switched to atomically and only ever opened read-only."""

from __future__ import annotations

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, Any, cast

import ladybug

from cypher.atomic import discard
from cypher.errors import StoreError
from cypher.queries import ENDS, TableQuery, query, relationship_query, table_query
from cypher.schema import NODES, RELATIONSHIPS, STORED, Columns, Graph, in_schema, polars_schema
from cypher.stores.base import GraphState, Progress, Store
from cypher.stores.ladybug_files import GraphFiles

if TYPE_CHECKING:
    import polars as pl

# Ladybug maps its whole buffer pool and its largest file at once: by default, 80% of the memory and 8 TB.
# So both are sized to the graph.
LEAST_BYTES = 1 << 28
MOST_POOL_BYTES = 3 << 30
MOST_THREADS = 2  # each takes buffers of its own from the pool
STATE_COLUMNS: Columns = {
    "id": "STRING",
    "ledger": "STRING",
    "stamp": "STRING",
    "data_version": "STRING",
    "revision": "STRING",
    "complete": "BOOLEAN",
    "totals": "STRING",
    "format": "INT64",
    "records": "STRING",
    "erasures": "INT64",
}


class LadybugStore(Store):
    name = "embedded"

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files = GraphFiles(folder)
        self._open: tuple[Path, ladybug.Database] | None = None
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

    def frame(self, table: TableQuery, **parameters: Any) -> pl.DataFrame:
        import polars as pl

        with self._result(table.unmarked().cypher, parameters) as result:
            return pl.DataFrame(result.get_as_arrow(100_000)).cast(polars_schema(table.columns))

    def table(self, name: str) -> pl.DataFrame:
        held = {row["name"] for row in self.rows(query("read/ladybug/columns", table=name))}
        absent = STORED[name].keys() - held - ENDS.keys()
        return in_schema(name, self.frame(table_query(name, absent)))

    def check_writable(self, ledger: str) -> None:
        """The files lie in the ledger's own data folder."""

    def write(self, graph: Graph, state: GraphState, progress: Progress, held: Graph | None = None) -> None:
        import polars as pl

        self._folder.mkdir(parents=True, exist_ok=True)
        path = self._folder / f"{state.revision}.lbug"
        tables = graph | {"Collabcast": pl.DataFrame([{"id": "state", **asdict(state)}])}
        size = sum(int(table.estimated_size()) for table in graph.values())
        unchanged = _unchanged(graph, held or {})
        definitions = {name: text for name, text in _definitions().items() if name not in unchanged}
        try:
            if unchanged:
                shutil.copyfile(self._files.current(), path)
            with (
                _database(path, size, read_only=False) as database,
                ladybug.Connection(database) as connection,
            ):
                for name in reversed(definitions) if unchanged else ():
                    connection.execute(query("write/ladybug/drop", table=name))
                for done, (name, definition) in enumerate(definitions.items()):
                    progress("Writing the graph", done, len(definitions))
                    connection.execute(definition)
                    if len(tables[name]):
                        connection.execute(
                            query("write/ladybug/copy", table=name), {"rows": tables[name].to_arrow()}
                        )
                connection.execute("CHECKPOINT")
            self._files.switch_to(path)
        except RuntimeError as error:
            raise StoreError(
                f"The graph could not be written to {self._folder}: {error}. "
                "Free some disk space or memory; the next command finishes the write."
            ) from error
        finally:
            self.close()
            discard(self._files.unused())

    def close(self) -> None:
        with self._lock:
            if self._open:
                self._open[1].close()
            self._open = None

    def _current(self) -> ladybug.Database:
        path = self._files.current()
        if not self._open or self._open[0] != path:
            self.close()
            self._open = path, _database(path, path.stat().st_size, read_only=True)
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


def _database(path: Path, graph_bytes: int, *, read_only: bool) -> ladybug.Database:
    return ladybug.Database(
        path,
        read_only=read_only,
        buffer_pool_size=min(LEAST_BYTES + 24 * graph_bytes, MOST_POOL_BYTES),
        max_db_size=1 << (max(LEAST_BYTES, 8 * graph_bytes) - 1).bit_length(),  # must be a power of two
        max_num_threads=MOST_THREADS,
    )


def _unchanged(graph: Graph, held: Graph) -> set[str]:
    """The tables that a copy of the last file can keep: those that a merge or a hide passed on untouched.

    A dropped table's bytes may stay in the file, so whatever removes data must build every table anew.
    """
    same = {name for name in held if held[name] is graph[name]}
    return same - {name for name, ends in RELATIONSHIPS.items() if not {ends.source, ends.target} <= same}


def _definitions() -> dict[str, str]:
    def typed(columns: Columns) -> list[str]:
        return [f"{name} {kind}" for name, kind in columns.items()]

    return {
        label: query("write/ladybug/create_nodes", label=label, columns=", ".join(typed(columns)))
        for label, columns in (NODES | {"Collabcast": STATE_COLUMNS}).items()
    } | {
        name: relationship_query(
            "write/ladybug/create_relationships",
            name,
            columns=", ".join(["", *typed(relationship.properties)]),
        )
        for name, relationship in RELATIONSHIPS.items()
    }
