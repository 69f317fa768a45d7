"""The graph's tables, as a function of the ledger's entries and corrections."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import msgspec
import numpy as np
import polars as pl
import pyarrow as pa

from cypher.schema import TABLES, Graph, polars_schema
from loaders.identity.author_tables import author_tables
from loaders.identity.authors import resolve_authors
from loaders.identity.evidence import Evidence
from loaders.identity.mentions import Mentions
from loaders.identity.papers import NATIVE, group_records
from loaders.identity.references import Rows, citations, reference_hashes
from loaders.identity.terms import keyword_tables
from loaders.ledger.corrections import Correction
from loaders.records import Curriculum, Entry, Record


def build_graph(entries: Sequence[Entry], corrections: Sequence[Correction] = ()) -> Graph:
    """The same entries give the same tables, in whatever order they come."""
    by_age = sorted((entry for entry in entries if isinstance(entry, Curriculum)), key=_age)
    newest = {cv.id: cv for cv in by_age}
    records = (entry for entry in entries if isinstance(entry, Record))
    groups = group_records(chain(records, *(cv.works for cv in newest.values())))
    mentions = Mentions(groups, newest.values(), [cv for cv in by_age if cv is not newest[cv.id]])
    cited, hashes = citations(groups), reference_hashes(groups)
    authors = resolve_authors(mentions, Evidence(mentions, cited, hashes), corrections)

    papers = [group[0] if len(group) == 1 else _pooled(group) for group in groups]
    ids = pl.Series([paper.id for paper in papers], dtype=pl.String)
    tables = author_tables(papers, mentions, authors, corrections) | keyword_tables(papers, corrections)
    tables["Paper"] = _paper_table(groups, papers, hashes).with_columns(
        id=ids,
        author_count=np.bincount(tables["AUTHORED"]["paper"].to_numpy(), minlength=len(papers)),
        byline_cut=pl.Series(mentions.cut, dtype=pl.Boolean),
    )
    tables["CITES"] = pl.DataFrame({"source": ids.gather(cited.papers()), "target": ids.gather(cited.values)})
    for name, end in (("AUTHORED", "target"), ("HAS_KEYWORD", "source")):
        tables[name] = tables[name].with_columns(ids.gather(tables[name]["paper"]).alias(end))
    return {
        name: tables[name].select(*columns).cast(polars_schema(columns)) for name, columns in TABLES.items()
    }


def _age(cv: Curriculum) -> tuple[str, str, int, bytes]:
    return cv.id, cv.updated, len(cv.works), msgspec.msgpack.encode(cv)


def _pooled(records: Sequence[Record]) -> Record:
    """Each field comes from the most trusted record that has it."""

    def first(field: str, among: Sequence[Record] = records) -> Any:
        return next(filter(None, (getattr(record, field) for record in among)), getattr(among[0], field))

    year = first("year")
    return msgspec.structs.replace(
        records[0],
        year=year,
        date=first("date", [record for record in records if record.year == year]),
        title=first("title"),
        doi=first("doi"),
        venue=first("venue"),
        affiliations=first("affiliations"),
        keywords=tuple(dict.fromkeys(keyword for record in records for keyword in record.keywords)),
    )


def _texts(values: list[str]) -> pl.Series:
    return pl.Series(values, dtype=pl.String).replace("", None)


def _source_ids(records: Sequence[Record]) -> list[str]:
    found = {source_id for record in records for source_id in record.source_ids}
    return sorted(
        found.union(record.id for record in records if record.source != NATIVE and not record.supplement)
    )


def _paper_table(groups: Sequence[Sequence[Record]], papers: Sequence[Record], hashes: Rows) -> pl.DataFrame:
    return pl.DataFrame(
        {
            "year": pl.Series([paper.year for paper in papers], dtype=pl.Int64),
            "date": _texts([paper.date for paper in papers]),
            "title": _texts([paper.title for paper in papers]),
            "doi": _texts([paper.doi for paper in papers]),
            "venue": _texts([paper.venue for paper in papers]),
            "source_ids": pl.Series(pa.array(map(_source_ids, groups), pa.large_list(pa.large_string()))),
            "reference_hashes": pl.Series(pa.LargeListArray.from_arrays(hashes.starts, hashes.values)),
        }
    )
