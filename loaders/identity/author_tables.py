"""The tables that describe people: names, bylines, addresses and what CVs add."""

from collections.abc import Iterable, Sequence

import numpy as np
import polars as pl

from cypher.schema import STORED, Graph, polars_schema
from loaders.files.text import fold
from loaders.identity.institutions.stays import Stays
from loaders.identity.labels import ORCID
from loaders.identity.mentions import CvEntries, Mentions
from loaders.identity.naming import Authors
from loaders.ledger.corrections import Correction
from loaders.records import Curriculum, Record, Supervision

# Whether the column `name` spells out a given name.
IS_FULL = pl.col("name").str.replace("^[^,]*,", "").str.contains(r"\p{Ll}{2}|\p{L}{4}|\p{Ll}$")


def author_tables(
    papers: Sequence[Record], mentions: Mentions, authors: Authors, corrections: Sequence[Correction]
) -> Graph:
    """AUTHORED gives its paper by number, in the column `paper`."""
    # Millions of rows are made unique by number, which takes a fraction of the memory that text does.
    of_entry = pl.Series("id", authors.of_entry, pl.String)
    ids = of_entry.unique().sort()
    numbers = of_entry.cast(pl.Enum(ids)).to_physical().cast(pl.UInt32)
    uncorrected = (
        of_entry
        if authors.uncorrected is authors.of_entry
        else pl.Series(authors.uncorrected, dtype=pl.String)
    )
    # Null for the many entries that no correction has moved.
    moved = pl.select(pl.when(uncorrected != of_entry).then(uncorrected)).to_series().alias("uncorrected")
    stays = Stays(papers, mentions, authors.uncorrected, corrections)
    return {
        "Author": _with_cvs(_named(ids, numbers, mentions, authors), mentions.cvs, authors, stays),
        "Institution": stays.institutions(),
        "AUTHORED": _bylines(mentions, ids, numbers, moved),
        "AFFILIATED_WITH": _affiliations(stays, ids, numbers, moved),
        **_cv_tables(mentions.cvs, authors.of_entry),
    }


def _rows(table: str, rows: Iterable[Sequence[object]]) -> pl.DataFrame:
    return pl.DataFrame(list(rows), schema=polars_schema(STORED[table]), orient="row")


def _text_rows(columns: Sequence[str], rows: Iterable[Sequence[str | None]]) -> pl.DataFrame:
    return pl.DataFrame(list(rows), schema=dict.fromkeys(columns, pl.String), orient="row")


def _bylines(mentions: Mentions, ids: pl.Series, numbers: pl.Series, moved: pl.Series) -> pl.DataFrame:
    papers = np.repeat(np.arange(len(mentions.papers), dtype=np.uint32), np.diff(mentions.starts))
    seats = pl.DataFrame(
        {"author": numbers[: len(papers)], "paper": papers, "uncorrected": moved[: len(papers)]}
    )
    seats = seats.unique(["author", "paper"], keep="first", maintain_order=True)
    papers = seats["paper"].to_numpy()
    positions = np.arange(1, len(papers) + 1) - np.searchsorted(papers, papers)
    return seats.with_columns(source=ids.gather(seats["author"]), position=positions)


def _named(ids: pl.Series, numbers: pl.Series, mentions: Mentions, authors: Authors) -> pl.DataFrame:
    """A person is shown under the commonest of their full names; merged people under that of the first."""
    name = pl.col("name")
    written = pl.Series([mention.name for mention in mentions.entries], dtype=pl.String)
    ranks = np.zeros(len(written), np.uint32)
    ranks[list(authors.ranks)] = list(authors.ranks.values())
    named = (
        pl.DataFrame({"author": numbers, "name": written, "rank": ranks})
        .group_by("author", "rank", "name")
        .len()
        .sort(
            "author",
            IS_FULL,
            "rank",
            "len",
            name.str.len_bytes(),
            name,
            descending=[False, True, False, True, True, True],
        )
        .unique(["author", "name"], keep="first", maintain_order=True)
        .group_by("author", maintain_order=True)
        .agg(name.first(), name_variants=name)
        .with_columns(ids, hidden=ids.is_in(sorted(authors.hidden)))
    )
    for column, pairs in (("former_ids", authors.former_ids.items()), ("distinct_from", authors.parted)):
        lists = _text_rows((column, "id"), pairs).sort(column).group_by("id").agg(column)
        named = named.join(lists, "id", "left", maintain_order="left")
    return named.join(
        _text_rows(("id", "orcid"), authors.orcids.items()), "id", "left", maintain_order="left"
    )


def _weight(found: CvEntries) -> tuple[bool, str]:
    return not found.cv.id.startswith(ORCID), found.cv.updated


def _with_cvs(named: pl.DataFrame, cvs: Sequence[CvEntries], authors: Authors, stays: Stays) -> pl.DataFrame:
    # Where an analyst merged two CVs' owners, the newer CV speaks. An ORCID record says less than any.
    newest = {authors.of_entry[owner]: cv for cv, owner, _ in sorted(cvs, key=_weight)}
    owners = _text_rows(
        ("id", "cv_name", "cv_institution", "cv_city", "cv_state", "cv_country"),
        ((author, cv.owner.name, *stays.address(cv.address)) for author, cv in newest.items()),
    ).with_columns(phd_year=pl.Series([cv.phd_year for cv in newest.values()], dtype=pl.Int64))
    return named.join(owners, "id", "left", maintain_order="left").with_columns(
        name=pl.coalesce("cv_name", "name"), has_cv=pl.col("cv_name").is_not_null()
    )


def _affiliations(stays: Stays, ids: pl.Series, numbers: pl.Series, moved: pl.Series) -> pl.DataFrame:
    given, addresses = stays.of_entries()
    given = given.select("year", "row", moved.gather(given["entry"]), author=numbers.gather(given["entry"]))
    given = given.unique(maintain_order=True)
    rows = addresses[given["row"]].with_columns(
        given["year"], given["uncorrected"], source=ids.gather(given["author"])
    )
    is_touched = pl.col("source").is_in(rows.drop_nulls("uncorrected")["source"].implode())
    return pl.concat(
        [rows.filter(~is_touched).drop("uncorrected"), listing_uncorrected(rows.filter(is_touched))],
        how="diagonal",
    )


def listing_uncorrected(stays: pl.DataFrame) -> pl.DataFrame:
    """Makes one row of those that differ only in `uncorrected`, where null stands for the row's `source`."""
    behind = pl.col("uncorrected")
    return (
        stays.with_columns(behind.fill_null(pl.col("source")))
        .group_by(pl.exclude("uncorrected"), maintain_order=True)
        .agg(behind.unique().sort())
        .with_columns(
            behind.list.head(pl.when(behind == pl.concat_list("source")).then(0).otherwise(behind.list.len()))
        )
    )


def _cv_tables(cvs: Sequence[CvEntries], author_of: list[str]) -> Graph:
    area_ids = {area: "-".join(fold(area).split()) for cv, _, _ in cvs for area in cv.areas}
    works_in = [(author_of[owner], area_ids[area]) for cv, owner, _ in cvs for area in cv.areas]
    supervised = []
    for cv, owner, supervisions in cvs:
        for other, supervision in supervisions:
            supervisor, student = (owner, other) if supervision.owner_supervised else (other, owner)
            if author_of[supervisor] != author_of[student]:
                supervised.append((author_of[supervisor], author_of[student], *_terms(cv, supervision)))
    return {
        "Area": _rows("Area", sorted({area_id: area for area, area_id in area_ids.items()}.items())),
        "WORKS_IN": _rows("WORKS_IN", dict.fromkeys(works_in)),
        "SUPERVISED": _rows("SUPERVISED", dict.fromkeys(supervised)),
    }


def _terms(cv: Curriculum, supervision: Supervision) -> tuple[int | None, str | None, int | None, bool]:
    """Its last year, level, first year, and whether it goes on. One in progress runs to the CV's date."""
    level = supervision.level or None
    if not supervision.in_progress:
        return supervision.year, level, None, False
    years = [supervision.year, int(cv.updated[:4]) if cv.updated[:4].isdecimal() else None]
    return max(filter(None, years), default=None), level, supervision.year, True
