"""Searching for people, and their profiles."""

import numpy as np
import polars as pl

from app.core.arrays import Ints
from app.services.models.authors import (
    AuthorSearch,
    Coauthor,
    FoundAuthor,
    FoundAuthors,
    KeywordUse,
    Profile,
    ProfileRequest,
    Stay,
)
from app.services.snapshot import Snapshot
from app.services.workspace import Workspace

RECENT_TITLES = 2
MOST_LISTED = 15


def search_authors(workspace: Workspace, request: AuthorSearch) -> FoundAuthors:
    snapshot = workspace.snapshot()
    found = snapshot.directory.search(request.q)
    return FoundAuthors(
        total=len(found),
        authors=[described(snapshot, int(author)) for author in found[request.offset :][: request.limit]],
        provenance=snapshot.provenance(request),
    )


def described(snapshot: Snapshot, author: int) -> FoundAuthor:
    titles = snapshot.papers["title"]
    recent = [titles[int(paper)] for paper in _newest_first(snapshot, author)[:RECENT_TITLES]]
    return FoundAuthor(
        **snapshot.directory.table.row(author, named=True), recent_titles=list(filter(None, recent))
    )


def profile(workspace: Workspace, request: ProfileRequest) -> Profile:
    snapshot = workspace.snapshot()
    author = snapshot.directory.resolve(request.author)
    papers = _newest_first(snapshot, author)
    others = snapshot.corpus.bylines[papers].indices
    coauthors, joint_papers = _by_frequency(others[(others != author) & snapshot.directory.visible[others]])
    keywords, uses = _by_frequency(snapshot.corpus.keywords[papers].indices)
    facts = snapshot.authors.select("name_variants", "phd_year", "has_cv", "hidden").row(author, named=True)
    return Profile(
        **dict(described(snapshot, author)),
        **facts,
        areas=snapshot.tables["Area"]["name"]
        .gather(_links(snapshot, "WORKS_IN", author)["target"])
        .to_list(),
        affiliations=_stays(snapshot, author),
        keywords=[
            KeywordUse(name=name, papers=count)
            for name, count in zip(
                snapshot.keywords["name"].gather(keywords[:MOST_LISTED]), uses, strict=False
            )
        ],
        coauthor_count=len(coauthors),
        coauthors=[
            Coauthor(**dict(person), joint_papers=count)
            for person, count in zip(
                snapshot.directory.people(coauthors[:MOST_LISTED]), joint_papers, strict=False
            )
        ],
        publications=snapshot.paper_summaries(papers[request.offset :][: request.limit]),
        provenance=snapshot.provenance(request),
    )


def _newest_first(snapshot: Snapshot, author: int) -> Ints:
    return snapshot.corpus.newest_first(snapshot.corpus.papers_of(author))


def _by_frequency(values: Ints) -> tuple[Ints, list[int]]:
    distinct, counts = np.unique(values, return_counts=True)
    order = np.argsort(-counts, kind="stable")
    return distinct[order], counts[order].tolist()


def _links(snapshot: Snapshot, relationship: str, author: int) -> pl.DataFrame:
    links = snapshot.tables[relationship]
    start, stop = np.searchsorted(links["source"].to_numpy(), np.array([author, author + 1], np.int32))
    return links[int(start) : int(stop)]


def _stays(snapshot: Snapshot, author: int) -> list[Stay]:
    stays = (
        _links(snapshot, "AFFILIATED_WITH", author)
        .group_by("target", maintain_order=True)
        .agg(
            pl.col("city", "country").drop_nulls().last(), first_year=pl.min("year"), last_year=pl.max("year")
        )
        .sort("last_year", "first_year", descending=[True, False], nulls_last=True, maintain_order=True)
    )
    names = snapshot.institutions["name"]
    return [Stay(institution=names[row.pop("target")], **row) for row in stays.iter_rows(named=True)]
