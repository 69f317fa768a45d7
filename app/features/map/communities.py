"""What can be said of each community, and of each two. Every count takes papers of any size."""

from collections import Counter
from itertools import combinations

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from app.core.arrays import Floats, Ints
from app.core.communities.contrast import rising
from app.core.communities.layout import pack_circles
from app.core.kernels.sparse import ones, row_of, unit_rows
from app.core.layers.corpus import Period
from app.directory import places
from app.directory.communities import Communities, communities_of
from app.features.map.models import Community, Growth, Headcount, RisingTopic, Tie
from app.workspace.caches import per_period
from app.workspace.snapshot import Snapshot
from loaders.countries import country_name

RECENT_YEARS = 5
WHOLE_YEAR = 0.8  # of the year before's papers
LISTED = 5
# A gap joins two of the closest communities, whose joint papers are at most this share of the smaller's.
GAP_CLOSENESS, GAP_SHARE, MOST_GAPS = 0.1, 0.03, 10


def growth_spans(snapshot: Snapshot, period: Period) -> tuple[Period, Period] | None:
    last, papers = min(snapshot.now_in(period), period.last), snapshot.totals.papers_by_year
    # Exports are made in mid-year, and a part of a year would pass for a decline.
    if last == snapshot.latest_year and papers.get(last, 0) < WHOLE_YEAR * papers.get(last - 1, 0):
        last -= 1
    length = min(RECENT_YEARS, (last - max(period.first, snapshot.period().first) + 1) // 2)
    if length < 1:
        return None
    return Period(last - 2 * length + 1, last - length), Period(last - length + 1, last)


def growth_of(years: Ints, spans: tuple[Period, Period] | None) -> Growth | None:
    if not spans:
        return None
    earlier, recent = (int(span.holds(years).sum()) for span in spans)
    return Growth(earlier=str(spans[0]), recent=str(spans[1]), earlier_papers=earlier, recent_papers=recent)


def main_places(snapshot: Snapshot, period: Period) -> pl.DataFrame:
    """Each author's institution, by name, and country at the period's end."""
    where = places.main_addresses(snapshot, period.last, with_cv=places.reaches_present(snapshot, period))
    return where.select("country", institution=snapshot.institutions["name"].gather(where["institution"]))


@per_period
def described(snapshot: Snapshot, period: Period) -> tuple[list[Community], list[Tie]]:
    found = communities_of(snapshot, period)
    sizes = found.members.sum(axis=0)
    if not len(sizes):
        return [], []
    written = ones(found.paper_shares)
    joint = (written @ written.T).toarray()
    closeness = (unit_rows(found.profiles) @ unit_rows(found.profiles).T).toarray().clip(max=1)
    together = joint / np.sqrt(np.outer(joint.diagonal(), joint.diagonal()))
    radii = np.sqrt(sizes / sizes.sum())
    centres = pack_circles(radii, closeness + together)
    where, spans = main_places(snapshot, period), growth_spans(snapshot, period)
    groups = []
    for number, (x, y) in enumerate(centres.round(4).tolist()):
        papers = found.papers[row_of(written, number)]
        years, members = snapshot.corpus.year[papers], where.filter(found.of_author == number)
        groups.append(
            Community(
                id=number + 1,
                label=found.labels[number],
                size=sizes[number],
                papers=len(papers),
                papers_by_year=dict(sorted(Counter(years.tolist()).items())),
                topics=found.topics[number],
                rising=_rising(found, *(papers[span.holds(years)] for span in spans)) if spans else [],
                growth=growth_of(years, spans),
                institutions=[
                    Headcount(name=name, people=n) for name, n in _commonest(members["institution"])
                ],
                countries=[
                    Headcount(name=country_name(code), people=n) for code, n in _commonest(members["country"])
                ],
                x=x,
                y=y,
                radius=round(radii[number], 4),
            )
        )
    return groups, _ties(found, joint, closeness)


def _commonest(values: pl.Series) -> list[tuple[str, int]]:
    counts = values.drop_nulls().value_counts()
    return counts.sort("count", values.name, descending=[True, False]).head(LISTED).rows()


def _rising(found: Communities, earlier: Ints, recent: Ints) -> list[RisingTopic]:
    terms = found.terms
    before, now = terms.used[earlier], terms.used[recent]
    uses_before, uses_now = before.sum(axis=0), now.sum(axis=0)
    # Later records often carry more keywords. A term rises only if it outgrows the others.
    detail = (now.nnz / max(len(recent), 1)) / max(before.nnz / max(len(earlier), 1), 1e-9)
    best = rising(uses_now, len(recent) * max(detail, 1), uses_before, len(earlier))
    return [
        RisingTopic(topic=terms.names[term], earlier_papers=uses_before[term], recent_papers=uses_now[term])
        for term in terms.shown(best, LISTED)
    ]


def _ties(found: Communities, joint: Ints, closeness: Floats) -> list[Tie]:
    pairs = sorted(combinations(range(len(joint)), 2), key=lambda pair: -closeness[pair])
    gaps = [
        (a, b)
        for a, b in pairs
        if closeness[a, b] >= GAP_CLOSENESS and joint[a, b] <= GAP_SHARE * min(joint[a, a], joint[b, b])
    ][:MOST_GAPS]
    return [
        Tie(
            a=a + 1,
            b=b + 1,
            joint_papers=joint[a, b],
            closeness=round(closeness[a, b], 4),
            is_gap=(a, b) in gaps,
            shared_topics=found.terms.telling(_least(found.profiles, a, b), 3) if (a, b) in gaps else [],
            likely_pairs=None,
        )
        for a, b in sorted(pairs)
    ]


def _least(profiles: csr_array, a: int, b: int) -> Floats:
    least: Floats = profiles[[a, b]].toarray().min(axis=0)
    return least
