"""Whether `impact`'s intervals hold 1 for cohorts that no programme touched, and what it can detect."""

from collections.abc import Iterator

import numpy as np

from app.core.arrays import Ints
from app.core.errors import MethodError
from app.core.impact.comparison import Comparison, Estimate
from app.core.kernels.sparse import row_of
from app.core.layers.corpus import Period
from app.core.progress import silent
from app.directory.communities import communities_of
from app.features.impact.start import Start, start_of
from app.workspace.snapshot import Snapshot

COHORT = 100
SMALLEST = 30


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
