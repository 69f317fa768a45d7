"""Brings a Neo4j database to a wanted graph by writing only what differs.

The difference is taken against what the database really holds. So one procedure serves a first load,
a small addition, a write that was cut off, and the repair of edits made by hand.
"""

from collections.abc import Iterable
from typing import Any

import polars as pl

from cypher.queries import query, table_query
from cypher.schema import NODES, RELATIONSHIPS, STORED, Graph
from cypher.stores.base import Progress
from cypher.stores.neo4j_connection import Neo4jConnection

ROWS_PER_TRANSACTION = 20_000
# The property that lists the ids which a node took over.
INHERITED_IDS = {"Author": "former_ids", "Paper": "source_ids", "Institution": "former_ids"}


def write_difference(connection: Neo4jConnection, graph: Graph, progress: Progress) -> None:
    writer = _Writer(connection, graph, progress)
    gone = {label: writer.put_nodes(label) for label in NODES}
    for name in RELATIONSHIPS:
        writer.put_relationships(name)
    for label, ids in gone.items():
        writer.remove_nodes(label, ids)


def _properties(names: Iterable[str]) -> str:
    return ", ".join(f"{name}: ${name}[i]" for name in names)


class _Writer:
    def __init__(self, connection: Neo4jConnection, graph: Graph, progress: Progress) -> None:
        self.connection = connection
        self.graph = graph
        self.progress = progress
        # Neo4j finds a node by its element id without a look-up in the index.
        self.elements: dict[str, pl.DataFrame] = {}

    def put_nodes(self, label: str) -> pl.DataFrame:
        """Create and update nodes, and return the ids of those no longer wanted."""
        wanted, properties = self.graph[label], _properties(NODES[label])
        retired = self.connection.frame(query("write/neo4j/retired_nodes", label=label), {"id": "STRING"})
        self._send(label, query("write/neo4j/revive_nodes", label=label), retired.join(wanted, "id", "semi"))

        held = self._held(label, "n")
        both = wanted.join(held, "id", suffix="_held")
        differs = pl.any_horizontal(
            pl.col(name).ne_missing(pl.col(f"{name}_held")) for name in NODES[label] if name != "id"
        )
        changed = both.filter(differs).select(wanted.columns)
        self._send(label, query("write/neo4j/update_nodes", label=label, properties=properties), changed)

        new = wanted.join(held, "id", "anti", maintain_order="left")
        created = self._send(
            label, query("write/neo4j/create_nodes", label=label, properties=properties), new
        )
        elements = pl.Series(
            "element", [element for row in created for element in row["elements"]], pl.String
        )
        self.elements[label] = pl.concat([held.select("id", "element"), new.select("id", elements)])
        return held.join(wanted, "id", "anti").select("id")

    def put_relationships(self, name: str) -> None:
        wanted, relationship = self.graph[name], RELATIONSHIPS[name]
        held = self._held(name, "r")
        kept = held.unique(wanted.columns).join(wanted, wanted.columns, "semi", nulls_equal=True)
        unwanted = held.join(kept, "element", "anti").select("element")
        self._send(name, query("write/neo4j/delete_relationships"), unwanted)

        new = wanted.join(held, wanted.columns, "anti", nulls_equal=True).sort("source", "target")
        for end, label in (("source", relationship.source), ("target", relationship.target)):
            known = self.elements[label]
            new = new.with_columns(pl.col(end).replace_strict(known["id"], known["element"]))
        properties = _properties(relationship.properties)
        self._send(name, query("write/neo4j/create_relationships", type=name, properties=properties), new)

    def remove_nodes(self, label: str, gone: pl.DataFrame) -> None:
        if gone.is_empty():
            return
        inherited = pl.col(INHERITED_IDS[label]) if label in INHERITED_IDS else pl.concat_list("id")
        heirs = self.graph[label].select(id=inherited, successor="id").explode("id").unique("id")
        self._send(
            label,
            query("write/neo4j/remove_nodes", label=label),
            gone.join(heirs, "id", "left"),
            own_keys=list(NODES[label]),
            blank={name: None for name in NODES[label] if name != "id"},
        )

    def _held(self, table: str, variable: str) -> pl.DataFrame:
        self.progress(f"Comparing {table} with Neo4j", 0, 0)
        cypher = table_query(table, f"elementId({variable}) AS element")
        return self.connection.frame(cypher, STORED[table] | {"element": "STRING"})

    def _send(self, table: str, cypher: str, rows: pl.DataFrame, **constants: Any) -> list[dict[str, Any]]:
        """Run a query on each batch of rows, whose columns become its list parameters."""
        answers = []
        for start in range(0, len(rows), ROWS_PER_TRANSACTION):
            self.progress(f"Writing {table} to Neo4j", start, len(rows))
            columns = rows.slice(start, ROWS_PER_TRANSACTION).to_dict(as_series=False)
            answers += self.connection.write(cypher, **columns, **constants)
        return answers
