"""Whether `impact`'s intervals hold 1 for cohorts that no programme touched, and what it can detect."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array, vstack

from app.core.arrays import Ints
from app.core.errors import MethodError
from app.core.impact.comparison import Comparison, Estimate
from app.core.impact.population import Population
from app.core.kernels.sparse import row_of
from app.core.layers.corpus import Period
from app.core.progress import silent
from app.directory.communities import communities_of
from app.features.impact.start import Start, start_of
from app.workspace.snapshot import Snapshot
from benchmarks.harness import CORPORA, Bench

COHORT = 100
SMALLEST = 30
PLACEBOS, PLANTED = 60, 10  # cohorts of each kind, and for each effect
EFFECTS = (1.25, 1.5, 1.75, 2, 2.5)


def run(bench: Bench) -> None:
    for name in bench.corpora:
        snapshot = bench.snapshot(name)
        train, test = map(snapshot.period, CORPORA[name][1:])
        placebos, row = list(placebo_estimates(snapshot, train, test, PLACEBOS)), {}
        for kind in ("random", "topic", "institution"):
            wholes = [whole for drawn, whole, _ in placebos if drawn == kind]
            row[f"hold_1,_{kind}"] = _holding(wholes)
        row["hold_1,_among_themselves"] = _holding(
            [among for _, _, among in placebos if among.ratio is not None]
        )
        row["observed_over_expected"] = (
            f"{np.divide(*np.sum([whole[:2] for _, whole, _ in placebos], axis=0)):.2f}"
        )
        start = start_of(snapshot, train, test, progress=silent)
        cohorts = [
            cohort for kind, cohort in placebo_cohorts(snapshot, start, PLANTED, 1) if kind == "random"
        ]
        for effect in EFFECTS:
            found = sum(_planted(start, cohort, effect).low > 1 for cohort in cohorts)
            row[f"{effect}×_found"] = f"{found}/{len(cohorts)}"
        bench.row(corpus=name, **row)


def _holding(estimates: list[Estimate]) -> str:
    return f"{sum(one.low <= 1 <= one.high for one in estimates)}/{len(estimates)}"


def _planted(start: Start, cohort: Ints, effect: float) -> Estimate:
    """Adds papers by a member and an outsider, each drawn by their activity, to multiply the usual ties."""
    real, random = start.population, np.random.default_rng(cohort)
    count = round((effect - 1) * real.usual[cohort].sum())
    outsiders = np.setdiff1d(np.flatnonzero(real.established), cohort)
    teams = [
        random.choice(side, count, p=real.usual[side] / real.usual[side].sum())
        for side in (cohort, outsiders)
    ]
    places = np.tile(np.arange(count), 2), np.concatenate(teams)
    added = csr_array((np.ones(2 * count, np.int32), places), shape=(count, real.corpus.author_count))
    corpus = replace(
        real.corpus,
        bylines=vstack([real.corpus.bylines, added], "csr"),
        year=np.append(real.corpus.year, np.full(count, real.after.last)),
        team_size=np.append(real.corpus.team_size, np.full(count, 2)),
        byline_cut=np.append(real.corpus.byline_cut, np.zeros(count, np.bool_)),
    )
    population = Population(corpus, real.before, real.after, real.max_team_size, real.circles)
    return Comparison(population, start.where, cohort, start.list_of).estimate()


def placebo_cohorts(snapshot: Snapshot, start: Start, count: int, seed: int) -> Iterator[tuple[str, Ints]]:
    """Up to 100 people with a paper in the last three years before the start: any, on a term, or at an institution."""
    random, corpus, train = np.random.default_rng(seed), snapshot.corpus, start.population.before
    recent = np.flatnonzero(Period(train.last - 2, train.last).holds(corpus.year))
    active = np.unique(corpus.bylines[recent].indices)
    communities = communities_of(snapshot, train)
    on_topic = communities.terms.used[communities.papers].T.tocsr() @ communities.bylines
    for kind, groups in (
        ("random", None),
        ("topic", on_topic),
        ("institution", start.where.institutions.T.tocsr()),
    ):
        pools = [active] * count
        if groups is not None:
            among_active = groups[:, active]
            large = np.flatnonzero(np.diff(among_active.indptr) >= SMALLEST)
            pools = [active[row_of(among_active, group)] for group in random.permutation(large)[:count]]
        for pool in pools:
            yield kind, np.sort(random.choice(pool, min(COHORT, len(pool)), replace=False))


def placebo_estimates(
    snapshot: Snapshot, train: Period, test: Period, count: int, seed: int = 0
) -> Iterator[tuple[str, Estimate, Estimate]]:
    """Each cohort's kind, and its estimates for all ties and for those among itself."""
    start = start_of(snapshot, train, test, progress=silent)
    for kind, cohort in placebo_cohorts(snapshot, start, count, seed):
        try:
            compared = Comparison(start.population, start.where, cohort, start.list_of)
        except MethodError:
            continue
        yield kind, compared.estimate(), compared.estimate(among=True)
