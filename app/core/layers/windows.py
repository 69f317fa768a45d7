"""Preparing a study: how the co-authorship network grows with the window, and which keywords lead."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from app.core.arrays import Ints
from app.core.layers.corpus import Period
from app.core.layers.network import Network


class Window(NamedTuple):
    period: Period
    authors: int
    giant_component: int

    @property
    def giant_share(self) -> float:
        return self.giant_component / self.authors


def growing_windows(network: Network) -> list[Window]:
    """One window from the network's first year to each of its years that has papers."""
    years = network.corpus.year[network.papers]
    size = network.corpus.author_count
    components, active = np.arange(size), np.zeros(size, np.bool_)
    windows = []
    for year in np.unique(years):
        # A year's papers only join the components that earlier years left.
        bylines = network.bylines[np.flatnonzero(years == year)]
        leads = np.repeat(bylines.indices[bylines.indptr[:-1]], np.diff(bylines.indptr))
        joins = coo_array(
            (np.ones(bylines.nnz), (components[leads], components[bylines.indices])), (size, size)
        )
        components = connected_components(joins, directed=False)[1][components]
        active[bylines.indices] = True
        giant = int(np.bincount(components[active]).max())
        windows.append(Window(Period(network.period.first, int(year)), int(active.sum()), giant))
    return windows


def recommended_window(windows: Sequence[Window]) -> Window:
    """The narrowest from which the giant component holds over half of the authors and its growth slows.

    Where it never settles above half, the widest.
    """
    shares = np.array([window.giant_share for window in windows])
    gains = np.diff(shares, prepend=0)
    slowing = np.append(gains[1:] <= gains[:-1], True)
    settled = np.minimum.accumulate(shares[::-1])[::-1] > 0.5
    return next((window for window, fit in zip(windows, settled & slowing, strict=True) if fit), windows[-1])


def top_keywords(network: Network, count: int) -> tuple[Ints, Ints]:
    """The keywords on the most kept papers, and how many papers each is on."""
    papers = np.bincount(network.links.keywords[network.papers].indices)
    leading = np.argsort(-papers, kind="stable")[: min(count, np.count_nonzero(papers))]
    return leading, papers[leading]
