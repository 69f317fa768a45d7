"""An analyst's list of people: how it was read, and whom each entry means."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import polars as pl

from app.contracts.lists import ListEntry, ListLayout, ListReading
from app.directory.list_columns import Table, give_meanings
from app.directory.list_matching import Knowledge, Listed, Mention, identify, knowledge_of
from app.directory.list_reader import ListReader, ReadRow
from app.directory.list_rows import Row, list_text, on_one_line
from app.directory.name_index import name_words
from app.directory.search import MAX_CANDIDATES_LISTED
from app.workspace.snapshot import Snapshot

__all__ = [
    "Listed", "Reading", "listed_authors", "match_list", "match_person", "read_people", "read_table", "unloaded",
]  # fmt: skip

CELLS_IN_A_NOTE = 10
QUOTED_LENGTH = 80


@dataclass
class Reading:
    entries: list[Listed]  # one for each mention, in order; hidden people are matched too
    reader: ListReader
    known: Knowledge

    def notes(self) -> list[str]:
        """All that was left out."""
        columns = [
            (f"'{one.heading}'" if one.heading else str(one.number))
            + (f" of {one.sheet}" if one.sheet else "")
            for one in self.reader.columns
            if one.role in ("unused", "blocked")
        ]
        notes = [f"Columns that were not used: {', '.join(columns)}."] if columns else []
        for names_someone, start in (
            (True, "Named in other columns, and left out"),
            (False, "Not read as people"),
        ):
            cells = (one.text for one in self.reader.unused if one.names_someone == names_someone)
            if texts := list(dict.fromkeys(cells)):
                quoted = "; ".join(f"'{text[:QUOTED_LENGTH]}'" for text in texts[:CELLS_IN_A_NOTE])
                more = len(texts) - CELLS_IN_A_NOTE
                notes.append(f"{start}: {quoted}{f' and {more:,} more' if more > 0 else ''}.")
        return notes

    def layout(self) -> ListLayout:
        return ListLayout(columns=self.reader.columns, unused=self.reader.unused, notes=self.notes())

    def shown(self) -> ListReading:
        return ListReading(
            **dict(self.layout()), entries=[shown_entry(self.known, one) for one in self.entries]
        )


def shown_entry(known: Knowledge, entry: Listed) -> ListEntry:
    choices = [one for one in (*entry.candidates, *entry.others) if one != entry.author]
    return ListEntry(
        entry=entry.text,
        label=entry.label,
        key=entry.key,
        listed_name=entry.name,
        matched=None if entry.author is None else known.candidates([entry.author])[0],
        doubt=entry.doubt,
        choices=known.candidates(choices[:MAX_CANDIDATES_LISTED]),
    )


def read_people(snapshot: Snapshot, texts: Sequence[str], columns: str = "") -> Reading:
    """`columns` is a choice as COLUMNS_HELP describes it, and replaces any that the list itself holds."""
    known, text = knowledge_of(snapshot), list_text(texts, columns)
    reader = ListReader(known)
    reader.read(text.sheets)
    return Reading([one for row in reader.rows for one in _matched(known, row, text.meant)], reader, known)


def match_list(snapshot: Snapshot, texts: Sequence[str]) -> list[Listed]:
    return read_people(snapshot, texts).entries


def read_table(snapshot: Snapshot, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> Reading:
    """The people in a table that is already cut into cells. An entry's `row` is its place in `rows`."""
    known = knowledge_of(snapshot)
    cut = [[on_one_line(cell).strip() for cell in row] for row in rows]
    table = Table(list(headings), "\t", [Row("\t".join(cells), cells, "\t") for cells in cut])
    reader = ListReader(known)
    if table.rows and table.headings:
        give_meanings(table, {}, known)
        reader.read_table(table, has_sections=False)
    return Reading([one for row in reader.rows for one in _matched(known, row, {})], reader, known)


def match_person(
    snapshot: Snapshot, name: str, *, orcid: str = "", institution: str = "", country: str = ""
) -> Listed:
    return identify(knowledge_of(snapshot), Mention(name, name, orcid, institution, country))


def listed_authors(snapshot: Snapshot, authors: Iterable[int]) -> list[Listed]:
    numbers = [int(author) for author in authors]
    names = snapshot.authors["name"].gather(pl.Series(numbers, dtype=pl.Int64))
    return [Listed(name, "", [author]) for name, author in zip(names, numbers, strict=True)]


def unloaded(name: str, institution: str = "") -> Listed:
    return Listed(name, name, [], doubt="Not in the loaded data.", institution=institution)


def spelling(entry: Listed) -> tuple[str, ...]:
    """What two mentions of someone who is not in the data have in common."""
    return tuple(sorted(name_words(entry.name))) or (entry.orcid or entry.text,)


def _matched(known: Knowledge, row: ReadRow, meant: dict[str, str]) -> list[Listed]:
    """Someone whom one row names twice, as in "Name, First name, Last name", is one entry."""
    entries: dict[object, Listed] = {}
    for mention in row.people:
        entry = identify(known, mention, meant.get(mention.key))
        is_repeat = row.has_header and len(row.groups) > 1
        key = (spelling(entry) if entry.author is None else entry.author) if is_repeat else len(entries)
        entries.setdefault(key, entry)
    return list(entries.values())
