"""How figures read to people, alike in the terminal and in reports."""

import json
import re

from app.contracts.answers import Cell, Provenance, Table

_PLAIN_NUMBER_COLUMN = re.compile(r"\b(years?|id|from|to)\b", re.IGNORECASE)


def cell_text(cell: Cell, column: str) -> str:
    if cell is None:
        return ""
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, int) and not _PLAIN_NUMBER_COLUMN.search(column):
        return f"{cell:,}"
    if isinstance(cell, float):
        return f"{cell:,.0f}" if abs(cell) >= 1000 else f"{cell:.4g}"
    return str(cell)


def provenance_line(provenance: Provenance, *, with_parameters: bool = False) -> str:
    parts = {
        "data version": provenance.data_version,
        "period": provenance.period,
        "method": provenance.method,
        "parameters": with_parameters and json.dumps(provenance.parameters, ensure_ascii=False),
        "Collabcast": provenance.product_version,
    }
    return " · ".join(f"{name} {value}" for name, value in parts.items() if value)


def numeric_columns(table: Table) -> list[bool]:
    columns = zip(*table.rows[:100], strict=True)
    return [any(type(cell) in (int, float) for cell in cells) for cells in columns]
