"""The tables that describe people: names, bylines, addresses and what CVs add."""

from collections.abc import Iterable, Sequence

import numpy as np
import polars as pl

from cypher.schema import TABLES, Graph, polars_schema
from loaders.files.text import fold
from loaders.identity.authors import Authors
from loaders.identity.institutions.stays import Stays
from loaders.identity.mentions import CvEntries, Mentions
from loaders.ledger.corrections import Correction
from loaders.records import Record


def author_tables(
    papers: Sequence[Record], mentions: Mentions, authors: Authors, corrections: Sequence[Correction]
) -> Graph:
    """AUTHORED gives its paper by number, in the column `paper`."""
    # Millions of rows are made unique by number, which takes a fraction of the memory that text does.
    of_entry = pl.Series("id", authors.of_entry, pl.String)
    ids = of_entry.unique().sort()
    numbers = of_entry.cast(pl.Enum(ids)).to_physical().cast(pl.UInt32)
    stays = Stays(papers, mentions, authors.uncorrected, corrections)
    return {
        "Author": _with_cvs(_named(ids, numbers, mentions, authors), mentions.cvs, authors, stays),
        "Institution": stays.institutions(),
        "AUTHORED": _bylines(mentions, ids, numbers),
        "AFFILIATED_WITH": _affiliations(stays, ids, numbers),
        **_cv_tables(mentions.cvs, authors.of_entry),
    }


def _rows(table: str, rows: Iterable[Sequence[object]]) -> pl.DataFrame:
    return pl.DataFrame(list(rows), schema=polars_schema(TABLES[table]), orient="row")


def _text_rows(columns: Sequence[str], rows: Iterable[Sequence[str | None]]) -> pl.DataFrame:
    return pl.DataFrame(list(rows), schema=dict.fromkeys(columns, pl.String), orient="row")


def _bylines(mentions: Mentions, ids: pl.Series, numbers: pl.Series) -> pl.DataFrame:
    papers = np.repeat(np.arange(len(mentions.papers), dtype=np.uint32), np.diff(mentions.starts))
    seats = pl.DataFrame({"author": numbers[: len(papers)], "paper": papers})
    seats = seats.unique(keep="first", maintain_order=True)
    papers = seats["paper"].to_numpy()
    positions = np.arange(1, len(papers) + 1) - np.searchsorted(papers, papers)
    return seats.with_columns(source=ids.gather(seats["author"]), position=positions)


def _named(ids: pl.Series, numbers: pl.Series, mentions: Mentions, authors: Authors) -> pl.DataFrame:
    """A person is shown under the commonest of their names that spell out a given name."""
    name = pl.col("name")
    is_full = name.str.replace("^[^,]*,", "").str.contains(r"\p{Ll}{2}|\p{L}{4}|\p{Ll}$")
    written = pl.Series([mention.name for mention in mentions.entries], dtype=pl.String)
    named = (
        pl.DataFrame({"author": numbers, "name": written})
        .group_by("author", "name")
        .len()
        .sort(
            "author", is_full, "len", name.str.len_bytes(), name, descending=[False, True, True, True, True]
        )
        .group_by("author", maintain_order=True)
        .agg(name.first(), name_variants=name)
        .with_columns(ids, hidden=ids.is_in(sorted(authors.hidden)))
    )
    former = _text_rows(("former_ids", "id"), authors.former_ids.items())
    return (
        named.join(
            former.sort("former_ids").group_by("id").agg("former_ids"), "id", "left", maintain_order="left"
        )
        .join(_text_rows(("id", "orcid"), authors.orcids.items()), "id", "left", maintain_order="left")
        .with_columns(pl.col("former_ids").fill_null([]))
    )


def _with_cvs(named: pl.DataFrame, cvs: Sequence[CvEntries], authors: Authors, stays: Stays) -> pl.DataFrame:
    # Where an analyst merged two CVs' owners, the newer CV speaks.
    newest = {authors.of_entry[owner]: cv for cv, owner, _ in sorted(cvs, key=lambda found: found.cv.updated)}
    owners = _text_rows(
        ("id", "cv_name", "cv_institution", "cv_city", "cv_state", "cv_country"),
        ((author, cv.owner.name, *stays.address(cv.address)) for author, cv in newest.items()),
    ).with_columns(phd_year=pl.Series([cv.phd_year for cv in newest.values()], dtype=pl.Int64))
    return named.join(owners, "id", "left", maintain_order="left").with_columns(
        name=pl.coalesce("cv_name", "name"), has_cv=pl.col("cv_name").is_not_null()
    )


def _affiliations(stays: Stays, ids: pl.Series, numbers: pl.Series) -> pl.DataFrame:
    given, addresses = stays.of_entries()
    given = given.select("year", "row", author=numbers.gather(given["entry"])).unique(maintain_order=True)
    return addresses[given["row"]].with_columns(given["year"], source=ids.gather(given["author"]))


def _cv_tables(cvs: Sequence[CvEntries], author_of: list[str]) -> Graph:
    area_ids = {area: "-".join(fold(area).split()) for cv, _, _ in cvs for area in cv.areas}
    works_in = [(author_of[owner], area_ids[area]) for cv, owner, _ in cvs for area in cv.areas]
    supervised = []
    for _, owner, supervisions in cvs:
        for other, supervision in supervisions:
            supervisor, student = (owner, other) if supervision.owner_supervised else (other, owner)
            if author_of[supervisor] != author_of[student]:
                supervised.append((author_of[supervisor], author_of[student], supervision.year))
    return {
        "Area": _rows("Area", sorted({area_id: area for area, area_id in area_ids.items()}.items())),
        "WORKS_IN": _rows("WORKS_IN", dict.fromkeys(works_in)),
        "SUPERVISED": _rows("SUPERVISED", dict.fromkeys(supervised)),
    }
