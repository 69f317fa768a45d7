"""People beyond the pool who could review a proposal that it does not cover."""

from collections.abc import Sequence

import numpy as np

from app.contracts.experts import RELATED, match_of
from app.core.arrays import Floats, Ints
from app.core.layers import ties
from app.core.layers.corpus import Period
from app.core.progress import Progress
from app.directory import filters
from app.directory.expertise.careers import career_of
from app.directory.expertise.matching import Matcher
from app.directory.expertise.terms import term_index
from app.directory.lists import listed_authors
from app.directory.search import directory_of
from app.directory.topics import in_period
from app.features.assignment.barriers import Barriers
from app.features.assignment.models import Outsider
from app.features.assignment.pool import reviewer_of
from app.features.assignment.proposals import Proposal
from app.features.conflicts.models import ScreenOptions
from app.workspace.snapshot import Snapshot

SHORTLIST = 40  # people, found by shared words, whose titles are then encoded
OFFERED = 3
ACTIVE_YEARS = 10
PROPOSALS_AT_ONCE = 50


def outsiders(
    snapshot: Snapshot,
    proposals: Sequence[Proposal],
    vectors: Floats,
    pool: Ints,
    period: Period,
    options: ScreenOptions,
    progress: Progress,
) -> list[list[Outsider]]:
    """For each proposal, the best of those who are related, still publishing and free of any conflict found."""
    now = snapshot.now_in(period)
    is_open = directory_of(snapshot).visible & filters.published_in(
        snapshot, Period(now - ACTIVE_YEARS + 1, now)
    )
    is_open[pool] = False
    found: list[list[Outsider]] = [[] for _ in proposals]
    for start in range(0, len(proposals), PROPOSALS_AT_ONCE):
        progress("Looking beyond the pool", start, len(proposals))
        batch = proposals[start : start + PROPOSALS_AT_ONCE]
        texts = [one.text for one in batch]
        shortlists = _shortlists(snapshot, texts, np.flatnonzero(is_open), period)
        authors = np.unique(np.concatenate(shortlists))
        if not len(authors):
            continue
        matcher = Matcher(snapshot, authors, period, progress, with_abstracts=False)
        fit, closest = matcher.fits(texts, vectors[start : start + PROPOSALS_AT_ONCE])
        entries = listed_authors(snapshot, authors)
        barriers = Barriers(snapshot, entries, range(len(authors)), batch, options)
        for row, shortlist in enumerate(shortlists):
            free = np.flatnonzero(np.isin(authors, shortlist) & ~barriers.barred[row] & (fit[row] >= RELATED))
            found[start + row] = [
                Outsider(
                    reviewer=reviewer_of(snapshot, entries[column]),
                    fit=fit[row, column],
                    match=match_of(fit[row, column]),
                    papers=snapshot.paper_summaries(closest[row, column][closest[row, column] >= 0]),
                    unchecked=barriers.unchecked(row, column),
                    career=career_of(snapshot, int(authors[column])),
                )
                for column in ties.best(free, fit[row, free], OFFERED)[0].tolist()
            ]
    return found


def _shortlists(snapshot: Snapshot, texts: list[str], authors: Ints, period: Period) -> list[Ints]:
    terms, postings = term_index(snapshot).vectors(texts)
    is_counted = in_period(snapshot, np.arange(len(snapshot.papers)), period)
    papers = (snapshot.corpus.papers_by_author[authors] > 0).astype(np.float32)
    # The cube lets a few close papers outweigh many that share a common word.
    scores = (
        papers @ ((terms[[row]] @ postings).toarray()[0] * is_counted) ** 3 for row in range(len(texts))
    )
    return [ties.best(authors, score, SHORTLIST)[0] for score in scores]
