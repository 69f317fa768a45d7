"""Reads a list row by row. Every cell ends as a person, as known context, or among the unused."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from app.contracts.errors import RequestError
from app.contracts.lists import ListColumn, Role, UnusedCell
from app.directory.list_cells import Found, people_in
from app.directory.list_columns import (
    NAMING,
    OF_PEOPLE,
    Table,
    choices_of,
    give_meanings,
    loaded_people_in,
    tables_of,
)
from app.directory.list_headings import Meaning, heading_of
from app.directory.list_matching import Knowledge, Mention
from app.directory.list_pieces import is_empty, is_like_a_name
from app.directory.list_rows import Row, Sheet
from app.directory.name_fit import Fit
from loaders.countries import country_code

MAX_ENTRY_WORDS = 8
MAX_TITLE_ROWS = 5
_NO_INSTITUTION = re.compile(
    r"(?i)(independent|freelance|unaffiliated|retired|emerit(us|a)|self.employed|other)( researcher| scholar)?"
)
MAX_SEARCHED_CELL = 2000  # characters; a longer cell in a column that is not of people is prose


@dataclass
class ReadRow:
    text: str
    # The people of each column, or of each set of columns such as surname, given name and id.
    groups: list[list[Mention]] = field(default_factory=list)
    label: str = ""  # the row's own
    unused: list[str] = field(default_factory=list)
    has_header: bool = False
    headings: list[str] = field(default_factory=list)  # of the groups, without their numbers
    lists_blocked: bool = False  # beside a column of people, another is headed "Blocked" or the like

    @property
    def people(self) -> list[Mention]:
        return sorted((one for group in self.groups for one in group), key=lambda one: one.column)


class ListReader:
    """With `of_pairs` the list is a block list, in which a column headed "Blocked" holds people."""

    def __init__(self, known: Knowledge, *, of_pairs: bool = False) -> None:
        self._known, self._of_pairs = known, of_pairs
        self.rows: list[ReadRow] = []
        self.columns: list[ListColumn] = []
        self.unused: list[UnusedCell] = []

    def read(self, sheets: list[Sheet]) -> None:
        asked: dict[str, Role] = {}
        applied: set[str] = set()
        is_one_line = sum(len(sheet.rows) for sheet in sheets) == 1
        for sheet in sheets:
            chosen, tables = choices_of(sheet.columns), tables_of(sheet, self._known)
            asked |= chosen
            label = sheet.name if len(sheets) > 1 else ""
            for table in tables:
                is_title = not table.headings and len(tables) > 1 and len(table.rows) <= MAX_TITLE_ROWS
                applied |= give_meanings(table, {} if is_title else chosen, self._known)
                label = self.read_table(table, sheet.name, label, is_title=is_title, is_one_line=is_one_line)
        if absent := [choice.lstrip("!") for choice in asked if choice not in applied]:
            found = ", ".join(dict.fromkeys(one.heading or str(one.number) for one in self.columns))
            raise RequestError(f"The list has no column '{absent[0]}'. Choose from: {found}.")

    def read_table(
        self,
        table: Table,
        sheet: str = "",
        section: str = "",
        *,
        is_title: bool = False,
        is_one_line: bool = False,
        has_sections: bool = True,
    ) -> str:
        """Returns the section that its last row is in."""
        lists_blocked = "blocked" in table.meanings and any(one in OF_PEOPLE for one in table.meanings)
        if self._of_pairs:
            table.meanings = ["person" if meaning == "blocked" else meaning for meaning in table.meanings]
        shown = {(one.sheet, one.number, one.heading) for one in self.columns}
        for at, heading in enumerate(() if is_title else table.headings or [""] * len(table.meanings)):
            if (sheet, at + 1, heading) not in shown and (cells := table.column(at)):
                column = {"sheet": sheet, "number": at + 1, "heading": heading, "example": cells[0][:200]}
                self.columns.append(ListColumn(**column, role=table.role(at)))
        groups, label = list(_groups(table.meanings)), ""
        for row in table.rows:
            if (
                has_sections
                and (title := self._section_title(row, row is table.rows[0] and not table.headings))
                is not None
            ):
                section, label = title or section, ""
                continue
            read = self._read_row(table, groups, row, is_title, is_one_line)
            if read.has_header:
                headings = (table.headings[min(group.values())] for group in groups)
                read.headings = [heading.rstrip("0123456789 #").lower() for heading in headings]
                read.lists_blocked = lists_blocked
            # A proposal's number is often written only in its first row.
            label = read.label or (label if "label" in table.meanings or heading_of(label).is_certain else "")
            for person in read.people:
                person.label, person.row = label or section, len(self.rows)
            self.unused += [UnusedCell(text=text, names_someone=False) for text in read.unused]
            self.rows.append(read)
        return section

    def _section_title(self, row: Row, is_on_top: bool) -> str | None:
        """A line such as "Applicants" or "Proposal 12:". One that only says "Name" gives an empty title."""
        filled = list(dict.fromkeys(filter(None, row.cells)))
        if len(filled) != 1 or self._known.is_person(text := filled[0].strip("#*:= ")):
            return None
        heading = heading_of(text)
        if heading.is_certain:
            is_heading = is_on_top and heading.meaning != "label"
            return "" if is_heading or heading.meaning in ("name", "id") else text
        return text if filled[0].endswith(":") and not is_like_a_name(text) else None

    def _read_row(
        self, table: Table, groups: list[dict[Meaning, int]], row: Row, is_title: bool, is_one_line: bool
    ) -> ReadRow:
        known = self._known
        if known.holders(row.text):
            return ReadRow(row.text, [[Mention(row.text, id=row.text)]])
        cells = table.cells(row)
        if table.is_foreign(row):
            table, groups, cells = Table(rows=[row], meanings=["auto"]), [], [row.text]
        meanings = table.meanings + ["auto"] * (len(cells) - len(table.meanings))
        cells = [cell if not is_empty(cell) or known.ids(cell) else "" for cell in cells]
        cells += [""] * (len(meanings) - len(cells))
        read = ReadRow(row.text, has_header=bool(table.headings))
        found = [self._people_of(group, cells) for group in groups]
        loose = [cell for cell, meaning in zip(cells, meanings, strict=True) if cell and meaning == "auto"]
        if loose:
            found.append(people_in(loose, known, all_are_people=is_one_line and not self._of_pairs))
        read.groups = [one.people for one in found]
        for group, people in zip(groups, read.groups, strict=False):
            for person in people:
                person.column = min(group.values())
        for person in read.groups[-1] if loose and groups else ():
            start = person.text.partition(",")[0]
            person.column = next((at for at, cell in enumerate(cells) if start in cell), len(cells))
        labels = self._read_context(read, cells, meanings) + [label for one in found for label in one.labels]
        read.unused = [text for one in found for text in [*one.unused, one.institution] if text]
        is_section = bool(labels) and heading_of(labels[0]).is_certain
        if (
            is_title
            and (labels or read.unused or len(loose) > 1)
            and not any(known.is_person(one.id or one.name) for one in read.people)
        ):
            read.groups = []
        if read.people:
            read.label = labels[0] if labels else ""
            read.unused += [label for one in found for label in one.labels if label != read.label]
            self._name_entries(read, row, cells, meanings)
        elif table.headings or is_title or is_section or len(row.text.split()) > MAX_ENTRY_WORDS or not loose:
            read.label, read.unused = "".join(labels[:1]), ["; ".join(filter(None, cells))] * any(cells)
        else:
            read.groups, read.unused = [[Mention(row.text, ", ".join(loose))]], []
        return read

    def _people_of(self, group: dict[Meaning, int], cells: list[str]) -> Found:
        given, surname, whole, author_id = (
            cells[group[slot]] if slot in group else "" for slot in ("given", "surname", "person", "id")
        )
        if given and surname:
            found = Found([Mention(f"{surname}, {given}", f"{surname}, {given}")])
        else:
            found = people_in([whole or surname or given], self._known, all_are_people=True)
        if author_id and len(found.people) == 1 and found.people[0].name and not found.people[0].id:
            found.people[0].id = author_id
        elif author_id:
            named = {author for one in found.people for author in self._known.ids(one.id)}
            more = people_in([author_id], self._known, all_are_people=True).people
            found.people += [one for one in more if not named.intersection(self._known.ids(one.id))]
        return found

    def _read_context(self, read: ReadRow, cells: list[str], meanings: list[Meaning]) -> list[str]:
        """Gives the row's people their places and capacity. Returns its labels."""
        known = self._known
        by_meaning: dict[Meaning, list[str]] = {}
        for cell, meaning in zip(cells, meanings, strict=True):
            if (
                meaning in ("label", "institution", "country")
                and known.fit(cell) >= Fit.CLOSE
                and not known.wholes(cell)
            ):
                read.groups.append(
                    [Mention(cell, cell, column=len(cells))]
                )  # the row does not follow its header
                cell = ""
            elif cell and (
                (meaning == "country" and not country_code(cell))
                or (meaning == "institution" and _NO_INSTITUTION.fullmatch(cell))
            ):
                self.unused.append(UnusedCell(text=cell, names_someone=False))
                cell = ""
            elif meaning in ("unused", "context", "blocked") and len(cell) < MAX_SEARCHED_CELL:
                named = loaded_people_in(cell, known, Fit.CLOSE) if " " in cell else []
                self.unused += [UnusedCell(text=text, names_someone=True) for text in named]
            by_meaning.setdefault(meaning, []).append(cell)
        for person in read.people:
            person.capacity = next(filter(None, by_meaning.get("capacity", [])), "")
        groups = list(_groups(meanings))
        for meaning in ("institution", "country"):
            texts = by_meaning.get(meaning, [])
            if len(texts) == 1 or len(groups) < 2:
                _place_row(read.people, meaning, "; ".join(filter(None, texts)))
                continue
            columns = [at for at, one in enumerate(meanings) if one == meaning]
            for number, (at, text) in enumerate(zip(columns, texts, strict=True)):
                before = [place for place, group in enumerate(groups) if min(group.values()) < at]
                _place_row(
                    read.groups[number if len(texts) == len(groups) else max(before, default=0)],
                    meaning,
                    text,
                )
        return [cell for cell in by_meaning.get("label", []) if cell]

    @staticmethod
    def _name_entries(read: ReadRow, row: Row, cells: list[str], meanings: list[Meaning]) -> None:
        """A row's only person is shown with the cells that say who they are."""
        if len(read.people) == 1:
            used = [
                cell
                for cell, meaning in zip(cells, meanings, strict=True)
                if cell and meaning not in _LEFT_OUT
            ]
            is_plain = not read.has_header and row.separator in ",;" and '"' not in row.text
            read.people[0].text = row.text.strip(",;") if is_plain else "; ".join(used)


_LEFT_OUT = ("unused", "context", "blocked", "capacity")


def _place_row(people: list[Mention], meaning: str, text: str) -> None:
    """One place beside several people is surely the first one's, and perhaps the others'."""
    value = country_code(text) if meaning == "country" else text
    for number, person in enumerate(people):
        if (
            value
            and not getattr(person, meaning)
            and not (number and person.institution and person.is_own_place)
        ):
            setattr(person, meaning, value)
            person.is_own_place = number == 0


def _groups(meanings: list[Meaning]) -> Iterator[dict[Meaning, int]]:
    """The sets of columns that each name one person, or several in a cell."""
    group: dict[Meaning, int] = {}
    for at, meaning in enumerate(meanings):
        if meaning not in (*NAMING, "id"):
            continue
        slot: Meaning = "person" if meaning == "name" else meaning
        rivals = {"person": NAMING, "id": ("id",)}.get(slot, (slot, "person"))
        if any(rival in group for rival in rivals):
            yield group
            group = {}
        group[slot] = at
    if group:
        yield group
