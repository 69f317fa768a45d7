"""Finds a sheet's headers, and what each column under one holds."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import cast, get_args

from app.contracts.errors import RequestError
from app.contracts.lists import Role
from app.directory.list_cells import people_in
from app.directory.list_headings import Heading, Meaning, heading_of
from app.directory.list_matching import Knowledge
from app.directory.list_pieces import is_empty, is_like_a_name
from app.directory.list_rows import Row, Sheet
from app.directory.name_fit import Fit
from loaders.countries import country_code
from loaders.files.tables import ROWS_ABOVE_HEADER, column_key
from loaders.files.text import fold, words
from loaders.identifiers import clean_orcid
from loaders.identity.likeness import is_known_given_name

ROWS_COMPARED = 5
CELLS_SAMPLED = 500
NAMING: tuple[Meaning, ...] = ("person", "name", "surname", "given")
OF_PEOPLE: tuple[Meaning, ...] = (*NAMING, "id")


@dataclass
class Table:
    """The rows under one header, or those that have none."""

    headings: list[str] = field(default_factory=list)
    separator: str = ""
    rows: list[Row] = field(default_factory=list)
    meanings: list[Meaning] = field(default_factory=list)

    def cells(self, row: Row) -> list[str]:
        if not self.headings:
            return [row.text] if row.is_prose else row.cells
        cells = row.cut_at(self.separator)
        while len(cells) > len(self.headings) and not cells[-1]:
            cells = cells[:-1]
        return cells + [""] * (len(self.headings) - len(cells))

    def is_foreign(self, row: Row) -> bool:
        """A line that was added below a table, without regard to its columns."""
        is_cut_otherwise = bool(self.headings) and row.separator != self.separator
        return is_cut_otherwise and (row.separator == "\t" or self.cells(row)[0] == row.text)

    def column(self, number: int) -> list[str]:
        cells = (self.cells(row)[number : number + 1] for row in self.rows if not self.is_foreign(row))
        return [cell[0] for cell in cells if cell and not is_empty(cell[0])]

    def role(self, number: int) -> Role:
        meaning = self.meanings[number]
        return "person" if meaning == "name" else meaning


def tables_of(sheet: Sheet, known: Knowledge) -> list[Table]:
    tables = [Table()]
    for number, row in enumerate(sheet.rows):
        below = sheet.rows[number + 1 : number + 1 + ROWS_COMPARED]
        if row.cells == tables[-1].headings or _is_header(row, below, known, tables[-1]):
            tables.append(Table(row.cells, row.separator))
        else:
            tables[-1].rows.append(row)
    return [table for table in tables if table.rows]


def _is_header(row: Row, below: list[Row], known: Knowledge, above: Table) -> bool:
    """A row that names someone is never a header, whatever else it holds."""
    filled = [cell for cell in row.cells if not is_empty(cell)]
    certain = sum(heading_of(cell).is_certain for cell in filled)
    is_on_top = not above.headings and len(above.rows) < ROWS_ABOVE_HEADER
    is_on_top = is_on_top and all(len(set(filter(None, one.cells))) < len(filled) for one in above.rows)
    if len(filled) < 2 or not (certain * 2 > len(filled) or is_on_top):
        return False
    if row.is_prose and certain * 2 <= len(filled) and not heading_of(filled[0]).is_certain:
        return False
    people = people_in(row.cells, known).people
    floor = Fit.CLOSE if certain == len(filled) else Fit.WEAK if certain else Fit.MISPRINT
    if "@" in row.text or any(one.id or known.fit(one.name) >= floor for one in people):
        return False
    columns = zip_longest(row.cells, *(one.cut_at(row.separator) for one in below), fillvalue="")
    # A column that goes on as it starts, as one of roles does, has no heading.
    tops = [
        (top, heading_of(top), list(filter(None, cells)))
        for top, *cells in columns
        if top in filled and not _is_certain(next(filter(None, cells), ""))
    ]
    if certain == len(filled):
        return any(not re.search(r"\d", top) or heading.meaning in OF_PEOPLE for top, heading, _ in tops)
    # Someone who is not loaded: a name that says nothing of columns, above other names or after a role.
    unheaded = [
        (top, cells) for top, heading, cells in tops if not (heading.is_certain or heading.speaks_of_people)
    ]
    names = [(top, cells) for top, cells in unheaded if " " in top and is_like_a_name(top)]
    if any(re.search(r": \w", top) for top in filled) or any(
        _names_someone(one, known) for _, cells in names for one in cells
    ):
        return False
    for _, heading, cells in tops:
        if (heading.speaks_of_people or heading.meaning in OF_PEOPLE) and (
            any(_names_someone(cell, known) for cell in cells)
            or (heading.is_certain and cells and not any(is_like_a_name(one.name) for one in people[:1]))
        ):
            return True
    if any(heading_of(top).meaning == "auto" for top, _ in names):
        return False
    if sum(_is_certain(top) and bool(cells) for top, _, cells in tops) > 1:
        return True
    # In a language that is not known, a single word stands above whole names, in a table of like rows.
    is_regular = bool(below) and all(
        one.separator == row.separator and not one.is_prose for one in (row, below[0])
    )
    heads_numbers = any(
        not re.search(r"\d", top) and cells and all(re.search(r"\d", cell) for cell in cells)
        for top, _, cells in tops[:1]
    )
    may_be_name = any(
        is_known_given_name(fold(top)) or known.directory.is_in_a_name(fold(top)) for top in filled
    )
    if not is_regular or (may_be_name and not heads_numbers):
        return False
    return any(
        not re.search(r"\d|\s", top)
        and 2 * sum(_is_whole_name(cell, known) for cell in cells) >= max(len(cells), 1)
        for top, _, cells in tops
    ) and any(_names_someone(cell, known) for _, _, cells in tops for cell in cells)


def _is_whole_name(cell: str, known: Knowledge) -> bool:
    return any(one.id or is_like_a_name(one.name) for one in people_in([cell], known).people)


def _is_certain(cell: str) -> bool:
    return heading_of(cell).is_certain and not (
        heading_of(cell).meaning == "label" and re.search(r"\d", cell)
    )


def _names_someone(cell: str, known: Knowledge) -> bool:
    return bool(loaded_people_in(cell, known, Fit.WEAK))


def loaded_people_in(cell: str, known: Knowledge, fit: Fit) -> list[str]:
    people = people_in([cell], known).people if not cell.isdigit() else []
    return [one.text for one in people if known.ids(one.id) or known.fit(one.name) >= fit]


def give_meanings(table: Table, chosen: dict[str, Role], known: Knowledge) -> set[str]:
    """Sets what each column holds: as chosen, as headed, or as its cells show. Returns the choices that applied."""
    width = len(table.headings) or max(len(table.cells(row)) for row in table.rows)
    headings = table.headings or [""] * width
    meanings = table.meanings = [heading_of(heading).meaning for heading in headings]
    if table.headings:
        table.rows = [_realigned(table, row, known) for row in table.rows]
        _judge_by_cells(table, known)
    elif len(table.rows) > 2 and width > 1 and all(len(table.cells(row)) == width for row in table.rows):
        meanings[:] = [
            "institution" if _holds_institutions(table.column(at), known) else "auto" for at in range(width)
        ]
    places = {
        choice: [
            at
            for at, heading in enumerate(headings)
            if choice.lstrip("!") in (str(at + 1), column_key(heading))
        ]
        for choice in chosen
    }
    only = {at for choice, found in places.items() if choice.startswith("!") for at in found}
    for at, meaning in enumerate(meanings):
        if at in only:
            meanings[at] = meaning if meaning in OF_PEOPLE else "person"
        elif only and meaning in (*NAMING, "auto"):
            meanings[at] = "unused"
    for choice, found in places.items():
        for at in found if not choice.startswith("!") else ():
            meanings[at] = chosen[choice]
    _pair_half_names(meanings)
    return {choice for choice, found in places.items() if found}


def _realigned(table: Table, row: Row, known: Knowledge) -> Row:
    """Puts together "Surname, Given" where it was typed without quotation marks."""
    if not table.separator == row.separator == ",":
        return row
    cells = list(row.cells)
    for at, meaning in enumerate(table.meanings):
        if meaning in ("person", "name") and len(halves := list(filter(None, cells[at : at + 2]))) == 2:
            name = ", ".join(halves)
            is_spare = len(cells) > len(table.headings) and name in row.text and " " not in halves[0]
            is_known = (
                known.fit(name) > max(Fit.WEAK, known.fit(halves[0])) and f'"{halves[0]}"' not in row.text
            )
            if is_spare or is_known:
                cells[at : at + 2] = [name]
    return row._replace(cells=cells)


def _judge_by_cells(table: Table, known: Knowledge) -> None:
    meanings = table.meanings
    has_names = any(meaning in NAMING for meaning in meanings)
    for at, meaning in enumerate(meanings):
        cells, heading = table.column(at), heading_of(table.headings[at])
        if not cells:
            continue
        if meaning == "id" and not any(known.ids(cell) or clean_orcid(cell) for cell in cells):
            holds_names = any(_names_someone(cell, known) for cell in cells)
            meanings[at] = "person" if holds_names else "label" if has_names else "id"
        elif meaning == "id" and has_names and all(cell.isdigit() and len(cell) < 16 for cell in cells):
            # Rows' numbers may happen to be ids too.
            pairs = ((row[at], other) for row in map(table.cells, table.rows[:50]) for other in row)
            meanings[at] = "id" if any(known.goes_by(*pair) for pair in pairs) else "label"
        elif meaning in NAMING and all(cell.isdigit() and not known.ids(cell) for cell in cells):
            meanings[at] = "unused"
        elif meaning not in (*OF_PEOPLE, "unused", "blocked") and _holds_people(
            cells, heading, known, has_names
        ):
            meanings[at] = "person"
        elif meaning == "auto" and has_names:
            meanings[at] = _meaning_of_cells(cells, known)
    if not any(meaning in (*OF_PEOPLE, "auto") for meaning in meanings):
        meanings[:] = ["auto"] * len(meanings)


def _holds_people(cells: list[str], heading: Heading, known: Knowledge, has_names: bool) -> bool:
    """One title in thousands may hold someone's name by chance, so much of the column must look like people."""
    distinct = list(dict.fromkeys(cells))
    readings = [people_in([cell], known).people for cell in distinct[:: len(distinct) // CELLS_SAMPLED + 1]]
    names = [people for people in readings if any(is_like_a_name(one.text) or one.id for one in people)]
    loaded = sum(
        any(known.is_person(one.id or one.name) and not one.text.isdigit() for one in people)
        for people in readings
    )
    if 4 * loaded > len(readings):
        return True
    if 2 * len(names) <= len(readings) or not (heading.meaning == "auto" or heading.speaks_of_people):
        return False
    given = sum(any(map(is_known_given_name, words(people[0].name))) for people in names)
    return (
        loaded > 0
        or (heading.speaks_of_people and not has_names)
        or (heading.meaning == "auto" and 4 * given > len(names))
    )


def _holds_institutions(cells: list[str], known: Knowledge) -> bool:
    """Not where they stand beside people, as in "Ada Okafor (Univ Lagos)"."""
    distinct = list(dict.fromkeys(cells))[:CELLS_SAMPLED]
    readings = [people_in([cell], known) for cell in distinct]
    alone = sum(bool(one.institution) and not one.people for one in readings)
    names_someone = any(known.fit(one.name) >= Fit.CLOSE for found in readings for one in found.people)
    return 2 * alone > len(readings) and not names_someone


def _meaning_of_cells(cells: list[str], known: Knowledge) -> Meaning:
    if 2 * sum(bool(clean_orcid(cell)) and " " not in cell for cell in cells) > len(cells):
        return "id"
    if 2 * sum(len(cell) > 2 and bool(country_code(cell)) for cell in cells) > len(cells):
        return "country"
    if 2 * sum(map(known.is_institution, cells)) > len(cells):
        return "institution"
    return "context" if all("@" in cell for cell in cells) else "unused"


def _pair_half_names(meanings: list[Meaning]) -> None:
    """In "Cognome, Nome" and in "Vorname, Name", the general word stands for the missing half."""
    halves: tuple[tuple[Meaning, Meaning], ...] = (("surname", "given"), ("given", "surname"))
    for half, other in halves:
        for at in (at for at, meaning in enumerate(meanings) if meaning == half):
            if meanings.count(half) > meanings.count(other):
                near = sorted((abs(to - at), -to) for to, meaning in enumerate(meanings) if meaning == "name")
                if near:
                    meanings[-near[0][1]] = other


def choices_of(text: str) -> dict[str, Role]:
    """A role for each column's number or heading. A key that starts with "!" rules out other columns of people."""
    return dict(_choices([part.strip() for part in re.split(r"[,;]", text) if part.strip()]))


def _choices(parts: Sequence[str]) -> Iterator[tuple[str, Role]]:
    for part in parts:
        column, is_role, role = (one.strip() for one in part.partition("="))
        if is_role and role.lower() not in get_args(Role):
            raise RequestError(f"A column cannot hold '{role}'. Choose from: {', '.join(get_args(Role))}.")
        yield (
            (column_key(column), cast(Role, role.lower()))
            if is_role
            else (f"!{column_key(column)}", "person")
        )
