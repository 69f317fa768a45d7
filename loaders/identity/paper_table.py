"""One paper from the records that describe it, and the table of papers."""

from collections.abc import Iterable, Sequence
from itertools import chain
from operator import attrgetter
from typing import Any

import polars as pl
import pyarrow as pa
from msgspec.structs import replace

from loaders.identity.papers import NATIVE, type_of
from loaders.identity.references import Rows
from loaders.records import Record

_FROM_ONE_RECORD = ("title", "doi", "venue", "abstract", "affiliations", "organisations")


def pooled(records: Sequence[Record]) -> Record:
    """Each field comes from the most trusted record that has it. Keywords and funding come from all."""
    if len(records) == 1:
        return records[0]
    # A record stored before acceptance was read does not say that the paper is out, unless it has a volume.
    in_press = {record.id for record in records if record.accepted}
    published = [
        one
        for one in records
        if not (one.accepted or one.supplement) and (one.volume or one.id not in in_press)
    ]
    year = _first("year", [*published, *records])
    return replace(
        records[0],
        year=year,
        date=_first("date", [record for record in records if record.year == year]),
        type=type_of(records),
        accepted=not published,
        keywords=tuple(dict.fromkeys(chain.from_iterable(record.keywords for record in records))),
        funding=tuple(dict.fromkeys(chain.from_iterable(record.funding for record in records))),
        **{field: _first(field, records) for field in _FROM_ONE_RECORD},
    )


def _first(field: str, records: Sequence[Record]) -> Any:
    return next(filter(None, map(attrgetter(field), records)), getattr(records[0], field))


def paper_table(groups: Sequence[Sequence[Record]], papers: Sequence[Record], hashes: Rows) -> pl.DataFrame:
    """`papers` are the `groups`, pooled."""
    texts = {
        field: pl.Series(list(map(attrgetter(field), papers)), dtype=pl.String).replace("", None)
        for field in ("id", "date", "title", "doi", "venue", "abstract", "type")
    }
    return pl.DataFrame(texts).with_columns(
        year=pl.Series([paper.year for paper in papers], dtype=pl.Int64),
        accepted=pl.Series([paper.accepted for paper in papers], dtype=pl.Boolean),
        source_ids=_lists(map(_source_ids, groups)),
        funders=_lists([award.funder for award in paper.funding] for paper in papers),
        grants=_lists([award.grant for award in paper.funding] for paper in papers),
        reference_hashes=pl.Series(pa.LargeListArray.from_arrays(hashes.starts, hashes.values)),
    )


def _lists(rows: Iterable[list[str]]) -> pl.Series:
    return pl.Series(pa.array(rows, pa.large_list(pa.large_string())))


def _source_ids(records: Sequence[Record]) -> list[str]:
    found = {source_id for record in records for source_id in record.source_ids}
    return sorted(
        found.union(record.id for record in records if record.source != NATIVE and not record.supplement)
    )
