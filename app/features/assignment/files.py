"""Turns spreadsheets and documents into one table of proposals, in memory."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath

from app.contracts.errors import RequestError
from app.directory.list_headings import heading_of
from app.directory.prose import MAX_FILE_BYTES, is_pdf, is_word, prose_of
from app.features.assignment.models import MAX_PROPOSALS
from app.features.assignment.tables import Grid, as_text, grid_of, part_of
from loaders.errors import InputError
from loaders.files.archives import is_clutter, shown_name
from loaders.files.tables import table_sheets

# Columns that carry what the files' reader found to the reader of the table.
COVER, UNREADABLE, LEFT_OUT = "Cover page", "Unreadable", "Left out"
NO_HEADER = "has no header with the columns Id, Title and Abstract"
TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".xlsb", ".ods")
PAGES_READ = 5
COVER_LINES = 60
ABSTRACT_WORDS = 500
PROSE_WORDS = 12  # a line of so many that is no title ends the cover
_LABELLED = re.compile(r"(?:\d[.\d]* +)?([^:\t]{2,40}?)\s*(?:[:\t]\s*(.*))?")
_NEXT_SECTION = re.compile(
    r"(?:\d[.\d]* +)?(?:introduction|background|references|bibliography|budget|work ?plan|methods|methodology)[:.]?",
    re.IGNORECASE,
)
Row = dict[str, str]


def proposals_file(path: Path) -> str:
    paths = sorted(one for one in path.rglob("*") if one.is_file()) if path.is_dir() else [path]

    def contents() -> Iterator[tuple[str, bytes]]:
        for one in paths:
            with one.open("rb") as file:
                name = one.relative_to(path).as_posix() if path.is_dir() else one.name
                yield shown_name(name), file.read(MAX_FILE_BYTES + 1)

    return proposals_text(contents())


def proposals_text(files: Iterable[tuple[str, bytes]]) -> str:
    """A document's id is its file's name, so a spreadsheet beside it can give its applicants."""
    rows: list[Row] = []
    documents: list[tuple[PurePosixPath, Row]] = []
    for name, data in files:
        if is_clutter(name):
            continue
        if len(documents) == MAX_PROPOSALS:
            raise RequestError(f"There are more than {MAX_PROPOSALS:,} proposals. Divide the round.")
        if table := _table(name, data):
            rows += table
        else:
            documents.append((PurePosixPath(name), _document(data)))
    stems = Counter(path.stem for path, _ in documents)
    listed = {row["Id"] for row in rows if "Id" in row}
    with_title, with_text = (
        {row.get("Id") for row in rows if row.get(part)} for part in ("Title", "Abstract")
    )
    for path, row in sorted(documents, key=lambda document: document[0]):
        key = path.stem if stems[path.stem] == 1 and path.name not in listed else str(path)
        # The spreadsheet's words outrank those found in the document.
        if key in with_title | with_text:
            row.pop("Title", None)
        if key in with_text:
            row.pop("Abstract", None)
        rows.append({"Id": key, **row})
    if not rows:
        raise RequestError("There are no proposals. Give a spreadsheet, or PDF, Word or text files.")
    headings = list(dict.fromkeys(["Id", "Title", "Abstract", *(heading for row in rows for heading in row)]))
    return as_text([headings, *([row.get(heading, "") for heading in headings] for row in rows)])


def _table(name: str, data: bytes) -> list[Row] | None:
    """None where the file is a document."""
    is_named_a_table = name.lower().endswith(TABLE_SUFFIXES)
    if is_pdf(data) or is_word(data) or not (data.strip() or is_named_a_table):
        return None
    try:
        if len(data) > MAX_FILE_BYTES:
            raise InputError(f"It is larger than {MAX_FILE_BYTES // 10**6} MB. Divide the round.")
        sheets = [sheet for sheet in (table_sheets(data) if data.strip() else []) if any(sheet.rows)]
    except InputError as error:
        if is_named_a_table:
            raise RequestError(f"{name}: {error}") from error
        return None
    grids = [None if sheet.hidden else grid_of(sheet.rows) for sheet in sheets]
    if not any(grid and (is_named_a_table or not grid.above) for grid in grids):
        if is_named_a_table:
            raise RequestError(f"{name} {NO_HEADER}. Add one above the proposals.")
        return None
    rows = []
    for sheet, grid in zip(sheets, grids, strict=True):
        if grid:
            rows += named_rows(grid)
        else:
            rows.append({LEFT_OUT: f"The sheet '{sheet.name}' {'is hidden' if sheet.hidden else NO_HEADER}."})
    return rows or [{}]


def named_rows(grid: Grid) -> list[Row]:
    """Rows by heading, with one name for the id, title, abstract and keywords, and no two columns alike."""
    parts = [part_of(heading) for heading in grid.headings]

    def claim(at: int) -> float:
        """Of "No." and "Reference" the id is the plainer word for one, and of two titles the longer is no "Dr"."""
        if parts[at] == "id":
            return bool(re.search(r"id\b|ref|code", grid.headings[at], re.IGNORECASE))
        return sum(len(row[at]) for row in grid.rows)

    names: list[str] = []
    for at, (heading, part) in enumerate(zip(grid.headings, parts, strict=True)):
        is_chosen = part and at == max((other for other, one in enumerate(parts) if one == part), key=claim)
        name = part.title() if part and is_chosen else heading or f"Column {at + 1}"
        is_taken = name in names or (part and not is_chosen and name == part.title())
        names.append(f"{name} {at + 1}" if is_taken else name)
    rows = [dict(zip(names, row, strict=True)) for row in grid.rows]
    for row in rows:
        for name, part in zip(names, parts, strict=True):
            if part == "abstract" and name != "Abstract":  # a lay summary beside the technical one
                row["Abstract"] = f"{row['Abstract']} {row.pop(name)}".strip()
    return rows


def _document(data: bytes) -> Row:
    try:
        text = prose_of(data, PAGES_READ)
    except (RequestError, InputError) as error:
        return {UNREADABLE: str(error)}
    lines = [line for written in text.splitlines() if (line := written.strip(" \t#*"))]
    row: Row = {}
    body: list[str] = []
    cover, summary_at, label = [], None, None
    for number, line in enumerate(lines):
        match = _LABELLED.fullmatch(line) if number < COVER_LINES or summary_at is None else None
        name, value = (_column_for(match[1]), match[2] or "") if match else (None, "")
        if name == "Abstract" and summary_at is None:
            summary_at, label = len(body), None
            body.append(value)
        elif name and name != "Abstract" and number < COVER_LINES:
            label = None if value else name  # a form's answer stands on the line after its label
            row[name] = "; ".join(filter(None, [row.get(name), value]))
        elif label and (label == "Title" or len(line.split()) < 3 * PROSE_WORDS):
            row[label], label = "; ".join(filter(None, [row[label], line.removeprefix("- ")])), None
        else:
            body.append(line)
            if (
                number < COVER_LINES
                and summary_at is None
                and (number < 8 or len(line.split()) < PROSE_WORDS)
            ):
                cover.append(line[:300])
    if not row.get("Title") and summary_at != 0 and body and len(body[0].split()) < 3 * PROSE_WORDS:
        row["Title"] = body.pop(0)
        summary_at = summary_at and summary_at - 1
    summary = body[summary_at or 0 :]
    ends = (at for at, line in enumerate(summary) if summary_at is not None and _NEXT_SECTION.fullmatch(line))
    words = " ".join(summary[: next(ends, None)]).split()[:ABSTRACT_WORDS]
    row.pop("Id", None)
    return row | {"Abstract": " ".join(words), COVER: "\n".join(cover)}


def _column_for(label: str) -> str | None:
    heading = heading_of(label)
    if part := part_of(label):
        return part.title()
    if heading.is_certain and heading.meaning in ("person", "name"):
        return "Applicants"
    if heading.is_certain and heading.meaning == "institution":
        return "Institution"
    return label if heading.meaning in ("unused", "blocked") and "review" in label.lower() else None
