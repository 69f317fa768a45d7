"""Tables as CSV and XLSX that a spreadsheet opens with accents intact and nothing run as a formula."""

import csv
import io
import json
import re

from app.services.errors import NotFoundError
from app.services.models.answers import Answer, Cell, Provenance, Table

XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
MAX_SHEET_ROWS = 1_048_575  # Excel's limit, less the header
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")


def provenance_cells(provenance: Provenance) -> dict[str, Cell]:
    return dict(provenance) | {"parameters": json.dumps(provenance.parameters, ensure_ascii=False)}


def table_of(answer: Answer, name: str | None) -> Table:
    tables = answer.tables()
    for table in tables:
        if name in (None, table.name):
            return table
    names = ", ".join(table.name for table in tables) or "none; ask for JSON"
    raise NotFoundError(f"This answer has no such table. Its tables: {names}.")


def as_csv(table: Table, provenance: Provenance) -> bytes:
    """A plain rectangle, with the provenance in the last columns of the first row."""

    def inert(cell: Cell) -> Cell:
        return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell

    about = {f"answer_{name}": value for name, value in provenance_cells(provenance).items()}
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(inert, [*table.columns, *about]))
    last_cells = list(about.values())
    for row in table.rows:
        writer.writerow(map(inert, [*row, *last_cells]))
        last_cells = [None] * len(about)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read UTF-8


def as_xlsx(answer: Answer) -> bytes:
    """A sheet for each table, and one that says where the figures come from."""
    from xlsxwriter import Workbook

    notes = [("note", sentence) for sentence in answer.sentences()]
    about = Table(
        "about", "About", ("field", "value"), [*provenance_cells(answer.provenance).items(), *notes]
    )
    file = io.BytesIO()
    options = {"strings_to_formulas": False, "strings_to_urls": False, "nan_inf_to_errors": True}
    with Workbook(file, options | {"constant_memory": True}) as book:
        bold = book.add_format({"bold": True})
        for table in [*answer.tables(), about]:
            for part, start in enumerate(range(0, len(table.rows) or 1, MAX_SHEET_ROWS), 1):
                sheet = book.add_worksheet(table.name[:28] + (f" {part}" if start else ""))
                # XlsxWriter would still take "{=...}" for an array formula.
                sheet.add_write_handler(str, lambda sheet, *cell: sheet.write_string(*cell))
                sheet.freeze_panes(1, 0)
                for column, cells in enumerate(zip(table.columns, *table.rows[:200], strict=True)):
                    sheet.set_column(column, column, min(60, 2 + max(len(str(cell)) for cell in cells)))
                sheet.write_row(0, 0, table.columns, bold)
                for number, row in enumerate(table.rows[start : start + MAX_SHEET_ROWS], 1):
                    sheet.write_row(number, 0, row)
    return file.getvalue()
