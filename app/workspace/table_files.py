"""One version's numbered tables, as Arrow files in the disk cache."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from app.workspace.disk_cache import UNREADABLE, read_table, write_table
from cypher.atomic import discard
from cypher.schema import STORED, Graph


def read_tables(folder: Path) -> Graph | None:
    with suppress(*UNREADABLE):
        return {name: read_table(folder / f"{name}.arrow") for name in STORED}
    return None


def write_tables(folder: Path, tables: Graph) -> None:
    """A full or read-only disk costs time but no answer."""
    try:
        for name, table in tables.items():
            write_table(folder / f"{name}.arrow", table)
    except OSError:
        discard([folder])
