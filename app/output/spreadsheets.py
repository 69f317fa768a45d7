"""Tables as CSV and XLSX that a spreadsheet opens with accents intact and nothing run as a formula."""

import csv
import io
import json
import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator, Sequence

from app.contracts.answers import Answer, Cell, Provenance, Table
from app.contracts.errors import NotFoundError

XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
ROWS_PER_PART = 10_000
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


def csv_parts(table: Table, provenance: Provenance) -> Iterator[bytes]:
    """A plain rectangle, with the provenance in the last columns of the first row."""
    about = {f"answer_{name}": value for name, value in provenance_cells(provenance).items()}
    blanks = (None,) * len(about)
    yield BOM_UTF8 + _csv_lines([(*table.columns, *about)])  # Excel needs the mark to read UTF-8
    yield _csv_lines((*row, *about.values()) for row in table.rows[:1])
    for start in range(1, len(table.rows), ROWS_PER_PART):
        yield _csv_lines((*row, *blanks) for row in table.rows[start : start + ROWS_PER_PART])


def _csv_lines(rows: Iterable[Sequence[Cell]]) -> bytes:
    text, is_formula = io.StringIO(), _FORMULA.match
    csv.writer(text).writerows(
        [f"'{cell}" if isinstance(cell, str) and is_formula(cell) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode()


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
