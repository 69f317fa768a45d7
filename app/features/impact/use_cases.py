"""Did a programme create collaborations?"""

import numpy as np

from app.contracts.errors import RequestError
from app.core.arrays import Ints, Mask
from app.core.impact.comparison import Comparison
from app.core.impact.expectation import Distance
from app.core.impact.ties import new_ties, ties_of_any_size
from app.core.layers.corpus import Period
from app.directory.lists import Listed, read_people
from app.directory.search import directory_of
from app.features.impact.models import Impact, ImpactRequest, KindOfTie, LeftOut, NewPair, YearOfTies
from app.features.impact.start import start_of
from app.workspace.periods import train_and_test
from app.workspace.provenance import with_lists_abridged
from app.workspace.snapshot import Snapshot
from app.workspace.workspace import Workspace

MAX_COHORT = 5000
YEARS_BEFORE = 8
FEWEST_BEFORE = 10  # new co-authors, for a check of the years before
DISTANCES = {
    Distance.SAME_INSTITUTION: "Within an institution",
    Distance.SAME_COUNTRY: "Across institutions, in one country",
    Distance.ABROAD: "Across countries",
    Distance.NOT_KNOWN: "An address is not known",
}


def impact(workspace: Workspace, request: ImpactRequest) -> Impact:
    snapshot = workspace.snapshot()
    train, test = train_and_test(snapshot, request.train, request.test)
    reading = read_people(snapshot, request.cohort, request.columns)
    cohort, left_out = _cohort_of(snapshot, reading.entries, train)
    population, where, method, list_of = start_of(snapshot, train, test, progress=workspace.progress)
    compared = Comparison(population, where, cohort, list_of, workspace.progress)
    estimates = {
        ("among", "Among the cohort"): compared.estimate(among=True),
        ("others", "With others"): compared.estimate(among=False),
    }
    if not (compared.distances == Distance.NOT_KNOWN).all():
        estimates |= {
            (one.name.lower(), title): compared.estimate(distance=one) for one, title in DISTANCES.items()
        }
    whole, years = compared.estimate(), _years(snapshot, compared, train, test)
    ours, theirs = np.sum(
        [(0, 0), *((one.cohort, one.matched) for one in years if one.year <= train.last)], axis=0
    )
    pairs = _pairs(snapshot, compared, test)
    hidden = [f"Ties with hidden people are counted, but not listed: {whole.observed - len(pairs):,}."]
    return Impact(
        **whole._asdict(),
        train=str(train),
        test=str(test),
        people=len(cohort),
        members=directory_of(snapshot).people(cohort),
        left_out=left_out,
        expected_by_forecast=compared.by_forecast,
        expected_by_matching=compared.by_matching,
        matched_cohorts=len(compared.matched),
        max_team_size=population.max_team_size,
        other_ties=ties_of_any_size(snapshot.corpus, test, compared.is_member) - whole.observed,
        kinds=[
            KindOfTie(kind=kind, title=title, **one._asdict()) for (kind, title), one in estimates.items()
        ],
        years=years,
        before=ours / theirs if theirs * len(cohort) >= FEWEST_BEFORE else None,
        pairs=pairs,
        notes=reading.notes() + (hidden if len(pairs) < whole.observed else []),
        provenance=snapshot.provenance(with_lists_abridged(request), f"{train},{test}", method),
    )


def _cohort_of(snapshot: Snapshot, entries: list[Listed], train: Period) -> tuple[Ints, list[LeftOut]]:
    """Those listed who can be counted, and why the others cannot."""
    corpus, directory = snapshot.corpus, directory_of(snapshot)
    if len(entries) > MAX_COHORT:
        raise RequestError(
            f"The cohort has {len(entries):,} entries, and the limit is {MAX_COHORT:,}. Divide it."
        )
    members, left_out = set(), []
    for entry in entries:
        if entry.author is None:
            people = "; ".join(f"{one.name} ({one.id})" for one in directory.people(entry.candidates[:5]))
            reason = f"{entry.doubt} Give the id of the one meant: {people}." if people else entry.doubt
        elif not directory.visible[entry.author]:
            reason = "Is hidden."
        elif not train.holds(corpus.year[corpus.papers_of(entry.author)]).any():
            reason = f"Has no loaded paper in {train}, so nothing can be expected."
        else:
            members.add(entry.author)
            continue
        left_out.append(LeftOut(entry=entry.text, reason=reason))
    return np.array(sorted(members), np.int64), left_out


def _years(snapshot: Snapshot, compared: Comparison, train: Period, test: Period) -> list[YearOfTies]:
    corpus, loaded = snapshot.corpus, snapshot.period()
    # In the first loaded year every co-author would look new.
    first = max(train.first, loaded.first + 1, train.last - YEARS_BEFORE + 1)

    def a_person(gained: Ints, people: Mask | Ints) -> float:
        return round(float(gained[people].mean()), 4)

    found = []
    for year in range(first, min(test.last, loaded.last) + 1):
        gained = new_ties(corpus, Period(year, year), snapshot.settings.max_team_size).by_author(
            corpus.author_count
        )
        found.append(
            YearOfTies(
                year=year,
                cohort=a_person(gained, compared.is_member),
                matched=a_person(gained, compared.matched),
            )
        )
    return found


def _pairs(snapshot: Snapshot, compared: Comparison, test: Period) -> list[NewPair]:
    corpus, directory, ties = snapshot.corpus, directory_of(snapshot), compared.ties
    pairs = []
    for tie in np.lexsort((ties.paper, corpus.year[ties.paper], ~compared.among)).tolist():
        ends = sorted((ties.u[tie], ties.v[tie]), key=lambda author: not compared.is_member[author])
        if directory.visible[ends].all():
            joint = np.intersect1d(corpus.papers_of(ends[0]), corpus.papers_of(ends[1]))
            joint = joint[test.holds(corpus.year[joint])]
            a, b = directory.people(ends)
            pairs.append(
                NewPair(
                    a=a,
                    b=b,
                    both_in_cohort=compared.among[tie],
                    distance=DISTANCES[Distance(compared.distances[tie])],
                    papers=snapshot.paper_summaries(joint[np.argsort(corpus.year[joint], kind="stable")]),
                )
            )
    return pairs
