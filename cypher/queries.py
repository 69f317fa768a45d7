"""Reads the `.cypher` files.

Values always travel as parameters. Cypher cannot take a label or a column as one, so a file marks those
as `<name>`, and they are filled from the schema alone.
"""

import re
from collections.abc import Collection
from functools import cache
from importlib.resources import files

from cypher.schema import NODES, RELATIONSHIPS


@cache
def query(path: str, /, **names: str) -> str:
    text = files("cypher").joinpath(f"{path}.cypher").read_text(encoding="utf-8")
    return re.sub(r"<([a-z]+)>", lambda marker: names[marker[1]], text)


def table_query(table: str, *extra_columns: str, absent: Collection[str] = ()) -> str:
    """The query, the same on both stores, that reads one label or relationship type in the schema's columns."""
    if table in NODES:
        columns = [f"n.{name} AS {name}" for name in NODES[table] if name not in absent]
        return query("read/nodes", label=table, columns=", ".join([*columns, *extra_columns]))
    relationship = RELATIONSHIPS[table]
    columns = [
        "a.id AS source",
        "b.id AS target",
        *(f"r.{name} AS {name}" for name in relationship.properties if name not in absent),
    ]
    return query(
        "read/relationships",
        type=table,
        source=relationship.source,
        target=relationship.target,
        columns=", ".join([*columns, *extra_columns]),
    )
