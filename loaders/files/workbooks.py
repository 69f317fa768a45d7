"""The sheets of a workbook as rows of text: .xlsx, .xls, .xlsb and .ods."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from loaders.errors import InputError
from loaders.files.archives import Workbook

MAX_CELLS = 20_000_000  # between a sheet's first cell and its last


@dataclass
class Sheet:
    name: str
    rows: list[list[str]]  # from row 1 and column A; a blank row is empty
    hidden: bool = False


def sheets_of(workbook: Workbook) -> Iterator[Sheet]:
    """Cells that are merged downwards each hold the text."""
    workbook.file.seek(0)
    data = workbook.file.read()
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        has_merges = b"opendocument" not in data[:200]
        for about in book.sheets_metadata:
            if about.typ != SheetTypeEnum.WorkSheet:
                continue
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=has_merges)
            if (sheet.total_height + 1) * (sheet.total_width + 1) > MAX_CELLS:
                raise _too_large()
            rows = [[_text(value) for value in row] for row in sheet.to_python(skip_empty_area=False)]
            for (top, column), (bottom, _) in sheet.merged_cell_ranges if has_merges else ():
                for row in rows[top + 1 : bottom + 1] if rows and column < len(rows[0]) else ():
                    row[column] = rows[top][column]
            hidden = about.visible != SheetVisibleEnum.Visible
            yield Sheet(about.name, [row if any(row) else [] for row in rows], hidden)
    except PasswordError as error:
        raise InputError("The workbook has a password. Save a copy without one.") from error
    except CalamineError as error:
        if "limit exceeded" in str(error):
            raise _too_large() from error
        raise InputError(
            "The workbook is damaged, or is another kind of Office file. Save it again as .xlsx or CSV."
        ) from error


def _too_large() -> InputError:
    return InputError(
        f"A sheet spans more than the limit of {MAX_CELLS:,} cells. Clear any stray far cell, or save it as CSV."
    )


def _text(value: object) -> str:
    if isinstance(value, date):
        return (value.date() if isinstance(value, datetime) else value).isoformat()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).strip()
