"""Cuts a pasted or saved list into rows, whatever its separator, and with a header or none."""

import csv
import re
from collections.abc import Callable, Container, Sequence
from itertools import takewhile, zip_longest
from typing import NamedTuple

from app.contracts.errors import RequestError
from app.contracts.filters import MAX_LISTED_PEOPLE
from loaders.files.tables import ROWS_ABOVE_HEADER, column_key

SEPARATORS = "\t;|,"
TITLE_LINES = 3
MAX_LINE_LENGTH = 100_000
_QUOTED_CELL = re.compile(r'(?:^|(?<=[\t;|,]))"(?:[^"]|""){0,500}+"(?=[\t;|,\r\n]|$)', re.MULTILINE)
_NO_ENTRY = re.compile(r'[\s;|,"]*|[-=_:|\s]{3,}|```\w*|"?(?i:sep)=.*')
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
    """Each text is one line or many. A spreadsheet's empty rows, and rules drawn in text, are left out."""
    whole_cells = (_QUOTED_CELL.sub(lambda cell: re.sub(r"[\r\n]+", " ", cell[0]), text) for text in texts)
    lines = [
        line
        for text in whole_cells
        for padded in re.split(r"[\r\n]+", text.replace("\0", ""))
        if not _NO_ENTRY.fullmatch(line := padded.strip(" \ufeff\u00a0\u200b"))
    ]
    if len(lines) > MAX_LISTED_PEOPLE or max(map(len, lines), default=0) > MAX_LINE_LENGTH:
        raise RequestError(
            f"A list may have {MAX_LISTED_PEOPLE:,} lines of {MAX_LINE_LENGTH:,} characters. "
            "Put one person on each line, and divide a longer list."
        )
    return lines


def rows_of(lines: list[str], known: Callable[[set[str]], Container[str]]) -> list[Row]:
    """A header and any titles above it are left out. `known` gives the texts that name a loaded person."""
    top = [_bare_row(line) for line in lines[:ROWS_ABOVE_HEADER]]
    people = known({text for row in top for text in (row.text, *row.cells)})
    leading = takewhile(lambda row: not any(text in people for text in (row.text, *row.cells)), top)
    roles = [[_role(cell) for cell in row.cells] for row in top] + [[]]
    headers = [
        (sum(map(bool, roles[number])), number)
        for number, _ in enumerate(leading)
        if _is_header(number, roles[number], roles[number + 1])
    ]
    if not headers:
        return [_bare_row(line) for line in lines]
    _, at = max(headers)
    return [_headed_row(line, roles[at], top[at].separator) for line in lines[at + 1 :] if line != lines[at]]


def _is_header(number: int, roles: list[str], roles_below: list[str]) -> bool:
    """Not a subtitle in the middle of a list, nor a row with a column that says "PI" or "Reviewer"."""
    if len(roles) == 1:
        return bool(roles[0]) and number <= TITLE_LINES
    return any(role and not below for role, below in zip_longest(roles, roles_below))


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
