"""The joint papers and supervisions that the records hold between two sets of authors."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

import numpy as np
import polars as pl

from app.contracts.answers import counted
from app.contracts.errors import RequestError
from app.core.arrays import Ints
from app.features.conflicts.models import Rules
from app.workspace.snapshot import Snapshot
from loaders.work_types import NO_COAUTHORSHIP, work_type

MAX_TIES = 500_000
PAPERS_SHOWN = 3
LONGEST_SUPERVISION = 6  # years; a CV may date a supervision by its end alone
YEARS_IN_PRESS = 2  # from the work on a paper to its date
EDITED = "edited-book"
_LEVELS = {"phd": "PhD", "masters": "master's", "postdoc": "postdoc"}


class Tie(NamedTuple):
    reviewer: int
    applicant: int
    text: str
    boundary: bool = False
    is_sure: bool = True  # False where the records leave it open whether the rule holds
    papers: tuple[int, ...] = ()


class Span(NamedTuple):
    """The window of a rule, with both ends."""

    first: date
    last: date
    text: str = ""  # the rule, in words

    def overlaps(self, earliest: pl.Expr, latest: pl.Expr) -> pl.Expr:
        return (latest >= _number(self.first)) & (earliest <= _number(self.last))

    def lies_mostly_after(self, year: int | None) -> bool:
        return year is not None and 2 * (self.last - date(year, 12, 31)) > self.last - self.first

    def contains(self, earliest: pl.Expr, latest: pl.Expr) -> pl.Expr:
        return (earliest >= _number(self.first)) & (latest <= _number(self.last))


def _number(day: date) -> int:
    return day.year * 10_000 + day.month * 100 + day.day


WHOLE_YEAR = pl.col("year") * 10_000 + 101, pl.col("year") * 10_000 + 1231


def _paper_days() -> tuple[pl.Expr, pl.Expr]:
    """The earliest and the latest day that a paper's date allows."""
    month, day = (pl.col("date").str.slice(start, 2).cast(pl.Int64, strict=False) for start in (5, 8))
    last_of_month = pl.date(pl.col("year"), month.fill_null(12).clip(1, 12), 1).dt.month_end().dt.day()
    year = pl.col("year") * 10_000
    return (
        year + month.fill_null(1) * 100 + day.fill_null(1),
        year + month.fill_null(12) * 100 + day.fill_null(last_of_month),
    )


def meetings(left: pl.DataFrame, right: pl.DataFrame, on: str) -> pl.DataFrame:
    """Each reviewer with each other applicant that has the same `on`, whose columns end in "_right"."""
    sizes = left.group_by(on).len().join(right.group_by(on).len(), on)
    if sizes.select((pl.col("len").cast(pl.Int64) * pl.col("len_right")).sum()).item() > 20 * MAX_TIES:
        raise too_many_ties()
    return left.join(right, on).filter(pl.col("author") != pl.col("author_right"))


def too_many_ties() -> RequestError:
    return RequestError(f"The two lists have more than {MAX_TIES:,} ties. Screen the applicants in parts.")


def bylines_in(snapshot: Snapshot, authors: Ints, span: Span) -> pl.DataFrame:
    """The authors' papers that may be work of the span.

    `within` marks those whose date overlaps it, and `inside` those whose date lies wholly in it. The rest are
    undated, dated soon after it, or were still in press shortly before it.
    """
    authorships = snapshot.corpus.papers_by_author[authors].tocoo()
    year = snapshot.corpus.year[authorships.col]
    near = (year < 0) | (
        (year >= span.first.year - YEARS_IN_PRESS) & (year <= span.last.year + YEARS_IN_PRESS)
    )
    rows = pl.DataFrame({"author": authors[authorships.row[near]], "paper": authorships.col[near]})
    earliest, latest = pl.col("earliest"), pl.col("latest")
    is_soon_after = earliest.is_between(_number(span.last), _number(span.last) + YEARS_IN_PRESS * 10_000)
    return (
        rows.hstack(snapshot.papers.select("year", "date", "byline_cut", "type", "accepted")[rows["paper"]])
        .lazy()
        .with_columns(
            pl.col("type").fill_null(""), **dict(zip(("earliest", "latest"), _paper_days(), strict=True))
        )
        .with_columns(
            within=span.overlaps(earliest, latest).fill_null(span.first == date.min),
            inside=span.contains(earliest, latest).fill_null(False),
        )
        .filter(pl.col("within") | pl.col("accepted") | is_soon_after.fill_null(True))
        .filter(~pl.col("type").is_in(list(NO_COAUTHORSHIP)))
        .collect()
    )


def coauthorships(
    snapshot: Snapshot, reviewers: Ints, applicants: Ints, span: Span, rules: Rules
) -> Iterator[Tie]:
    assert rules.coauthorship
    left_out = [*map(work_type, rules.coauthorship.leave_out), *([EDITED] if rules.coediting else [])]
    bylines = bylines_in(snapshot, reviewers, span).filter(~pl.col("type").is_in(left_out))
    return _joint_works(snapshot, bylines, applicants, span, rules.coauthorship.papers)


def coeditorships(
    snapshot: Snapshot, reviewers: Ints, applicants: Ints, span: Span, rules: Rules
) -> Iterator[Tie]:
    bylines = bylines_in(snapshot, reviewers, span).filter(pl.col("type") == EDITED)
    return _joint_works(snapshot, bylines, applicants, span, 1)


def _joint_works(
    snapshot: Snapshot, bylines: pl.DataFrame, applicants: Ints, span: Span, enough: int
) -> Iterator[Tie]:
    theirs = snapshot.corpus.papers_by_author[applicants].tocoo()
    joint = (
        meetings(bylines, pl.DataFrame({"author": applicants[theirs.row], "paper": theirs.col}), "paper")
        # Papers in the window speak for a pair. Failing those, the latest other one does.
        .filter(pl.col("within") == pl.col("within").any().over("author", "author_right"))
        .sort("latest", "paper", descending=True, nulls_last=True)
        .group_by("author", "author_right")
        .agg(
            pl.col("paper").head(PAPERS_SHOWN),
            pl.len(),
            pl.first("year", "accepted", "within"),
            pl.any("inside"),
            (pl.col("type") == EDITED).mean(),
        )
    )
    for reviewer, applicant, papers, count, year, accepted, within, inside, edited in joint.iter_rows():
        noun = {0: "joint paper", 1: "jointly edited book"}.get(edited, "joint publication")
        if within:
            when = f"{'accepted ' if accepted else ''}in {year}" if year else "undated"
            text = f"{counted(count, noun)}{', the latest' if count > 1 else '' if year else ','} {when}."
        elif year is None:
            text = f"A {noun} that has no year."
        elif year < span.last.year:
            text = f"A {noun} that was accepted in {year}, and may have appeared since."
        else:
            text = f"A {noun} {'accepted for' if accepted else 'dated'} {year}, after the screen's date."
        yield Tie(reviewer, applicant, text, within and not inside, within and count >= enough, tuple(papers))


def rows_of(table: pl.DataFrame, column: str, authors: Ints) -> pl.DataFrame:
    return table.filter(np.isin(table[column].to_numpy(), authors, kind="table"))


def supervisions(
    snapshot: Snapshot, reviewers: Ints, applicants: Ints, span: Span, rules: Rules
) -> Iterator[Tie]:
    assert rules.supervision
    table = snapshot.tables["SUPERVISED"].select("source", "target", "level", "first_year", "year", "ongoing")
    names, levels = snapshot.authors["name"], rules.supervision.levels
    for ends in (("source", "target"), ("target", "source")):
        found = rows_of(rows_of(table, ends[0], reviewers), ends[1], applicants).unique().sort(pl.all())
        for row in found.iter_rows(named=True):
            if placed := _placed(row["first_year"], row["year"], row["ongoing"], span):
                when, boundary, is_sure = placed
                level = f"{_LEVELS.get(row['level'], row['level'])}, " if row["level"] else ""
                text = f"{names[row['source']]} supervised {names[row['target']]} ({level}{when})."
                is_named = not levels or not row["level"] or row["level"] in levels
                text += "" if is_named else " The rule does not name this level."
                yield Tie(row[ends[0]], row[ends[1]], text, boundary, is_sure and is_named)


def _placed(first: int | None, last: int | None, ongoing: bool, span: Span) -> tuple[str, bool, bool] | None:
    """A supervision's years in words, whether they only touch the span, and whether they surely overlap it."""
    last = last or first
    if last is None:
        return "undated", False, span.first == date.min
    start = min(first or last, last)
    when = f"{start}-{last}" if start < last else str(last)
    when += ", in progress at the CV's date" if ongoing else ""
    if start <= span.last.year and last >= span.first.year:
        years = range(max(start, span.first.year), min(last, span.last.year) + 1)
        is_inside = any(span.first <= date(year, 1, 1) and date(year, 12, 31) <= span.last for year in years)
        return when, not (is_inside or start < span.first.year <= span.last.year < last), True
    if ongoing and last < span.first.year <= last + LONGEST_SUPERVISION:
        return f"{when}, so perhaps still later", False, False
    if first is None and span.last.year < last <= span.last.year + LONGEST_SUPERVISION:
        return f"{when}, so perhaps begun by then", False, False
    return None
