"""Cuts a pasted or saved list into rows, whatever its separator, and with a header or none."""

import csv
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from app.services.errors import RequestError
from app.services.models.filters import MAX_LISTED_PEOPLE
from loaders.tables import ROWS_ABOVE_HEADER, column_key

SEPARATORS = "\t;|,"
MAX_LINE_LENGTH = 100_000
_PERSON = (
    r"(authors?|reviewers?|applicants?|researchers?|persons?|people|members?|panel(l?ists?)?|investigators?|pi"
    r"|principal investigator|candidates?|autor(es)?|pesquisador(es)?|avaliador(es)?|proponentes?|revisor(es)?)"
)
# The first that fits a heading gives its column's role.
_ROLES = {
    "id": rf"({_PERSON} )?(ids?|identifiers?|orcids?( ids?)?|(id )?lattes( id)?)",
    "surname": rf"({_PERSON} )?(surname|(last|family) ?name|last|sobrenome|apellidos?)",
    "given": rf"({_PERSON} )?((first|given|fore) ?names?|first|given|primeiro nome)",
    "name": rf"{_PERSON}|({_PERSON} )?(full ?)?names?|nomes?( completo)?|nombres?( completo)?",
}


class Row(NamedTuple):
    text: str
    cells: list[str]
    roles: list[str]  # of each cell, "" for other columns; empty where the list has no header
    separator: str


def lines_of(texts: Sequence[str]) -> list[str]:
    """Each text is one line or many. Lines that hold only separators are a spreadsheet's empty rows."""
    lines = [
        line.strip(" \ufeff\u00a0\u200b")
        for text in texts
        for line in re.split(r"[\r\n]+", text.replace("\0", ""))
        if line.strip(f'{SEPARATORS} "\ufeff\u00a0\u200b')
        and not line.lower().lstrip('\ufeff"').startswith("sep=")
    ]
    if len(lines) > MAX_LISTED_PEOPLE or max(map(len, lines), default=0) > MAX_LINE_LENGTH:
        raise RequestError(
            f"A list may have {MAX_LISTED_PEOPLE:,} lines of {MAX_LINE_LENGTH:,} characters. "
            "Put one person on each line, and divide a longer list."
        )
    return lines


def rows_of(lines: list[str], is_id: Callable[[str], bool]) -> list[Row]:
    """A header and any titles above it are left out. No header can follow a line that holds an id."""
    for number, line in enumerate(lines[:ROWS_ABOVE_HEADER]):
        row = _bare_row(line)
        if any(map(is_id, {line, *row.cells})):
            break
        roles = [_role(cell) for cell in row.cells]
        # One heading alone in the middle of a list is a subtitle, and the people above it must stay.
        if any(roles) and (number <= 3 or sum(map(bool, row.cells)) > 1):
            below = (other for other in lines[number + 1 :] if other != line)
            return [_headed_row(other, roles, row.separator) for other in below]
    return [_bare_row(line) for line in lines]


def _role(heading: str) -> str:
    key = column_key(heading)
    return next((role for role, pattern in _ROLES.items() if re.fullmatch(pattern, key)), "")


def _cells(line: str, separator: str) -> list[str]:
    if '"' not in line:
        return [cell.strip() for cell in line.split(separator)]
    return [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]


def _bare_row(line: str) -> Row:
    unquoted = re.sub(r'"[^"]*"', "", line) if '"' in line else line
    separator = next((one for one in SEPARATORS if one in unquoted), "\t")
    return Row(line, _cells(line, separator), [], separator)


def _headed_row(line: str, roles: list[str], separator: str) -> Row:
    if len(roles) == 1:
        return _bare_row(line)
    cells = _cells(line, separator)
    if "name" in roles and (spare := len(cells) - len(roles)) > 0:
        # "Surname, Given" was typed without quotation marks.
        at = roles.index("name")
        cells[at : at + spare + 1] = [", ".join(filter(None, cells[at : at + spare + 1]))]
    return Row(line, (cells + [""] * len(roles))[: len(roles)], roles, separator)
