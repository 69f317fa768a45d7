"""The tables of a round, however they were given: proposals, and pairs of a proposal and a reviewer."""

import csv
import io
import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from app.contracts.errors import RequestError
from app.directory.list_headings import heading_of
from app.features.assignment.models import MAX_TABLE_LENGTH, Rows
from loaders.files.tables import ROWS_ABOVE_HEADER, column_key, table_sheets
from loaders.files.text import decoded
from loaders.files.workbooks import Sheet

Part = Literal["id", "title", "abstract", "keywords"]
_OF_A_PROPOSAL = (
    r"(?:(?:the|full|short|lay|plain|language|scientific|technical|english|research|project|proposal|application|"
    r"submission|grant|paper|of|do|da|de|del|projeto|proposta|proyecto) )*"
)
_PARTS: dict[Part, str] = {
    "title": "title|titulo|titolo|titre|titel|(?:project|proposal) name",
    "abstract": "abstract|summary|description|synopsis|text|resumo|resumen|resume|riassunto|zusammenfassung",
    "keywords": "keywords?|key words|palavras chave|palabras clave",
    "id": "id|identifier|number|no|nr|n|ref|reference(?: number| no)?|code|codigo|numero|processo|"
    "proposal|application|submission|project|proposta",
}


class Grid(NamedTuple):
    headings: list[str]
    rows: list[list[str]]  # as wide as the headings
    above: list[str]  # the rows above the header, which are taken for its title


def part_of(heading: str) -> Part | None:
    key = re.sub(r"(?<=[a-z])id$", " id", column_key(re.sub(r"\(.*\)", "", heading)))
    return next(
        (
            part
            for part, words in _PARTS.items()
            if re.fullmatch(f"{_OF_A_PROPOSAL}(?:{words}) ?{_OF_A_PROPOSAL}", f"{key} ")
        ),
        None,
    )


def rows_of(given: Rows) -> list[list[str]]:
    if isinstance(given, str):
        return table_sheets(given.encode(errors="replace"))[0].rows if given.strip() else []
    headings = list(dict.fromkeys(heading for row in given for heading in row))
    cells = ([row.get(heading) for heading in headings] for row in given)
    texts = [
        [
            "; ".join(cell) if isinstance(cell, list) else "" if cell is None else str(cell).strip()
            for cell in row
        ]
        for row in cells
    ]
    return [headings, *texts] if given else []


def grid_of(rows: list[list[str]]) -> Grid | None:
    """The rows under the first header that has a proposal's id, title or abstract, and something else."""
    rows = [row for row in rows if any(re.search(r"\w", cell) for cell in row)]
    for number, row in enumerate(rows[:ROWS_ABOVE_HEADER]):
        headings = [cell for cell in row if cell]
        known = [cell for cell in headings if part_of(cell) or heading_of(cell).is_certain]
        if len(known) > 1 and any(map(part_of, headings)):
            width = max(map(len, rows[number:]))
            header, *body = (cells + [""] * (width - len(cells)) for cells in rows[number:])
            above = [" ".join(filter(None, cells)) for cells in rows[:number]]
            return Grid(header, [cells for cells in body if cells != header], above)
    return None


def as_text(rows: Sequence[Sequence[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n", quoting=csv.QUOTE_ALL).writerows(rows)
    if text.tell() > MAX_TABLE_LENGTH:
        raise RequestError(f"The table has more than {MAX_TABLE_LENGTH:,} characters. Divide the round.")
    return text.getvalue()


def pairs_file(path: Path) -> str:
    """A table of pairs, or what `assign` wrote as JSON, CSV or a workbook."""
    data = path.read_bytes()
    if data.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"{"):
        try:
            answer = json.loads(decoded(data))
            pairs = [(one["proposal"], one["reviewer"]["id"]) for one in answer["assignments"]]
        except (ValueError, KeyError, TypeError) as error:
            raise RequestError(f"{path} is not JSON that `assign` wrote. Give that, or a table.") from error
    else:
        sheets = [sheet for sheet in (table_sheets(data) if data.strip() else []) if any(sheet.rows)]
        ours = [sheet for sheet in sheets if sheet.name == "assignments"]
        pairs = [pair for sheet in ours or sheets for pair in pairs_in(sheet, str(path))]
    return as_text([("Proposal", "Reviewer"), *pairs])


def pairs_in(sheet: Sheet, name: str) -> Iterator[tuple[str, str]]:
    """Without a header, the first cell is the proposal and the rest the reviewer."""
    if grid := grid_of(sheet.rows):
        meanings = [None if part_of(heading) else heading_of(heading).meaning for heading in grid.headings]
        ids, people = (
            [at for at, one in enumerate(meanings) if one in wanted]
            for wanted in (["id"], ["person", "name"])
        )
        proposal = next((at for at, one in enumerate(grid.headings) if part_of(one) == "id"), None)
        if proposal is None or not (ids or people):
            raise RequestError(f"{name} needs the columns Proposal and Reviewer.")
        rows = [
            (row[proposal], [row[at] for at in ids if row[at]] or [row[at] for at in people])
            for row in grid.rows
        ]
    else:
        rows = [(row[0], [", ".join(filter(None, row[1:]))]) for row in sheet.rows if any(row)]
    for proposal_id, cells in rows:
        reviewers = [one.strip() for cell in cells for one in cell.split(";") if one.strip()]
        if not proposal_id or not reviewers:
            raise RequestError(
                f"In {name}, the row with '{proposal_id or ''.join(reviewers)}' is no pair. "
                "Give a proposal's id and a reviewer."
            )
        yield from ((proposal_id, reviewer) for reviewer in reviewers)
