"""Rows of text from delimited files and workbooks, however they were saved."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, islice

from loaders.errors import InputError
from loaders.files.archives import Source, Workbook, read_bytes
from loaders.files.documents import MAX_RECORD_CHARACTERS, Document
from loaders.files.text import words
from loaders.files.workbooks import Sheet, sheets_of
from loaders.records import Rejection
from loaders.report import FileReport

ROWS_ABOVE_HEADER = 30

_SEPARATORS = "\t;,|"
NO_VALUE = frozenset({"", "NA", "N/A", "n/a", "#N/A", "NULL", "null", "-", "NaN", "nan", "None"})
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')

csv.field_size_limit(MAX_RECORD_CHARACTERS)

Row = dict[str, str]
Cells = Iterator[tuple[str, list[str] | Rejection]]


@dataclass
class Table:
    headings: list[str]
    _cells: Cells
    report: FileReport

    @cached_property
    def header(self) -> list[str]:
        return _keys(self.headings)

    def reads(self, columns: Collection[str]) -> None:
        """Note the columns that the reader uses, so that the others are reported."""
        self.report.reads(heading for heading in self.headings if column_key(heading) in columns)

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
                self.report.fields.update(compress(self.headings, [cell not in NO_VALUE for cell in cells]))
                # Reversed, so that the first of two columns with one heading wins.
                pairs = reversed(list(zip(self.header, cells, strict=False)))
                yield place, {column: cell for column, cell in pairs if cell not in NO_VALUE}

    def _repeats_header(self, cells: list[str]) -> bool:
        return all(column_key(cell) == column for cell, column in zip(cells, self.header, strict=False))


def column_key(heading: str) -> str:
    """ "Author(s) ID" is "author s id": case, accents and punctuation do not tell columns apart."""
    return " ".join(words(heading[:200]))


def table_sheets(data: bytes, encoding: str = "") -> list[Sheet]:
    """Every sheet of a workbook, or delimited text as one sheet without a name."""
    source = read_bytes(data, encoding)
    if isinstance(source, Workbook):
        return list(sheets_of(source))
    rows = []
    for place, cells in _delimited(source, max(_SEPARATORS, key=lambda each: _regularity(source.head, each))):
        if isinstance(cells, Rejection):
            raise InputError(f"At {place.removeprefix(', ')}: {cells.reason}")
        rows.append([] if cells and cells[0].lower().startswith("sep=") else cells)
    return [Sheet("", rows)]


def table_rows(data: bytes) -> Iterator[list[str]]:
    """The rows that hold anything, of delimited text or of a workbook's first sheet that is not empty."""
    return filter(None, next((sheet.rows for sheet in table_sheets(data) if any(sheet.rows)), []))


def find_tables(source: Source, is_header: Callable[[list[str]], bool]) -> Iterator[Table]:
    """The tables whose header `is_header` accepts, under any title rows and with any separator."""
    sheets: Iterable[tuple[str, Cells]]
    if isinstance(source, Workbook):
        sheets = ((sheet.name, _placed(source.name, sheet)) for sheet in sheets_of(source) if any(sheet.rows))
    else:
        headers = (
            (number, -len(cells), separator)
            for separator in _SEPARATORS
            for number, cells in enumerate(_first_rows(source.head, separator))
            if is_header(_keys(cells))
        )
        best = min(headers, default=None)
        sheets = [("", _delimited(source, best[2]))] if best else []
    for name, sheet in sheets:
        filled = (row for row in sheet if row[1] != [])
        for _, cells in islice(filled, ROWS_ABOVE_HEADER):
            if isinstance(cells, list) and is_header(_keys(cells)):
                yield Table(cells, filled, source.report)
                break
        else:
            source.report.remarks.append(f"The sheet {name!r} has no header of papers, and was not read.")


def _placed(file: str, sheet: Sheet) -> Cells:
    return ((f"{file}, sheet {sheet.name}, row {number}", row) for number, row in enumerate(sheet.rows, 1))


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
        else:
            yield place, []


def _unquoted(cell: str) -> str:
    quoted = _QUOTED.fullmatch(cell)
    return quoted[1].replace('""', '"') if quoted else cell
