"""Brings a Neo4j database to a wanted graph by writing only what differs.

One procedure serves a first load, a small addition, a write that was cut off, and the repair of edits made by
hand. All that it writes is marked `loaded`, and it changes nothing that lacks the mark.
"""

from collections.abc import Callable, Iterable
from typing import Any

import polars as pl

from cypher.queries import ENDS, query, relationship_query, table_query
from cypher.schema import NODES, RELATIONSHIPS, STORED, Graph
from cypher.stores.base import Progress
from cypher.stores.neo4j_connection import Neo4jConnection

ROWS_PER_TRANSACTION = 20_000
NODES_PER_TRANSACTION = 5_000  # a paper carries its abstract and references
# The property that lists the ids which a node took over.
INHERITED_IDS = {"Author": "former_ids", "Paper": "source_ids", "Institution": "former_ids"}
ADDED_BY_ANALYSTS = ("CITES", "SUPERVISED")


def _properties(names: Iterable[str]) -> str:
    return ", ".join(["loaded: true", *(f"{name}: ${name}[i]" for name in names if name != "id")])


class DifferenceWriter:
    def __init__(self, connection: Neo4jConnection, graph: Graph, progress: Progress) -> None:
        self._connection = connection
        self._graph = graph
        self._progress = progress

    def write(self, held_table: Callable[[str], pl.DataFrame], *, erasing: bool) -> None:
        def held(name: str) -> pl.DataFrame:
            self._progress(f"Comparing {name} with Neo4j", 0, 0)
            return held_table(name)

        gone = {label: self._put_nodes(label, held(label)) for label in NODES}
        for name in RELATIONSHIPS:
            self._put_relationships(name, held(name))
        for label, ids in gone.items():
            self._remove_nodes(label, ids, erasing=erasing and label == "Author")

    def mark_own(self) -> None:
        """Mark a graph of format 1. A link of a kind that analysts add is theirs, if only its ends are wanted."""
        for label in NODES:
            self._send(label, query("write/neo4j/mark_nodes", label=label), self._keys(label, ["id"]))
        for name, relationship in RELATIONSHIPS.items():
            own = self._keys(name, ENDS).unique()
            if name in ADDED_BY_ANALYSTS:
                staying = pl.col(*ENDS).is_in(self._graph[relationship.source]["id"].implode())
                theirs = own.filter(pl.all_horizontal(staying)).join(self._graph[name], [*ENDS], "anti")
                own = own.join(theirs, [*ENDS], "anti")
            self._send(name, relationship_query("write/neo4j/mark_relationships", name), own)

    def _keys(self, name: str, columns: Iterable[str]) -> pl.DataFrame:
        return self._connection.frame(table_query(name, STORED[name].keys() - columns).unmarked())

    def _put_nodes(self, label: str, held: pl.DataFrame) -> pl.DataFrame:
        """Create and update nodes, and return the ids of those no longer wanted."""
        wanted = self._graph[label]
        if held is wanted:
            return held.select("id").clear()
        [retired] = self._connection.read(query("write/neo4j/retired_nodes", label=label))
        returning = wanted.select("id").filter(pl.col("id").is_in(retired["ids"]))
        self._send(label, query("write/neo4j/revive_nodes", label=label), returning)

        both = wanted.join(held, "id", "left", suffix="_held", coalesce=False, maintain_order="left")
        differs = pl.any_horizontal(pl.col(name).ne_missing(pl.col(f"{name}_held")) for name in NODES[label])
        put = query("write/neo4j/put_nodes", label=label, properties=_properties(NODES[label]))
        self._send(label, put, both.filter(differs).select(wanted.columns))
        return held.join(wanted, "id", "anti").select("id")

    def _put_relationships(self, name: str, held: pl.DataFrame) -> None:
        """They are found by the ids of their ends: Neo4j's own ids may be reused between transactions."""
        wanted, properties, ends = self._graph[name], list(RELATIONSHIPS[name].properties), [*ENDS]
        if held is wanted:
            return
        kept = held.unique(keep="none").join(wanted, wanted.columns, "semi", nulls_equal=True)
        pairs = held.join(kept, wanted.columns, "anti", nulls_equal=True).select(ends).unique()
        beside = kept.join(pairs, ends, "semi").group_by(ends).agg(keep=pl.struct(wanted.columns))
        pairs = pairs.join(beside, ends, "left").with_columns(pl.col("keep").fill_null([]))
        self._send(name, relationship_query("write/neo4j/delete_relationships", name), pairs, keys=properties)

        new = wanted.join(kept, wanted.columns, "anti", nulls_equal=True).sort(ends)
        create = relationship_query(
            "write/neo4j/create_relationships", name, properties=_properties(properties)
        )
        self._send(name, create, new)

    def _remove_nodes(self, label: str, gone: pl.DataFrame, *, erasing: bool) -> None:
        if gone.is_empty():
            return
        inherited = pl.col(INHERITED_IDS[label]) if label in INHERITED_IDS else pl.concat_list("id")
        heirs = self._graph[label].select(id=inherited, successor="id").explode("id").unique("id")
        gone = gone.join(heirs, "id", "left")
        if erasing:
            self._send(label, query("write/neo4j/erase_authors"), gone.filter(pl.col("successor").is_null()))
        own_keys = [*NODES[label], "loaded"]
        blank = {name: None for name in own_keys if name != "id"}
        self._send(
            label, query("write/neo4j/remove_nodes", label=label), gone, own_keys=own_keys, blank=blank
        )

    def _send(self, table: str, cypher: str, rows: pl.DataFrame, **constants: Any) -> None:
        """Run a query on each batch of rows, whose columns become its list parameters."""
        size = NODES_PER_TRANSACTION if table in NODES else ROWS_PER_TRANSACTION
        for start in range(0, len(rows), size):
            self._progress(f"Writing {table} to Neo4j", start, len(rows))
            self._connection.write(cypher, **rows.slice(start, size).to_dict(as_series=False), **constants)
