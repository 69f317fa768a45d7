"""Publish or Perish's JSON, which holds what its table does."""

import msgspec

from loaders.formats.kinds import JsonFormat
from loaders.formats.plain_table import PLAIN, row_record
from loaders.records import Record


class _Paper(msgspec.Struct):
    """An unknown number is 0."""

    title: str | None = None
    authors: list[str] | None = None
    year: int | str | None = None
    doi: str | None = None
    venue: str | None = msgspec.field(name="source", default=None)
    volume: int | str | None = None
    page: int | str | None = msgspec.field(name="startpage", default=None)
    abstract: str | None = None
    type: str | None = None


def _record(text: str) -> Record:
    paper = msgspec.json.decode(text, type=_Paper)
    row = msgspec.structs.asdict(paper) | {"authors": "; ".join(paper.authors or ())}
    return row_record(PLAIN, True, {name: str(value) for name, value in row.items() if value})


FORMAT = JsonFormat("Publish or Perish JSON", lambda item: {"cites", "ecc"} <= item.keys(), _record, _Paper)
