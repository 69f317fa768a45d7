"""The field as it stood at a programme's start, prepared once for any number of cohorts."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from app.core.arrays import Ints, Ranked
from app.core.impact.expectation import LIST_LENGTH, Whereabouts
from app.core.impact.population import Population
from app.core.kernels.sparse import ones, scaled
from app.core.layers.corpus import UNKNOWN, Period
from app.core.progress import Progress
from app.directory import places
from app.directory.communities import communities_of
from app.features.suggestions.models import ListOptions
from app.features.suggestions.use_cases import Adviser
from app.workspace.caches import per_period
from app.workspace.snapshot import Snapshot


class Start(NamedTuple):
    population: Population
    where: Whereabouts
    method: str
    list_of: Callable[[int], Ranked]


@per_period
def start_of(snapshot: Snapshot, train: Period, test: Period, *, progress: Progress) -> Start:
    corpus, size = snapshot.corpus, len(snapshot.authors)
    adviser = Adviser(snapshot, ListOptions(years=str(train)), progress)
    scorer = adviser.scorer
    progress("Describing the field at the start", 0, 0)
    communities = communities_of(snapshot, train)
    employed = places.addresses(snapshot, train.last).drop_nulls("institution")
    institutions = _membership(employed["author"].to_numpy(), employed["institution"].to_numpy(), size)
    countries = places.main_addresses(snapshot, train.last)["country"]
    country = (countries.rank("dense").cast(pl.Int32) - 1).fill_null(UNKNOWN).to_numpy()
    written = communities.bylines.T.tocsr()
    terms = written @ communities.terms.used[communities.papers]
    rarity = np.log(written.shape[1] / np.maximum(communities.terms.used[communities.papers].sum(axis=0), 1))
    circles = [
        institutions,
        _membership(np.arange(size), country, size),
        communities.members,
        written,
        scaled(terms, columns=rarity),
    ]
    population = Population(corpus, train, test, snapshot.settings.max_team_size, circles)

    @cache
    def list_of(author: int) -> Ranked:
        allowed = population.established.copy()
        allowed[corpus.coauthors(author, test.first - 1)] = False
        return scorer.top(author, LIST_LENGTH, allowed)

    return Start(
        population, Whereabouts(institutions, country, communities.of_author), adviser.method, list_of
    )


def _membership(authors: Ints, groups: Ints, author_count: int) -> csr_array:
    known = groups != UNKNOWN
    shape = author_count, int(groups.max(initial=0)) + 1
    return ones(csr_array((np.ones(np.count_nonzero(known)), (authors[known], groups[known])), shape=shape))
