"""Whom each entry of an analyst's list means."""

import csv
import hashlib
import io
import re
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

import polars as pl

from app.services.directory import name_words
from app.services.errors import RequestError
from app.services.list_rows import Row, lines_of, rows_of
from app.services.models.requests import Request
from app.services.snapshot import Snapshot
from loaders.identifiers import clean_orcid
from loaders.identity.names import may_be_same_person
from loaders.sources import Workbook, read_bytes
from loaders.tables import table_rows
from loaders.text import one_line, without_emails

MAX_FILE_BYTES = 20_000_000
MAX_QUOTED_LENGTH = 1000
MAX_NAME_LENGTH = 200
_DECORATION = re.compile(
    r"^(?:[-*•]\s+|\d{1,5}[.)]\s+)?(?:(?:prof(?:essora?|a)?|dra?|mrs?|ms)(?:\.\s*|\s+)(?=\w.*\W\w))*"
    r"|,?\s+ph\.?d\.?$|\([^()]*\)|\S*\d{4}-\d{4}-\d{4}-\d{3}[\dx]",
    re.IGNORECASE,
)
_LATTES_ID = re.compile(r"(?:\S*lattes\.cnpq\.br/)?(\d{16})")


class Listed(NamedTuple):
    text: str  # as it was given
    name: str  # empty where only an id was given
    candidates: list[int]  # everyone it could mean
    # False where the name is only a part of that person's, or the row's id and name disagree.
    is_sure: bool = True

    @property
    def author(self) -> int | None:
        return self.candidates[0] if len(self.candidates) == 1 else None


def read_list(path: Path) -> list[str]:
    lines = lines_of([read_text(path)])
    if not lines:
        raise RequestError(f"{path} lists no one. Write one person on each line.")
    return lines


def list_lines(data: bytes) -> list[str]:
    return lines_of([_text_of(data)])


def read_text(path: Path) -> str:
    with path.open("rb") as file:
        return _text_of(file.read(MAX_FILE_BYTES + 1))


def _text_of(data: bytes) -> str:
    """A text file in any encoding, or a workbook's rows as tab-separated lines."""
    if len(data) > MAX_FILE_BYTES:
        raise RequestError(f"The file is larger than {MAX_FILE_BYTES // 10**6} MB. Divide it.")
    if not data.strip():
        return ""
    source = read_bytes(data)
    if not isinstance(source, Workbook):
        return "".join(source.chunks())
    text = io.StringIO()
    csv.writer(text, delimiter="\t").writerows([one_line(cell) for cell in row] for row in table_rows(data))
    return text.getvalue()


def with_lists_abridged(request: Request) -> Request:
    """For provenance, which a batch repeats on every line: a long list or text gives way to its digest."""
    abridged = {}
    for field, value in request:
        if value and isinstance(value, list | str) and len(text := str(value)) > MAX_QUOTED_LENGTH:
            digest = f"sha256:{hashlib.sha256(text.encode(errors='replace')).hexdigest()[:16]}"
            abridged[field] = [digest] if isinstance(value, list) else digest
    return request.model_copy(update=abridged) if abridged else request


def match_list(snapshot: Snapshot, texts: Sequence[str]) -> list[Listed]:
    """One entry for each row, in order. Hidden people are matched too."""
    lines = lines_of(texts)
    return match_rows(snapshot, rows_of(lines, lambda text: bool(identified(snapshot, [text]))))


def match_rows(snapshot: Snapshot, rows: list[Row]) -> list[Listed]:
    ids = identified(snapshot, {text for row in rows for text in (row.text, *row.cells)})
    rows = [part for row in rows for part in _people_in(row, ids, alone=len(rows) == 1)]
    spellings = [
        [] if row.text in ids and not row.roles and len(row.cells) == 1 else _names_in(row, ids)
        for row in rows
    ]
    exact = _named_exactly(snapshot, {name for names in spellings for name in names})
    return [_match(snapshot, row, names, ids, exact) for row, names in zip(rows, spellings, strict=True)]


def _people_in(row: Row, ids: dict[str, list[int]], *, alone: bool) -> list[Row]:
    """A line may hold several people: ids of different ones, or whole names between semicolons."""
    cells = [cell for cell in row.cells if cell]
    if row.roles or len(cells) < 2 or (row.text in ids and not clean_orcid(row.text)):
        return [row]
    several_ids = len({tuple(ids[cell]) for cell in cells if cell in ids}) > 1
    whole_names = row.separator == ";" and (
        all("," in cell for cell in cells) or (alone and all(" " in cell for cell in cells))
    )
    return [Row(cell, [cell], [], "\t") for cell in cells] if several_ids or whole_names else [row]


def _names_in(row: Row, ids: dict[str, list[int]]) -> list[str]:
    """The ways to read a name in the row, the fullest first."""
    if row.roles:
        cell = dict(reversed(list(zip(row.roles, map(_bare_name, row.cells), strict=True))))
        parts = [cell["surname"], cell.get("given") or cell.get("name")] if cell.get("surname") else []
        name = ", ".join(filter(None, parts)) or cell.get("name") or cell.get("given")
        # A column headed "id" may hold names too, as one headed "author" may hold ids.
        return [name] if name and name not in ids else []
    cells = [name for cell in row.cells if cell not in ids and (name := _bare_name(cell))]
    if cells and "," in cells[0]:
        return cells[:1]
    return [", ".join(cells[:count]) for count in (3, 2, 1) if count <= len(cells)]


def _bare_name(cell: str) -> str:
    name = _DECORATION.sub("", without_emails(cell[:MAX_NAME_LENGTH])).strip()
    return name if re.search(r"[^\W\d]", name) else ""


def _match(
    snapshot: Snapshot, row: Row, names: list[str], ids: dict[str, list[int]], exact: dict[str, list[int]]
) -> Listed:
    text = "; ".join(filter(None, row.cells)) if row.roles or row.separator != "," else row.text.strip(",")
    id_cells = [cell for cell, role in zip(row.cells, row.roles, strict=False) if role] or [
        row.text,
        *row.cells,
    ]
    by_id = list(dict.fromkeys(author for cell in id_cells for author in ids.get(cell, ())))
    name = next((name for name in names if name in exact), "")
    if by_id and (not name or not set(by_id).isdisjoint(exact[name])):
        sure = not (row.roles and names and not name) or _goes_by(snapshot, by_id[0], names[0])
        return Listed(text, name, by_id, sure)
    if by_id:
        same = len(by_id) == 1 and _goes_by(snapshot, by_id[0], name)
        return Listed(text, name, by_id if same else by_id + exact[name])
    if not names:
        return Listed(text, "", [])
    # Without a header, the first cell alone may be just a surname: it never stands in for the first two.
    name = name or names[-2:][0]
    found = (
        exact[name]
        if name in exact and min(map(len, name_words(name))) > 1
        else snapshot.directory.candidates(name)
    )
    if clean_orcid(row.text):
        found = [author for author in found if snapshot.authors["orcid"][author] is None]
    return Listed(text, name, found, name in exact or len(found) != 1 or _goes_by(snapshot, found[0], name))


def _goes_by(snapshot: Snapshot, author: int, name: str) -> bool:
    variants = [snapshot.authors["name"][author], *snapshot.authors["name_variants"][author]]
    return any(may_be_same_person(name, variant) for variant in variants)


def identified(snapshot: Snapshot, texts: Collection[str]) -> dict[str, list[int]]:
    """The texts that are an id, a former id, an ORCID or a Lattes number, with whom they mean."""
    keys = [(text, text) for text in texts]
    for text in texts:
        if len(text) >= 16 and (orcid := clean_orcid(text)):
            keys.append((text, orcid))
        if lattes := _LATTES_ID.fullmatch(text):
            keys.append((text, f"lattes:{lattes[1]}"))
    asked = pl.DataFrame(keys, {"text": pl.String, "key": pl.String}, orient="row")
    current = snapshot.authors.select(key="id").with_row_index("author")
    return _look_up(asked, snapshot.tables["aliases"]) | _look_up(asked, current)


def _named_exactly(snapshot: Snapshot, names: Collection[str]) -> dict[str, list[int]]:
    """The names whose words, in any order, are all those of someone's name."""
    if not names:
        return {}
    in_order = pl.col("key").str.split(" ").list.sort().list.join(" ")
    index = snapshot.memo(
        "names in any order",
        lambda: snapshot.tables["names"].with_columns(in_order).unique().sort("key", "author"),
    )
    keys = [(name, " ".join(sorted(words))) for name in names if (words := name_words(name))]
    return _look_up(pl.DataFrame(keys, {"text": pl.String, "key": pl.String}, orient="row"), index)


def _look_up(asked: pl.DataFrame, index: pl.DataFrame) -> dict[str, list[int]]:
    """`index` is sorted by key."""
    starts, stops = (index["key"].search_sorted(asked["key"], side) for side in ("left", "right"))
    authors = index["author"].to_numpy()
    return {
        text: list(dict.fromkeys(authors[start:stop].tolist()))
        for text, start, stop in zip(asked["text"], starts, stops, strict=True)
        if start < stop
    }
