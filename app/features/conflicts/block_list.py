"""The agency's own list: two people on a line, or one who is barred from all."""

from collections.abc import Sequence
from typing import NamedTuple

from app.directory.list_rows import Row
from app.directory.lists import Listed, list_rows, match_rows
from app.directory.name_index import name_words
from app.workspace.snapshot import Snapshot


class Block(NamedTuple):
    text: str
    people: list[Listed]  # empty where the line could not be read as one or two known people


def spelling(entry: Listed) -> tuple[str, ...]:
    """What two mentions of someone who is not in the data have in common."""
    return tuple(sorted(name_words(entry.name or entry.text))) or (entry.text,)


def blocks_of(snapshot: Snapshot, texts: Sequence[str], screened: set[tuple[str, ...]]) -> list[Block]:
    """`screened` holds the spellings of the two lists' entries."""
    rows = list_rows(snapshot, texts)
    readings = [_readings(row) for row in rows]
    mentions = list({text: None for ways in readings for way in ways for text in way})
    matches = match_rows(snapshot, [Row(text, [text], [], "\t") for text in mentions])
    known = {
        text: one
        for text, one in zip(mentions, matches, strict=True)
        if (one.candidates and one.is_sure and (not one.name or len(spelling(one)) > 1))
        or spelling(one) in screened
    }
    blocks = []
    for row, ways in zip(rows, readings, strict=True):
        people = next(
            ([known[text] for text in way] for way in ways if all(text in known for text in way)), []
        )
        if len(people) == 2 and people[0].author is not None and people[0].author == people[1].author:
            people = people[:1]
        blocks.append(Block(row.text, people))
    return blocks


def _readings(row: Row) -> list[list[str]]:
    """The ways to cut a row into people, the likeliest first. Cells after the people may give the reason."""
    cells = (
        [cell for cell, role in zip(row.cells, row.roles, strict=True) if role] if row.roles else row.cells
    )
    cells = [cell for cell in cells if cell]
    if len(cells) < 2:
        return [cells] if cells else []
    whole = [", ".join(cells)] if row.roles or row.separator == "," else [row.text]
    ways = [cells[:2], whole]
    if len(cells) > 2:
        halves = [", ".join(cells[:2]), ", ".join(cells[2:4])]
        ways[:1] = [halves, cells[:2], [halves[0], cells[2]], [cells[0], ", ".join(cells[1:3])], cells[:3:2]]
    # An ORCID is found anywhere in a text, so a row that holds one must not be taken whole.
    return [way for way in ways if len(way) == 2 or not any(character.isdigit() for character in way[0])]
