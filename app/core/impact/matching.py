"""Cohorts of people who were not funded, and were like the funded ones at the start."""

import numpy as np

from app.core.arrays import Floats, Ints
from app.core.impact.population import Population

FEWEST_COHORTS, MOST_COHORTS, MOST_MATCHED = 2, 10, 2000
LEAST_ACTIVITY = 0.9  # of the cohort's; later cohorts fall below it where its equals run out
TRAIT_WEIGHT = 0.3  # against 1 for the log of the usual number of new ties
# What each differing label adds to the squared distance: as much as 1.6 and 1.4 times the usual ties would.
MISMATCH = np.array([0.25, 0.1])


def matched_cohorts(population: Population, cohort: Ints, labels: Ints) -> Ints:
    """Cohorts x members: each member's nearest others, with no one taken twice.

    `labels` has a row for each author: their community and their country.
    """
    pool = np.setdiff1d(np.flatnonzero(population.established), cohort)
    count = min(MOST_COHORTS, max(1, MOST_MATCHED // len(cohort)), len(pool) // len(cohort))
    scale = TRAIT_WEIGHT / np.sqrt(population.traits.shape[1])
    places: Floats = np.column_stack([np.log(population.usual + 1e-12), scale * population.traits])
    pool_places, pool_labels = places[pool], labels[pool]
    lengths = np.square(pool_places).sum(axis=1)
    matched = np.empty((count, len(cohort)), np.int64)
    reach = count * len(cohort) - 1  # so many may be taken before a member's last turn
    # Members choose in rounds, the most active first, as they have the fewest equals.
    order = np.argsort(-population.usual[cohort], kind="stable")
    nearest = []
    for author in cohort[order]:
        distances = lengths - 2 * pool_places @ places[author] + (pool_labels != labels[author]) @ MISMATCH
        distances = distances.round(9)
        near = np.flatnonzero(distances <= np.partition(distances, reach)[reach])
        nearest.append(iter(near[np.argsort(distances[near], kind="stable")[: reach + 1]].astype(np.int32)))
    taken = np.zeros(len(pool), np.bool_)
    for row in matched:
        for member, choices in zip(order, nearest, strict=True):
            chosen = next(choice for choice in choices if not taken[choice])
            row[member], taken[chosen] = pool[chosen], True
    activity = np.cumsum(population.usual[matched].sum(axis=1)) / np.arange(1, count + 1)
    alike = np.count_nonzero(activity >= LEAST_ACTIVITY * population.usual[cohort].sum())
    return matched[: max(FEWEST_COHORTS, int(alike))]
