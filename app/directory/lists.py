"""Whom each entry of an analyst's list means."""

import re
from collections.abc import Collection, Sequence
from itertools import chain
from typing import NamedTuple

import polars as pl

from app.directory.list_rows import Row, lines_of, rows_of
from app.directory.name_index import name_words
from app.directory.search import directory_of
from app.workspace.caches import per_version
from app.workspace.snapshot import Snapshot
from loaders.files.text import without_emails
from loaders.identifiers import clean_orcid
from loaders.identity.names import may_be_same_person

MAX_NAME_LENGTH = 200
_DECORATION = re.compile(
    r"^(?:[-*•]\s+|\d{1,5}[.)]\s+)?(?:(?:prof(?:essora?|a)?|dra?|mrs?|ms)(?:\.\s*|\s+)(?=\w.*\W\w))*"
    r"|,?\s+ph\.?d\.?$|\([^()]*\)|\S*\d{4}-\d{4}-\d{4}-\d{3}[\dx]",
    re.IGNORECASE,
)
_LATTES_ID = re.compile(r"(?:\S*lattes\.cnpq\.br/)?(\d{16})")
Meanings = dict[str, list[int]]  # the authors whom each text can mean


class Listed(NamedTuple):
    text: str  # as it was given
    name: str  # empty where only an id was given
    candidates: list[int]  # everyone it could mean
    # False where the name is only a part of that person's, or the row's id and name disagree.
    is_sure: bool = True

    @property
    def author(self) -> int | None:
        return self.candidates[0] if len(self.candidates) == 1 else None


def match_list(snapshot: Snapshot, texts: Sequence[str]) -> list[Listed]:
    """One entry for each person listed, in order. Hidden people are matched too."""
    return match_rows(snapshot, list_rows(snapshot, texts))


def list_rows(snapshot: Snapshot, texts: Sequence[str]) -> list[Row]:
    def known(cells: set[str]) -> set[str]:
        return {
            *_identified(snapshot, cells),
            *_named_exactly(snapshot, {cell for cell in cells if " " in cell}),
        }

    return rows_of(lines_of(texts), known)


def match_rows(snapshot: Snapshot, rows: list[Row]) -> list[Listed]:
    ids = _identified(snapshot, {text for row in rows for text in (row.text, *row.cells)})
    readings = [_names_in(row, ids) for row in rows]
    cell_names = (_bare_name(cell) for row in rows if len(row.cells) > 1 for cell in row.cells if " " in cell)
    exact = _named_exactly(snapshot, {*chain.from_iterable(readings), *cell_names})
    entries = []
    for row, names in zip(rows, readings, strict=True):
        if _holds_several(row, names, ids, exact, alone=len(rows) == 1):
            parts = [Row(cell, [cell], [], "\t") for cell in row.cells if cell]
            entries += [_match(snapshot, part, _names_in(part, ids), ids, exact) for part in parts]
        else:
            entries.append(_match(snapshot, row, names, ids, exact))
    return entries


def _holds_several(row: Row, names: list[str], ids: Meanings, exact: Meanings, *, alone: bool) -> bool:
    """Whether the cells of a line are people, as in a pasted list of recipients, and not facts about one."""
    cells = [cell for cell in row.cells if cell]
    if row.roles or len(cells) < 2 or (row.text in ids and not clean_orcid(row.text)):
        return False
    by_id = {tuple(ids[cell]) for cell in cells if cell in ids}
    by_name = {tuple(exact[name]) for name in map(_bare_name, cells) if " " in name and name in exact}
    if max(len(by_id), len(by_name), len({clean_orcid(cell) for cell in cells} - {""})) > 1:
        return True
    if row.separator == ";" and all("," in cell for cell in cells):
        return True
    # In a list of one line, a cell that is taken for a remark would be a person who is lost.
    is_one_name = any(name in exact and (by_id or name != _bare_name(cells[0])) for name in names)
    return alone and row.separator in ",;" and bool(by_id or by_name) and not is_one_name


def _names_in(row: Row, ids: Meanings) -> list[str]:
    """The ways to read a name in the row, the fullest first."""
    if row.roles:
        texts = {
            role: _bare_name(cell)
            for role, cell in zip(row.roles[::-1], row.cells[::-1], strict=True)
            if role and cell not in ids
        }
        surname, given, whole, in_id = (texts.get(role, "") for role in ("surname", "given", "name", "id"))
        # A column headed "id" may hold names, as one headed "author" may hold ids.
        name = (
            f"{surname}, {given or whole}".strip(", ")
            if surname
            else whole or given or (in_id if " " in in_id else "")
        )
        return [name] if name else []
    if row.text in ids and not clean_orcid(row.text):
        return []
    cells = [name for cell in row.cells if cell not in ids and (name := _bare_name(cell))]
    if cells and "," in cells[0]:
        return cells[:1]
    return [", ".join(cells[:count]) for count in (3, 2, 1) if count <= len(cells)]


def _bare_name(cell: str) -> str:
    name = _DECORATION.sub("", without_emails(cell[:MAX_NAME_LENGTH])).strip()
    return name if re.search(r"[^\W\d]", name) else ""


def _match(snapshot: Snapshot, row: Row, names: list[str], ids: Meanings, exact: Meanings) -> Listed:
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
        else directory_of(snapshot).candidates(name)
    )
    if clean_orcid(row.text):
        found = [author for author in found if snapshot.authors["orcid"][author] is None]
    return Listed(text, name, found, name in exact or len(found) != 1 or _goes_by(snapshot, found[0], name))


def _goes_by(snapshot: Snapshot, author: int, name: str) -> bool:
    variants = [snapshot.authors["name"][author], *snapshot.authors["name_variants"][author]]
    return any(may_be_same_person(name, variant) for variant in variants)


def _identified(snapshot: Snapshot, texts: Collection[str]) -> Meanings:
    """The texts that are an id, a former id, an ORCID or a Lattes number, with whom they mean."""
    keys = [(text, text) for text in texts]
    for text in texts:
        if len(text) >= 16 and (orcid := clean_orcid(text)):
            keys.append((text, orcid))
        if lattes := _LATTES_ID.fullmatch(text):
            keys.append((text, f"lattes:{lattes[1]}"))
    asked = pl.DataFrame(keys, {"text": pl.String, "key": pl.String}, orient="row")
    current = snapshot.authors.select(key="id").with_row_index("author")
    return _look_up(asked, directory_of(snapshot).tables["aliases"]) | _look_up(asked, current)


@per_version
def _names_in_any_order(snapshot: Snapshot) -> pl.DataFrame:
    in_order = pl.col("key").str.split(" ").list.sort().list.join(" ")
    return directory_of(snapshot).tables["names"].with_columns(in_order).unique().sort("key", "author")


def _named_exactly(snapshot: Snapshot, names: Collection[str]) -> Meanings:
    """The names whose words, in any order, are all those of someone's name."""
    if not names:
        return {}
    index = _names_in_any_order(snapshot)
    keys = [(name, " ".join(sorted(words))) for name in names if (words := name_words(name))]
    return _look_up(pl.DataFrame(keys, {"text": pl.String, "key": pl.String}, orient="row"), index)


def _look_up(asked: pl.DataFrame, index: pl.DataFrame) -> Meanings:
    """`index` is sorted by key."""
    starts, stops = (index["key"].search_sorted(asked["key"], side) for side in ("left", "right"))
    authors = index["author"].to_numpy()
    return {
        text: list(dict.fromkeys(authors[start:stop].tolist()))
        for text, start, stop in zip(asked["text"], starts, stops, strict=True)
        if start < stop
    }
