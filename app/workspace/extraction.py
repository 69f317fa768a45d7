"""Pulls one data version out of the store through Cypher, numbers its nodes, and keeps it as Arrow files."""

from pathlib import Path

import polars as pl

from app.core.progress import Progress
from app.workspace.disk_cache import write_table
from app.workspace.snapshot import LAST_TABLE
from cypher.schema import NODES, RELATIONSHIPS, TABLES, Graph
from cypher.stores.base import GraphState, Store


def extract(store: Store, state: GraphState, folder: Path, progress: Progress) -> bool:
    """False, with nothing kept, if the store changed meanwhile."""
    graph: Graph = {}
    for done, name in enumerate(TABLES):
        progress("Reading the graph", done, len(TABLES))
        table = store.table(name)
        graph[name] = table.sort("id") if name in NODES else _numbered(table, name, graph)
    if store.state() != state:
        return False
    for name in sorted(graph, key=lambda name: name == LAST_TABLE):
        write_table(folder / f"{name}.arrow", graph[name])
    return True


def _numbered(table: pl.DataFrame, name: str, graph: Graph) -> pl.DataFrame:
    """Replace the ids at a relationship's ends by row numbers, and sort: both stores then give the same table."""
    relationship = RELATIONSHIPS[name]
    columns = table.columns
    for end, label in (("source", relationship.source), ("target", relationship.target)):
        numbers = graph[label].select(pl.col("id").alias(end), number=pl.int_range(pl.len(), dtype=pl.Int32))
        table = table.join(numbers, end).drop(end).rename({"number": end})
    return table.select(columns).unique().sort(columns)
