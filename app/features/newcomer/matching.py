"""Which of a dossier's papers, people and institutions are already loaded."""

from collections.abc import Iterable
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
import polars as pl

from app.core.kernels.sparse import row_of
from app.directory.institutions import institutions_of
from app.directory.lists import match_person
from app.directory.search import directory_of
from app.features.newcomer.dossier import Dossier, likeness_to
from app.workspace.caches import per_version
from app.workspace.snapshot import Snapshot
from loaders.identity.likeness import Likeness
from loaders.identity.names import parse_name
from loaders.identity.titles import DISTINCTIVE_TITLE, plainly_different

MOST_DOUBTS = 3  # a name that could be more loaded people than this says nothing of any


class Matches(NamedTuple):
    """Each maps the dossier's row numbers to the snapshot's."""

    papers: dict[int, int]
    institutions: dict[int, int]
    coauthors: dict[int, int]
    doubtful: dict[int, list[int]]  # co-authors who may be these loaded people
    strangers: list[int]  # the co-authors who are no one loaded for sure, the doubtful too
    own_records: list[int]  # the loaded people who are the newcomer
    namesakes: list[int]  # those who only may be


def matches_of(snapshot: Snapshot, dossier: Dossier) -> Matches:
    graph = dossier.graph
    papers, institutions = (
        _loaded_papers(snapshot, dossier),
        _loaded_institutions(snapshot, graph["Institution"]),
    )
    own_records = _own_records(snapshot, dossier, papers.values())
    new = graph["AUTHORED"].filter(pl.col("target").is_in(list({*dossier.papers} - {*papers})))
    people = sorted(
        {*new["source"], *graph["SUPERVISED"]["source"], *graph["SUPERVISED"]["target"]} - {*dossier.selves}
    )
    candidates = _candidates(snapshot, dossier, [dossier.selves[0], *people], institutions)
    namesakes, _ = candidates.pop(dossier.selves[0])
    candidates = {
        person: ([one for one in them if one not in own_records], is_sure)
        for person, (them, is_sure) in candidates.items()
    }
    found = {person: them[0] for person, (them, is_sure) in candidates.items() if them and is_sure}

    # Where a name leaves doubt, a co-author in common settles it.
    corpus, sure = snapshot.corpus, [*found.values(), *own_records]

    def backed(them: list[int]) -> list[int]:
        unclaimed = (one for one in them if one not in sure)
        tied = [one for one in unclaimed if np.isin(corpus.coauthors(one, corpus.year.max()), sure).any()]
        return tied if len(tied) == 1 else []

    found |= {
        person: one for person, (them, _) in candidates.items() if person not in found for one in backed(them)
    }
    doubtful = {
        person: them
        for person, (them, _) in candidates.items()
        if person not in found and 0 < len(them) <= MOST_DOUBTS
    }
    own_records = sorted([*own_records, *backed(namesakes)])
    namesakes = [one for one in namesakes if one not in (*own_records, *found.values())][:MOST_DOUBTS]
    strangers = [one for one in people if one not in found]
    return Matches(papers, institutions, found, doubtful, strangers, own_records, namesakes)


def _bare(titles: pl.Series) -> pl.Series:
    return titles.str.to_lowercase().str.normalize("NFKD").str.replace_all(r"[\W\p{Mn}]", "")


def _labels(papers: pl.DataFrame) -> pl.DataFrame:
    """A row for each id and DOI of each paper."""
    listed = papers.select(label=pl.concat_list("id", "doi", "source_ids")).with_row_index("paper")
    return listed.explode("label").drop_nulls().unique(maintain_order=True)


@per_version
def paper_labels(snapshot: Snapshot) -> pl.DataFrame:
    """`hash` is that of a reference by this label."""
    labels = _labels(snapshot.papers)
    return labels.with_columns(
        hash=pl.Series([crc32(one.encode()) for one in labels["label"]], dtype=pl.Int64)
    )


@per_version
def _titles(snapshot: Snapshot) -> pl.DataFrame:
    return snapshot.papers.select("year", "venue", title=_bare(snapshot.papers["title"])).with_row_index(
        "paper"
    )


def _loaded_papers(snapshot: Snapshot, dossier: Dossier) -> dict[int, int]:
    """By id or DOI, or else by title and year. A short title must be in the same venue."""
    given, loaded = dossier.graph["Paper"], snapshot.papers
    by_title = (
        given.select("year", "venue", title=_bare(given["title"]))
        .with_row_index("paper")
        .join(_titles(snapshot), "title")
        .filter(
            (pl.col("year") - pl.col("year_right")).abs() <= 1,
            (pl.col("title").str.len_chars() >= DISTINCTIVE_TITLE)
            | ((pl.col("venue") == pl.col("venue_right")) & (pl.col("year") == pl.col("year_right"))),
        )
    )
    by_label = _labels(given).join(paper_labels(snapshot), "label")
    return {
        paper: other
        for pairs in (by_title, by_label)
        for paper, other in sorted(pairs.select("paper", "paper_right").rows())
        # Two spreadsheets may both number their rows from 1.
        if paper in dossier.papers
        and not plainly_different(given["title"][paper] or "", loaded["title"][other] or "")
    }


def _loaded_institutions(snapshot: Snapshot, given: pl.DataFrame) -> dict[int, int]:
    known, rows = institutions_of(snapshot), given.rows(named=True)
    by_id = {row["id"]: row for row in rows}

    def whole(row: dict[str, Any]) -> int | None:
        for text in filter(None, [*row["name_variants"], row["name"], row["name"] and row["id"]]):
            if len(found := known.named(text, row["country"] or "")) == 1:
                return found[0]
        return whole(by_id[row["parent"]]) if row["parent"] else None

    return {number: found for number, row in enumerate(rows) if (found := whole(row)) is not None}


def _own_records(snapshot: Snapshot, dossier: Dossier, loaded_papers: Iterable[int]) -> list[int]:
    """The loaded people who hold the newcomer's ORCID, or have their name on one of their papers."""
    selves = dossier.graph["Author"][dossier.selves]
    names, own = list(map(parse_name, selves["name"])), set()
    for paper in loaded_papers:
        byline = row_of(snapshot.corpus.bylines, paper).tolist()
        fits = [
            likeness_to(names, spellings) for spellings in snapshot.authors["name_variants"].gather(byline)
        ]
        if max(fits, default=Likeness.NONE) > Likeness.MISPRINT:
            own.add(byline[fits.index(max(fits))])
    return sorted(own.union(*map(directory_of(snapshot).identified, selves["orcid"].drop_nulls())))


def _candidates(
    snapshot: Snapshot, dossier: Dossier, people: list[int], institutions: dict[int, int]
) -> dict[int, tuple[list[int], bool]]:
    """Whom each may be, and whether that is sure. They are matched as a list's entries are."""
    places = {
        author: (
            snapshot.institutions["name"][institutions[place]] if place in institutions else "",
            country or "",
        )
        for author, place, country in dossier.graph["AFFILIATED_WITH"]
        .sort("year")["source", "target", "country"]
        .rows()
    }
    found, orcids = {}, snapshot.authors["orcid"]
    for person, row in zip(people, dossier.graph["Author"][people].rows(named=True), strict=True):
        institution, country = places.get(person, ("", ""))
        entry = match_person(snapshot, row["name"], orcid=row["id"])
        if not directory_of(snapshot).identified(row["id"]) or entry.author is None:
            entry = match_person(
                snapshot, row["name"], orcid=row["orcid"] or "", institution=institution, country=country
            )
        possible = [
            one for one in entry.candidates if not row["orcid"] or orcids[one] in (None, row["orcid"])
        ]
        found[person] = ([entry.author], True) if entry.author is not None else (possible, False)
    return found
