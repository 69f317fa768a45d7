"""Runs queries on Neo4j through the official driver, and turns its failures into advice."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import accumulate, groupby
from operator import itemgetter
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

import neo4j
from neo4j.exceptions import AuthError, ConfigurationError, DriverError, Neo4jError

from cypher.errors import StoreError
from cypher.queries import TableQuery, query
from cypher.schema import polars_schema

if TYPE_CHECKING:
    import polars as pl

NODES_PER_PAGE = 10_000
RELATIONSHIPS_PER_PAGE = 100_000
RETRY_SECONDS = 30
PYTHON_TYPES = {"STRING": str, "INT64": int, "BOOLEAN": bool, "STRING[]": list, "INT64[]": list}

# Every failure is reported as a StoreError; the driver's own lines would repeat it as noise.
logging.getLogger("neo4j").setLevel(logging.CRITICAL)


class Neo4jConnection:
    def __init__(self, uri: str, user: str, password: str, database: str | None) -> None:
        self._database = database
        self._user = user
        self._reached = False
        try:
            self.address = urlsplit(uri).netloc.rpartition("@")[2]  # never a password typed into the URI
            self._connect = partial(
                neo4j.GraphDatabase.driver,
                uri,
                auth=(user, password),
                connection_timeout=5,
                max_transaction_retry_time=RETRY_SECONDS,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
            self._driver: neo4j.Driver | None = self._connect()
        except (ConfigurationError, ValueError):
            raise StoreError(
                "COLLABCAST_NEO4J_URI is not a Neo4j address. Write it as neo4j://host:7687 or bolt://host:7687, "
                "with the user and password in COLLABCAST_NEO4J_USER and COLLABCAST_NEO4J_PASSWORD."
            ) from None

    def read(self, cypher: str, /, **parameters: Any) -> list[dict[str, Any]]:
        with self._session() as session:
            return session.execute_read(_rows, cypher, parameters)

    def write(self, cypher: str, /, **parameters: Any) -> list[dict[str, Any]]:
        """One transaction, tried again if it fails in passing."""
        with self._session() as session:
            return session.execute_write(_rows, cypher, parameters)

    def frame(self, table: TableQuery, /, **parameters: Any) -> pl.DataFrame:
        """A large result, read in pages so that Neo4j's heap never holds more than one."""
        import polars as pl
        import pyarrow as pa

        empty = pl.DataFrame(schema=polars_schema(table.columns))
        arrow_types = {field.name: field.type for field in empty.to_arrow().schema}
        collected = ", ".join(f"collect(coalesce({name}, false)) AS {name}" for name in table.columns)
        cypher = query(
            "read/neo4j/page", node=table.node, label=table.label, query=table.cypher, collected=collected
        )

        def column(name: str, values: list[Any]) -> pl.Series:
            # A value of the wrong type, set by hand, reads as unknown until `rebuild` mends it.
            kind = PYTHON_TYPES[table.columns[name]]
            return pl.Series(
                name, pa.array([v if type(v) is kind else None for v in values], arrow_types[name])
            )

        pages = [empty]
        for first, last in self._pages(table.label):
            [page] = self.read(cypher, first_id=first, last_id=last, **parameters)
            pages.append(pl.DataFrame([column(name, values) for name, values in page.items()]))
        return pl.concat(pages, rechunk=True)

    def close(self) -> None:
        if self._driver:
            self._driver.close()
        self._driver = None

    def _pages(self, label: str) -> Iterator[tuple[str, str]]:
        """The first and last id of each page. Neo4j orders them, since it also compares them."""
        cypher, after = query("read/neo4j/next_nodes", label=label), ""
        while ids := (nodes := self.read(cypher, after=after, count=NODES_PER_PAGE)[0])["ids"]:
            pages = (total // RELATIONSHIPS_PER_PAGE for total in accumulate(nodes["degrees"]))
            for _, members in groupby(zip(pages, ids, strict=True), itemgetter(0)):
                page = list(members)
                yield page[0][1], page[-1][1]
            after = ids[-1]

    @contextmanager
    def _session(self) -> Iterator[neo4j.Session]:
        try:
            self._driver = self._driver or self._connect()  # a snapshot may outlive its workspace
            if not self._reached:
                # Retries ride out a restart, but a wrong address should fail at once.
                self._driver.verify_connectivity()
                self._reached = True
            with self._driver.session(
                database=self._database,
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


def _rows(
    transaction: neo4j.ManagedTransaction, cypher: str, parameters: dict[str, Any]
) -> list[dict[str, Any]]:
    return [dict(row) for row in transaction.run(cypher, parameters)]
