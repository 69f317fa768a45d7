"""Cuts a pasted or saved list into sheets and rows, and takes out the lines that say how to read it.

A list is plain text wherever it travels, so those lines start with "#sheet", "#columns" or "#means".
"""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from app.contracts.errors import RequestError
from app.contracts.filters import MAX_LISTED_PEOPLE

SEPARATORS = "\t;|,"
MAX_LINE_LENGTH = 100_000
_QUOTED_CELL = re.compile(r'(?:^|(?<=[\t;|,]))"(?:[^"]|""){0,5000}+"(?=[\t;|,\r\n]|$)', re.MULTILINE)
_NO_ENTRY = re.compile(r'[\s;|,"]*|[-=_:|\s]{3,}|```\w*|"?(?i:sep)=.*')
_DIRECTION = re.compile(r"#(sheet|columns|means)(?: +(.*))?")


class Row(NamedTuple):
    text: str
    cells: list[str]
    separator: str  # empty where the row is one cell

    @property
    def is_prose(self) -> bool:
        """ "Okafor, Ada" is one column, and "Okafor,Ada" two."""
        return self.separator == "," and not re.search(r'"|,\S', self.text)

    def cut_at(self, separator: str) -> list[str]:
        """The cells under a header with that separator. A row that lacks it is cut its own way."""
        return self.cells if separator == self.separator else _cells(self.text, separator)


@dataclass
class Sheet:
    name: str = ""
    rows: list[Row] = field(default_factory=list)
    columns: str = ""  # the user's choice


class ListText(NamedTuple):
    sheets: list[Sheet]
    meant: dict[str, str]  # an id for each entry's key, or "" for someone who is not loaded


def lines_of(texts: Sequence[str]) -> list[str]:
    """Each text is one line or many. A spreadsheet's empty rows, and rules drawn in text, are left out."""
    whole_cells = (_QUOTED_CELL.sub(lambda cell: on_one_line(cell[0]), text) for text in texts)
    lines = [
        line
        for text in whole_cells
        for padded in re.split(r"[\r\n]+", re.sub("[\0\ufeff\u200b]", "", text).replace("\u00a0", " "))
        if not _NO_ENTRY.fullmatch(line := padded.strip(" "))
    ]
    if len(lines) > MAX_LISTED_PEOPLE or max(map(len, lines), default=0) > MAX_LINE_LENGTH:
        raise RequestError(
            f"A list may have {MAX_LISTED_PEOPLE:,} lines of {MAX_LINE_LENGTH:,} characters. "
            "Put one person on each line, and divide a longer list."
        )
    return lines


def on_one_line(cell: str) -> str:
    """A line break in a cell parts two people, unless a comma or semicolon stands before it."""
    return "; ".join(re.split(r"[\r\n]+", re.sub(r"(?<=[,;])[ \r\n]+", " ", cell)))


def list_text(texts: Sequence[str], columns: str = "") -> ListText:
    """A choice of columns holds for its sheet, or for all where it stands above the first."""
    sheets, meant = [Sheet()], {}
    for line in lines_of(texts):
        direction = _DIRECTION.fullmatch(line.strip())
        kind, value = (direction[1], direction[2] or "") if direction else ("", "")
        if kind == "sheet":
            sheets.append(Sheet(value))
        elif kind == "columns":
            sheets[-1].columns = value
        elif kind == "means" and "=>" in value:
            key, _, author = value.rpartition("=>")
            meant[key.strip()] = author.strip()
        else:
            sheets[-1].rows.append(row_of(line))
    for_all = "" if sheets[0].rows else sheets[0].columns
    for sheet in sheets:
        sheet.columns = columns or sheet.columns or for_all
    return ListText([sheet for sheet in sheets if sheet.rows], meant)


def row_of(line: str) -> Row:
    unquoted = re.sub(r'"[^"]*"|\([^()]*\)', "", line)
    separator = next((one for one in SEPARATORS if one in unquoted), "")
    if separator == ";" and re.search(r",\S", unquoted) and not re.search(r";\S", unquoted):
        separator = ","  # the semicolons part people within a cell
    return Row(line, _cells(line, separator or "\t"), separator)


def _cells(line: str, separator: str) -> list[str]:
    if '"' in line:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    elif "(" in line and separator != "\t":
        cells = re.split(rf"\{separator}(?![^()]{{0,300}}\))", line)
    else:
        cells = line.split(separator)
    return [cell.strip() for cell in cells]
