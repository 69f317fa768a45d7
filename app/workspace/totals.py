"""Counts a graph once, as it is written, so that `stats` need not."""

from collections.abc import Sequence

import polars as pl

from app.contracts.totals import Coverage, Totals
from cypher.schema import Graph
from loaders.identity.institutions import UNNAMED
from loaders.identity.versions import newest_cvs
from loaders.records import Curriculum, Entry, Record
from loaders.synthetic.corpus import DOI_PREFIX


def count_records(entry: Entry) -> int:
    return len(entry.works) if isinstance(entry, Curriculum) else 1


def _descriptions(entries: Sequence[Entry]) -> int:
    """Records that describe a paper: not bare citations, nor the works of a CV that a newer one replaced."""
    works = sum(len(cv.works) for cv in newest_cvs(entries).values())
    return works + sum(isinstance(entry, Record) and not entry.supplement for entry in entries)


def totals_of(graph: Graph, entries: Sequence[Entry]) -> Totals:
    papers, authored = graph["Paper"], graph["AUTHORED"]
    by_year = dict(papers["year"].drop_nulls().value_counts().sort("year").iter_rows())
    stays = graph["AFFILIATED_WITH"].filter(pl.col("target") != UNNAMED)
    affiliated = authored.join(papers.select("year", target="id"), "target").join(
        stays, ["source", "year"], "semi"
    )
    citing = papers["id"].is_in(graph["CITES"]["source"].implode()) | (
        papers["reference_hashes"].list.len() > 0
    )
    return Totals(
        papers=len(papers),
        authors=len(graph["Author"]),
        keywords=len(graph["Keyword"]),
        citations=len(graph["CITES"]),
        institutions=graph["Institution"]["name"].count(),
        duplicates=max(0, _descriptions(entries) - len(papers)),
        first_year=min(by_year, default=None),
        last_year=max(by_year, default=None),
        papers_by_year=by_year,
        coverage=Coverage(
            year=papers["year"].count(),
            authors=authored["target"].n_unique(),
            doi=papers["doi"].count(),
            venue=papers["venue"].count(),
            keywords=graph["HAS_KEYWORD"]["source"].n_unique(),
            references=int(citing.sum()),
            affiliations=affiliated["target"].n_unique(),
            abstract=papers["abstract"].count(),
            funding=int((papers["funders"].list.len() > 0).sum()),
        ),
        synthetic=papers["doi"].str.starts_with(DOI_PREFIX).any(),
    )
