"""Reads the `.cypher` files.

Values always travel as parameters. Cypher cannot take a label or a column as one, so a file marks those
as `<name>`, and they are filled from the schema alone.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files

from cypher.schema import NODES, RELATIONSHIPS, STORED, Columns


@cache
def query(path: str, /, **names: str) -> str:
    text = files("cypher").joinpath(f"{path}.cypher").read_text(encoding="utf-8")
    return re.sub(r"<([a-z]+)>", lambda marker: names[marker[1]], text)


@dataclass(frozen=True)
class TableQuery:
    """A query with many rows, the same on both stores. It can be run for one range of its first node at a time."""

    cypher: str
    node: str
    label: str
    columns: Columns

    def unmarked(self) -> "TableQuery":
        """For a graph in which Collabcast's own nodes and relationships are not marked `loaded`."""
        return replace(self, cypher=re.sub(r"\b[nr]\.loaded\b", "true", self.cypher))


ENDS: Columns = {"source": "STRING", "target": "STRING"}
# Each layer's query, with the labels of its source and its target.
LAYERS = {
    "authorship": ("Paper", "Author"),
    "citation": ("Paper", "Paper"),
    "keyword": ("Paper", "Keyword"),
    "affiliation": ("Author", "Institution"),
}


def layer_query(layer: str) -> TableQuery:
    """Takes `first_year`, `last_year` and `max_team_size`."""
    cypher = query(f"layers/{layer}")
    if layer == "affiliation":
        return TableQuery(
            cypher, "a", "Author", ENDS | {"year": "INT64", "city": "STRING", "country": "STRING"}
        )
    return TableQuery(cypher, "p", "Paper", ENDS)


def table_query(table: str, absent: Collection[str] = ()) -> TableQuery:
    """Reads one label or relationship type in the schema's columns."""
    columns = {name: kind for name, kind in STORED[table].items() if name not in absent}
    if table in NODES:
        returned = ", ".join(f"n.{name} AS {name}" for name in columns)
        return TableQuery(query("read/nodes", label=table, columns=returned), "n", table, columns)
    ends = {"source": "n.id", "target": "other.id"}
    returned = ", ".join(f"{ends.get(name, f'r.{name}')} AS {name}" for name in columns)
    cypher = relationship_query("read/relationships", table, columns=returned)
    return TableQuery(cypher, "n", RELATIONSHIPS[table].source, columns)


def relationship_query(path: str, name: str, **names: str) -> str:
    ends = RELATIONSHIPS[name]
    return query(path, type=name, source=ends.source, target=ends.target, **names)
