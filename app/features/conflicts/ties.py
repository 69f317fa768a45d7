"""What the records hold between two sets of authors, rule by rule."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

import numpy as np
import polars as pl

from app.contracts.answers import counted
from app.contracts.errors import RequestError
from app.core.arrays import Ints
from app.directory import places
from app.workspace.snapshot import Snapshot

MAX_TIES = 500_000
PAPERS_SHOWN = 3
LONGEST_SUPERVISION = 6  # years; a CV dates a supervision by its end


class Tie(NamedTuple):
    reviewer: int
    applicant: int
    text: str
    boundary: bool = False
    is_dated: bool = True  # False where the records cannot place it in the window
    papers: tuple[int, ...] = ()


class Span(NamedTuple):
    """The window of a rule, with both ends."""

    first: date
    last: date

    def overlaps(self, earliest: pl.Expr, latest: pl.Expr) -> pl.Expr:
        return (latest >= _number(self.first)) & (earliest <= _number(self.last))

    def contains(self, earliest: pl.Expr, latest: pl.Expr) -> pl.Expr:
        return (earliest >= _number(self.first)) & (latest <= _number(self.last))


def _number(day: date) -> int:
    return day.year * 10_000 + day.month * 100 + day.day


_WHOLE_YEAR = pl.col("year") * 10_000 + 101, pl.col("year") * 10_000 + 1231


def _paper_days() -> tuple[pl.Expr, pl.Expr]:
    """The earliest and the latest day that a paper's date allows."""
    month, day = (pl.col("date").str.slice(start, 2).cast(pl.Int64, strict=False) for start in (5, 8))
    last_of_month = pl.date(pl.col("year"), month.fill_null(12).clip(1, 12), 1).dt.month_end().dt.day()
    year = pl.col("year") * 10_000
    return (
        year + month.fill_null(1) * 100 + day.fill_null(1),
        year + month.fill_null(12) * 100 + day.fill_null(last_of_month),
    )


def _meetings(left: pl.DataFrame, right: pl.DataFrame, on: str) -> pl.DataFrame:
    """Each reviewer with each other applicant that has the same `on`, whose columns end in "_right"."""
    sizes = left.group_by(on).len().join(right.group_by(on).len(), on)
    if sizes.select((pl.col("len").cast(pl.Int64) * pl.col("len_right")).sum()).item() > 20 * MAX_TIES:
        raise too_many_ties()
    return left.join(right, on).filter(pl.col("author") != pl.col("author_right"))


def too_many_ties() -> RequestError:
    return RequestError(f"The two lists have more than {MAX_TIES:,} ties. Screen the applicants in parts.")


def bylines_in(snapshot: Snapshot, authors: Ints, span: Span) -> pl.DataFrame:
    """The authors' papers that may lie in the span: author, paper, year, latest (day), inside and byline_cut."""
    seats = snapshot.corpus.papers_by_author[authors].tocoo()
    year = snapshot.corpus.year[seats.col]
    near = (year < 0) | ((year >= span.first.year) & (year <= span.last.year))
    rows = pl.DataFrame({"author": authors[seats.row[near]], "paper": seats.col[near]})
    days = _paper_days()
    return (
        rows.hstack(snapshot.papers.select("year", "date", "byline_cut")[rows["paper"]])
        .lazy()
        .with_columns(earliest=days[0], latest=days[1])
        .filter(span.overlaps(pl.col("earliest"), pl.col("latest")).fill_null(True))
        .with_columns(inside=span.contains(pl.col("earliest"), pl.col("latest")).fill_null(False))
        .collect()
    )


def coauthorships(snapshot: Snapshot, reviewers: Ints, applicants: Ints, span: Span) -> Iterator[Tie]:
    theirs = snapshot.corpus.papers_by_author[applicants].tocoo()
    joint = (
        _meetings(
            bylines_in(snapshot, reviewers, span),
            pl.DataFrame({"author": applicants[theirs.row], "paper": theirs.col}),
            "paper",
        )
        .sort("inside", "latest", "paper", descending=True, nulls_last=True)
        .group_by("author", "author_right")
        .agg(
            pl.col("paper").head(PAPERS_SHOWN),
            pl.col("year").count().alias("dated"),
            pl.max("year"),
            pl.any("inside"),
        )
    )
    for reviewer, applicant, papers, dated, year, inside in joint.iter_rows():
        if dated or span.first == date.min:
            when = f"{', the latest' if dated > 1 else ''} in {year}" if dated else ", undated"
            yield Tie(
                reviewer,
                applicant,
                f"{counted(dated or len(papers), 'joint paper')}{when}.",
                not inside,
                True,
                tuple(papers),
            )
        else:
            yield Tie(reviewer, applicant, "A joint paper that has no year.", False, False, tuple(papers))


def _of(table: pl.DataFrame, column: str, authors: Ints) -> pl.DataFrame:
    return table.filter(np.isin(table[column].to_numpy(), authors, kind="table"))


def stays_in(snapshot: Snapshot, authors: Ints, span: Span) -> pl.DataFrame:
    """The named institutions of the authors in the span: author, institution, name, year (the last) and inside."""
    stays = _of(snapshot.tables["AFFILIATED_WITH"], "source", authors).filter(span.overlaps(*_WHOLE_YEAR))
    stays = stays.group_by(author="source", institution="target").agg(
        pl.max("year"), inside=span.contains(*_WHOLE_YEAR).any()
    )
    return stays.with_columns(name=snapshot.institutions["name"].gather(stays["institution"])).drop_nulls(
        "name"
    )


def shared_institutions(snapshot: Snapshot, reviewers: Ints, applicants: Ints, span: Span) -> Iterator[Tie]:
    dated = _meetings(
        stays_in(snapshot, reviewers, span), stays_in(snapshot, applicants, span), "institution"
    )
    pair = ["author", "author_right"]
    rows = (
        dated.with_columns(inside=pl.col("inside") & pl.col("inside_right"))
        .sort("inside", "year", "year_right", "name", descending=[True, True, True, False])
        .group_by(pair)
        .agg(pl.first("name", "year", "year_right", "inside"), pl.len())
    )
    for reviewer, applicant, name, year, other_year, inside, count in rows.iter_rows():
        when = year if year == other_year else f"{year} and {other_year}"
        more = f", and at {count - 1} more" if count > 1 else ""
        yield Tie(reviewer, applicant, f"Both at {name} ({when}){more}.", not inside)

    # Someone who has published nothing lately has probably stayed where they were.
    known = places.addresses(snapshot, span.last.year)
    if snapshot.authors["cv_institution"].null_count() < len(snapshot.authors):
        known = pl.concat([known, places.addresses(snapshot, span.last.year, with_cv=True)])

    def last_known(authors: Ints) -> pl.DataFrame:
        rows = _of(known, "author", authors).drop_nulls("institution")
        rows = rows.select("author", name=snapshot.institutions["name"].gather(rows["institution"]))
        return rows.with_columns(key=pl.col("name").str.to_lowercase().str.head(places.UNCUT_LENGTH))

    likely = _meetings(last_known(reviewers), last_known(applicants), "key").join(dated, pair, "anti")
    for reviewer, applicant, name, other in (
        likely.sort("name", "name_right")
        .unique(pair, keep="first")
        .select(*pair, "name", "name_right")
        .iter_rows()
    ):
        text = (
            f"Both were last known at {name}." if name == other else f"Last known at {name} and at {other}."
        )
        yield Tie(reviewer, applicant, text, is_dated=False)


def supervisions(snapshot: Snapshot, reviewers: Ints, applicants: Ints, span: Span) -> Iterator[Tie]:
    table = snapshot.tables["SUPERVISED"].select("source", "target", "year")
    names = snapshot.authors["name"]
    for ends in (("source", "target"), ("target", "source")):
        found = _of(_of(table, ends[0], reviewers), ends[1], applicants).sort(pl.all())
        for row in found.with_columns(inside=span.contains(*_WHOLE_YEAR)).iter_rows(named=True):
            year = row["year"]
            if year is not None and not span.first.year <= year <= span.last.year + LONGEST_SUPERVISION:
                continue
            is_dated = span.first == date.min if year is None else year <= span.last.year
            when = "undated" if year is None else year if is_dated else f"{year}, so perhaps begun by then"
            text = f"{names[row['source']]} supervised {names[row['target']]} ({when})."
            yield Tie(row[ends[0]], row[ends[1]], text, is_dated and not row["inside"], is_dated)
