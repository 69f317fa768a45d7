"""Runs queries on Neo4j through the official driver, and turns its failures into advice."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import urlsplit

import neo4j
from neo4j.exceptions import AuthError, ConfigurationError, DriverError, Neo4jError

from cypher.errors import StoreError
from cypher.queries import query
from cypher.schema import Columns, polars_schema

if TYPE_CHECKING:
    import polars as pl

ROWS_PER_SLICE = 20_000
RETRY_SECONDS = 30
PYTHON_TYPES = {"STRING": str, "INT64": int, "BOOLEAN": bool, "STRING[]": list, "INT64[]": list}
T = TypeVar("T")

# Every failure is reported as a StoreError; the driver's own lines would repeat it as noise.
logging.getLogger("neo4j").setLevel(logging.CRITICAL)


class Neo4jConnection:
    def __init__(self, uri: str, user: str, password: str, database: str | None) -> None:
        self._database = database
        self._user = user
        self._reached = False
        try:
            self.address = urlsplit(uri).netloc.rpartition("@")[2]  # never a password typed into the URI
            self._driver = neo4j.GraphDatabase.driver(
                uri,
                auth=(user, password),
                connection_timeout=5,
                max_transaction_retry_time=RETRY_SECONDS,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        except (ConfigurationError, ValueError):
            raise StoreError(
                "COLLABCAST_NEO4J_URI is not a Neo4j address. Write it as neo4j://host:7687 or bolt://host:7687, "
                "with the user and password in COLLABCAST_NEO4J_USER and COLLABCAST_NEO4J_PASSWORD."
            ) from None

    def read(self, cypher: str, /, **parameters: Any) -> list[dict[str, Any]]:
        return self._read(lambda transaction: [dict(row) for row in transaction.run(cypher, parameters)])

    def write(self, cypher: str, /, **parameters: Any) -> list[dict[str, Any]]:
        """One transaction, tried again if it fails in passing."""
        with self._session() as session:
            return session.execute_write(
                lambda transaction: [dict(row) for row in transaction.run(cypher, parameters)]
            )

    def frame(self, cypher: str, columns: Columns) -> pl.DataFrame:
        """A large result as a table."""
        import polars as pl
        import pyarrow as pa

        empty = pl.DataFrame(schema=polars_schema(columns))
        arrow_types = {field.name: field.type for field in empty.to_arrow().schema}
        sliced = query(
            "write/neo4j/in_columns",
            query=cypher,
            collected=", ".join(f"collect(coalesce({name}, false)) AS {name}" for name in columns),
            first=next(iter(columns)),
            sliced=", ".join(f"{name}[start..start + $rows] AS {name}" for name in columns),
        )

        def column(name: str, values: list[Any]) -> pl.Series:
            # A value of the wrong type, set by hand, reads as unknown until `rebuild` mends it.
            kind = PYTHON_TYPES[columns[name]]
            return pl.Series(
                name, pa.array([v if type(v) is kind else None for v in values], arrow_types[name])
            )

        def gather(transaction: neo4j.ManagedTransaction) -> list[pl.DataFrame]:
            slices = transaction.run(sliced, rows=ROWS_PER_SLICE)
            return [pl.DataFrame([column(name, part[name]) for name in columns]) for part in slices]

        return pl.concat([empty, *self._read(gather, fetch_size=4)], rechunk=True)

    def close(self) -> None:
        self._driver.close()

    def _read(self, work: Callable[[neo4j.ManagedTransaction], T], fetch_size: int = 1000) -> T:
        with self._session(fetch_size) as session:
            return session.execute_read(work)

    @contextmanager
    def _session(self, fetch_size: int = 1000) -> Iterator[neo4j.Session]:
        try:
            if not self._reached:
                # Retries ride out a restart, but a wrong address should fail at once.
                self._driver.verify_connectivity()
                self._reached = True
            with self._driver.session(
                database=self._database,
                fetch_size=fetch_size,
                bookmark_manager=self._driver.execute_query_bookmark_manager,
            ) as session:
                yield session
        except (Neo4jError, DriverError, OSError, ValueError) as error:
            self._reached = False
            raise StoreError(self._advice(error)) from error

    def _advice(self, error: Exception) -> str:
        if isinstance(error, AuthError):
            return (
                f"Neo4j at {self.address} refused the password of user '{self._user}'. "
                "Check COLLABCAST_NEO4J_USER and COLLABCAST_NEO4J_PASSWORD."
            )
        if not isinstance(error, Neo4jError):
            return (
                f"Neo4j cannot be reached at {self.address}. Start it, or check COLLABCAST_NEO4J_URI; "
                "unset that to use the embedded store."
            )
        if error.code == "Neo.ClientError.Database.DatabaseNotFound":
            return f"Neo4j at {self.address} has no database '{self._database}'. Check COLLABCAST_NEO4J_DATABASE."
        return (
            f"Neo4j at {self.address} reported: {error.message} "
            "See its log, and check that it is version 5.26 or later and has memory and disk to spare."
        )
