"""Rows of text from delimited files and workbooks, however they were saved."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from typing import IO

from loaders.errors import InputError
from loaders.files.archives import Source, Workbook, read_bytes
from loaders.files.documents import MAX_RECORD_CHARACTERS, Document
from loaders.files.text import words
from loaders.records import Rejection

ROWS_ABOVE_HEADER = 30

_SEPARATORS = "\t;,|"
_NO_VALUE = frozenset({"", "NA", "N/A", "n/a", "#N/A", "NULL", "NaN", "nan", "None"})
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')

csv.field_size_limit(MAX_RECORD_CHARACTERS)

Row = dict[str, str]
Cells = Iterator[tuple[str, list[str] | Rejection]]


@dataclass
class Table:
    header: list[str]  # the `column_key` of each heading
    _cells: Cells

    def rows(self, realign: Callable[[list[str]], list[str]] = list) -> Iterator[tuple[str, Row] | Rejection]:
        """Each row's place and its filled cells by column. `realign` mends a source's known misalignment."""
        for place, given in self._cells:
            if isinstance(given, Rejection):
                yield given
            elif any((cells := realign(given))[len(self.header) :]):
                reason = (
                    "The row has more cells than the header. Put quotes round cells that hold the separator."
                )
                yield Rejection(place, reason)
            elif not self._repeats_header(cells):
                # Reversed, so that the first of two columns with one heading wins.
                pairs = reversed(list(zip(self.header, cells, strict=False)))
                yield place, {column: cell for column, cell in pairs if cell not in _NO_VALUE}

    def _repeats_header(self, cells: list[str]) -> bool:
        return all(column_key(cell) == column for cell, column in zip(cells, self.header, strict=False))


def column_key(heading: str) -> str:
    """ "Author(s) ID" is "author s id": case, accents and punctuation do not tell columns apart."""
    return " ".join(words(heading[:200]))


def table_rows(data: bytes) -> Iterator[list[str]]:
    """The rows that hold anything, of delimited text or of a workbook's first sheet that is not empty."""
    source = read_bytes(data)
    if isinstance(source, Workbook):
        sheets = _sheets(source.name, source.file)
    else:
        sheets = iter([_delimited(source, max(_SEPARATORS, key=lambda each: _regularity(source.head, each)))])
    for sheet in sheets:
        filled = False
        for place, cells in sheet:
            if isinstance(cells, Rejection):
                raise InputError(f"At {place.removeprefix(', ')}: {cells.reason}")
            if not cells[0].lower().startswith("sep="):
                filled = True
                yield cells
        if filled:
            return


def find_tables(source: Source, is_header: Callable[[list[str]], bool]) -> Iterator[Table]:
    """The tables whose header `is_header` accepts, under any title rows and with any separator."""
    if isinstance(source, Workbook):
        sheets = _sheets(source.name, source.file)
    else:
        headers = (
            (number, -len(cells), separator)
            for separator in _SEPARATORS
            for number, cells in enumerate(_first_rows(source.head, separator))
            if is_header(_keys(cells))
        )
        best = min(headers, default=None)
        sheets = iter([_delimited(source, best[2])] if best else [])
    for sheet in sheets:
        for _, cells in islice(sheet, ROWS_ABOVE_HEADER):
            if isinstance(cells, list) and is_header(header := _keys(cells)):
                yield Table(header, sheet)
                break


def _keys(cells: list[str]) -> list[str]:
    return [column_key(cell) for cell in cells]


def _first_rows(head: str, separator: str) -> list[list[str]]:
    rows = csv.reader(io.StringIO(head), delimiter=separator, skipinitialspace=True)
    return list(islice(filter(any, rows), ROWS_ABOVE_HEADER))


def _regularity(head: str, separator: str) -> tuple[int, int]:
    """How many rows the separator cuts into the same number of cells, and that number."""
    widths = Counter(len(row) for row in _first_rows(head, separator) if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def _delimited(document: Document, separator: str) -> Cells:
    unfinished = False

    def lines() -> Iterator[str]:
        nonlocal unfinished
        pieces = document.split("\n")
        line = next(pieces)
        for following in pieces:
            yield line + "\n"
            line = following
        unfinished = True
        yield line

    # Web of Science writes quotation marks as they are, where other programs use them to wrap a cell.
    literal = separator == "\t" and document.head.startswith("PT\t")
    reader = csv.reader(
        lines(), delimiter=separator, quotechar=None if literal else '"', skipinitialspace=True, strict=True
    )
    width = 0
    while True:
        place = f"{document.name}, line {reader.line_num + 1}"
        try:
            cells = [cell.strip() for cell in next(reader)]
        except StopIteration:
            return
        except csv.Error:
            reason = "A quotation mark is out of place, or the file is cut short. Mend it or export it again."
            yield place, Rejection(place, reason)
            continue
        if literal:
            cells = [_unquoted(cell) if cell.startswith('"') else cell for cell in cells]
        if any(cells) and unfinished and len(cells) < width:
            yield place, Rejection(place, "The file ends in the middle of this row. Export it again.")
        elif any(cells):
            width = min(width, len(cells)) if width > 2 else len(cells)
            yield place, cells


def _unquoted(cell: str) -> str:
    quoted = _QUOTED.fullmatch(cell)
    return quoted[1].replace('""', '"') if quoted else cell


def _sheets(name: str, file: IO[bytes]) -> Iterator[Cells]:
    import openpyxl

    def rows(sheet: "openpyxl.worksheet._read_only.ReadOnlyWorksheet") -> Cells:
        sheet.reset_dimensions()  # some programs record the wrong ones
        try:
            for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
                if any(cells := [_cell_text(value) for value in values]):
                    yield f"{name}, sheet {sheet.title}, row {number}", cells
        except Exception as error:  # openpyxl passes on whatever its parsers raise
            raise _damaged_workbook() from error

    try:
        with warnings.catch_warnings(action="ignore"):
            workbook = openpyxl.load_workbook(file, read_only=True, data_only=True)
    except Exception as error:
        raise _damaged_workbook() from error
    return map(rows, workbook.worksheets)


def _damaged_workbook() -> InputError:
    return InputError("The workbook is damaged. Open it in a spreadsheet program and save it again.")


def _cell_text(value: object) -> str:
    if isinstance(value, datetime):
        return value.date().isoformat()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value).strip()
