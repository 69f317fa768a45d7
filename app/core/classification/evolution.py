"""How a population's co-authorship network changes from period to period."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, triu

from app.core.arrays import Ints, Mask
from app.core.layers.network import Network


class GroupSize(NamedTuple):
    researchers: int
    papers: int  # with an author in the group
    joint_papers: int  # those of them with two or more authors in the network
    links_within: int
    links_out: int

    @property
    def mean_degree(self) -> float:
        return (2 * self.links_within + self.links_out) / max(self.researchers, 1)


def group_sizes(network: Network, members: Mask, groups: Ints, count: int) -> list[GroupSize]:
    """`groups` numbers each author's group, below `count`. `members` holds everyone in the network."""
    authors = np.flatnonzero(members)
    shape = (len(members), count)
    membership = csr_array((np.ones(len(authors), np.int64), (authors, groups[authors])), shape=shape)
    by_paper = (network.bylines @ membership) > 0
    joint = by_paper[np.flatnonzero(np.diff(network.bylines.indptr) > 1)]
    between = membership.T @ (network.layer("c").adjacency > 0) @ membership
    counts = [matrix.sum(axis=0) for matrix in (membership, by_paper, joint)]
    counts += [between.diagonal() // 2, between.sum(axis=1) - between.diagonal()]
    return list(map(GroupSize._make, np.column_stack(counts).tolist()))


def best_connected(network: Network, allowed: Mask) -> Ints:
    """The allowed researchers who have a link, those with the most first."""
    degrees = network.layer("c").degrees * allowed
    return np.argsort(-degrees, kind="stable")[: np.count_nonzero(degrees)]


def links_among(network: Network, authors: Ints) -> Ints:
    """Two columns of positions in `authors`."""
    return np.column_stack(triu(network.layer("c").adjacency[authors][:, authors]).nonzero()).astype(np.int64)
