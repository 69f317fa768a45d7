"""Searching for people, and their profiles."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from app.core.arrays import Ints
from app.core.kernels.sparse import row_of
from app.core.layers.corpus import UNKNOWN
from app.directory.search import directory_of
from app.features.people.models import (
    AuthorSearch,
    Coauthor,
    FoundAuthor,
    FoundAuthors,
    KeywordUse,
    Profile,
    ProfileRequest,
    Stay,
)
from app.workspace.snapshot import Snapshot
from app.workspace.workspace import Workspace

RECENT_TITLES = 2
MOST_LISTED = 15


def search_authors(workspace: Workspace, request: AuthorSearch) -> FoundAuthors:
    snapshot = workspace.snapshot()
    found = directory_of(snapshot).search(request.q)
    return FoundAuthors(
        total=len(found),
        authors=[described(snapshot, int(author)) for author in found[request.offset :][: request.limit]],
        provenance=snapshot.provenance(request),
    )


def described(snapshot: Snapshot, author: int) -> FoundAuthor:
    titles = snapshot.papers["title"]
    recent = [titles[int(paper)] for paper in _newest_first(snapshot, author)[:RECENT_TITLES]]
    return FoundAuthor(
        **directory_of(snapshot).table.row(author, named=True), recent_titles=list(filter(None, recent))
    )


def profile(workspace: Workspace, request: ProfileRequest) -> Profile:
    # Rows are picked one at a time: for so few, that is several times quicker than a query of the tables.
    snapshot = workspace.snapshot()
    author, corpus = directory_of(snapshot).resolve(request.author), snapshot.corpus
    papers = _newest_first(snapshot, author)
    others = _in_rows(corpus.bylines, papers)
    others = others[others != author]
    coauthors, joint_papers = _by_frequency(others[directory_of(snapshot).visible[others]])
    keywords, uses = _by_frequency(_in_rows(corpus.keywords, papers))
    facts = snapshot.authors.row(author, named=True)
    areas, keyword_names = snapshot.tables["Area"]["name"], snapshot.keywords["name"]
    return Profile(
        **vars(described(snapshot, author)),
        **{name: facts[name] for name in ("name_variants", "phd_year", "has_cv", "hidden")},
        areas=[areas[area] for _, area in _links(snapshot, "WORKS_IN", author)],
        affiliations=_stays(snapshot, author),
        keywords=[
            KeywordUse(name=keyword_names[keyword], papers=count)
            for keyword, count in zip(keywords[:MOST_LISTED].tolist(), uses, strict=False)
        ],
        coauthor_count=len(np.unique(others)),
        cut_bylines=snapshot.papers["byline_cut"].gather(papers).sum(),
        coauthors=[
            Coauthor(**vars(person), joint_papers=count)
            for person, count in zip(
                directory_of(snapshot).people(coauthors[:MOST_LISTED]), joint_papers, strict=False
            )
        ],
        publications=snapshot.paper_summaries(papers[request.offset :][: request.limit]),
        provenance=snapshot.provenance(request),
    )


def _in_rows(matrix: csr_array, rows: Ints) -> Ints:
    return np.concatenate([matrix.indices[:0], *(row_of(matrix, row) for row in rows.tolist())])


def _newest_first(snapshot: Snapshot, author: int) -> Ints:
    return snapshot.corpus.newest_first(snapshot.corpus.papers_of(author))


def _by_frequency(values: Ints) -> tuple[Ints, list[int]]:
    distinct, counts = np.unique(values, return_counts=True)
    order = np.argsort(-counts, kind="stable")
    return distinct[order], counts[order].tolist()


def _links(snapshot: Snapshot, relationship: str, author: int) -> list[tuple[Any, ...]]:
    links = snapshot.tables[relationship]
    start, stop = np.searchsorted(links["source"].to_numpy(), np.array([author, author + 1], np.int32))
    return [links.row(row) for row in range(start, stop)]


def _stays(snapshot: Snapshot, author: int) -> list[Stay]:
    """One for each institution, the latest first."""
    names = snapshot.institutions["name"]
    stays: dict[int, Stay] = {}
    for _, institution, year, city, _, country, *_ in _links(snapshot, "AFFILIATED_WITH", author):  # by year
        if institution not in stays:
            whole = int(snapshot.wholes[institution])
            stays[institution] = Stay(
                institution=names[institution],
                part_of=None if whole in (institution, UNKNOWN) else names[whole],
                city=None,
                country=None,
                first_year=None,
                last_year=None,
            )
        stay = stays[institution]
        if city or country not in (None, stay.country):
            stay.city, stay.country = city, country
        stay.first_year, stay.last_year = stay.first_year or year, year or stay.last_year
    return sorted(stays.values(), key=lambda stay: (-(stay.last_year or 0), stay.first_year or 0))
