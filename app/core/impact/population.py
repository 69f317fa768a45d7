"""Everyone who had published by a programme's start: what they were like, and how many ties they went on to make."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, eye_array

from app.core.arrays import Floats, Ints, Mask
from app.core.impact.interval import ties_per_paper
from app.core.impact.ties import new_ties
from app.core.kernels.sparse import ones, row_maxima, scaled, unit_rows
from app.core.layers.corpus import Corpus, Period

RIDGE, NEWTON_STEPS = 1.0, 25


class Population:
    """Only `ties` and what is counted from them know the years after the start.

    `circles` are matrices with a row for each author, such as author x institution. People whose rows are
    alike may share good or bad years, which no interval may mistake for a programme's effect.
    """

    def __init__(
        self, corpus: Corpus, before: Period, after: Period, max_team_size: int, circles: Sequence[csr_array]
    ) -> None:
        self.corpus, self.before, self.after, self.max_team_size = corpus, before, after, max_team_size
        self._papers = np.flatnonzero(before.holds(corpus.year))
        self._written = ones(corpus.bylines[self._papers]).T.tocsr()
        self.established: Mask = np.diff(self._written.indptr) > 0
        self.all_ties = new_ties(corpus, after, max_team_size)
        self.ties = self.all_ties.where(self.established[self.all_ties.u] & self.established[self.all_ties.v])
        self.gained = self.ties.by_author(corpus.author_count)
        self.circles = circles

    @cached_property
    def traits(self) -> Floats:
        """Author x trait, each with mean 0 and deviation 1 among the established."""
        age = self.before.last - self.corpus.year[self._papers]
        team = self.corpus.team_size[self._papers]
        small = self.corpus.small_teams(self.max_team_size)[self._papers]
        counts = [self._written @ (0.5 ** (age / half_life)) for half_life in (1, 3, 100)]
        counts += [
            self._written @ (0.5 ** (age / 3) * weight) for weight in (small, small * (team - 1), ~small)
        ]
        recent = Period(max(self.before.first, self.before.last - 3), self.before.last)
        counts.append(new_ties(self.corpus, recent, self.max_team_size).by_author(self.corpus.author_count))
        career = row_maxima(scaled(self._written, columns=age + 1.0))
        freshness = row_maxima(scaled(self._written, columns=1 / (age + 1)))
        traits = np.column_stack([*np.log1p([*counts, career]), np.log(counts[1] + 0.01), np.sqrt(freshness)])
        known = traits[self.established]
        standardised: Floats = (traits - known.mean(axis=0)) / np.maximum(known.std(axis=0), 1e-9)
        return standardised

    @cached_property
    def usual(self) -> Floats:
        """The new ties that are usual for someone with each author's traits, by Poisson regression."""
        design = np.column_stack([np.ones(len(self.traits)), self.traits])
        x, y = design[self.established], self.gained[self.established]
        penalty = RIDGE * np.eye(x.shape[1])
        weights = np.zeros(x.shape[1])
        weights[0] = np.log(y.mean() + 1e-9)
        for _ in range(NEWTON_STEPS):
            means = np.exp(x @ weights)
            step = np.linalg.solve((x.T * means) @ x + penalty, x.T @ (y - means) - penalty @ weights)
            weights += step / max(1, np.abs(x @ step).max() / 2)
        usual: Floats = np.exp(design @ weights) * self.established
        return usual

    @cached_property
    def burst(self) -> float:
        """How many ties one paper typically brings one person."""
        ends, papers = np.concatenate(self.ties[:2]), np.tile(self.ties.paper, 2)
        return ties_per_paper(papers.astype(np.int64) * self.corpus.author_count + ends)

    @cached_property
    def _shared_luck(self) -> list[tuple[csr_array, float]]:
        """Each kind of circle, and the covariance of its members' rates, by the method of moments.

        The first has one person a circle, and leaves out what the count of their papers explains.
        """
        surplus = self.gained - self.usual
        own = (surplus @ surplus - self.burst * self.gained.sum()) / (self.usual @ self.usual)
        found = [(eye_array(len(surplus), format="csr"), max(own, 0))]
        for circle in map(unit_rows, self.circles):
            inside = np.diff(circle.indptr) > 0
            together, most = (
                np.square(circle.T @ values).sum() - np.square(values[inside]).sum()
                for values in (surplus, self.usual)
            )
            found.append((circle, max(together / most, 0) if most > 1e-9 else 0))
        return found

    def luck(self, cohort: Ints, others: Ints) -> float:
        """The variance, with no programme, of the log of a cohort's rate of new ties over the others' rate."""
        contrast = np.zeros(len(self.usual))
        contrast[cohort] = self.usual[cohort] / self.usual[cohort].sum()
        contrast[others] = -self.usual[others] / self.usual[others].sum()
        return float(sum(size * np.square(circle.T @ contrast).sum() for circle, size in self._shared_luck))
