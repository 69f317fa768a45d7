"""Research communities: people who write together, cite each other and use the same terms.

Leiden's method (Traag, Waltman and van Eck 2019) divides one graph of authors, papers and terms. Since
authors meet through papers and not in pairs, a paper adds only one link for each author.
"""

import numpy as np
from graspologic_native import leiden_csr
from scipy.sparse import block_array, csr_array

from app.core.arrays import Ints, Mask
from app.core.kernels.sparse import ones, row_shares, scaled, starts_and_columns
from app.core.layers.corpus import UNKNOWN

# What one paper's references and terms weigh in all, where its byline weighs the root of its length.
CITATION_WEIGHT, TERM_WEIGHT = 0.5, 0.5
RESOLUTION = 0.7  # below modularity's 1, for fewer and larger communities
LARGEST_TEAM = 100  # one consortium's byline would pass for the largest community
MAX_COMMUNITIES = 40
SMALLEST = 2
SMALLEST_SHARE = 0.004  # of the field's people; smaller groups would crowd the map


def detect(bylines: csr_array, citations: csr_array, terms: csr_array, counted: Mask) -> Ints:
    """Each author's community, numbered from the largest, or UNKNOWN for those in none.

    The matrices have a row for each paper, and columns for authors, papers and terms. Only `counted`
    authors are placed. The same input gives the same communities.
    """
    bylines = scaled(ones(bylines), rows=1.0 * (np.diff(bylines.indptr) <= LARGEST_TEAM))
    authored = row_shares(bylines).sqrt()
    cited = CITATION_WEIGHT * row_shares(ones(citations))
    uses = np.bincount(terms.indices, minlength=terms.shape[1])
    rarity = np.log(terms.shape[0] / np.maximum(uses, 1)) * (uses > 1)
    used = TERM_WEIGHT * row_shares(scaled(ones(terms), columns=rarity))
    graph = block_array(
        [[None, authored.T, None], [authored, cited + cited.T, used], [None, used.T, None]], format="csr"
    )
    graph.sort_indices()
    rows = *starts_and_columns(graph), graph.data, graph.shape[0]
    _, found = leiden_csr(*rows, resolution=RESOLUTION, iterations=3, seed=1)
    placed = np.flatnonzero(counted & (np.bincount(bylines.indices, minlength=len(counted)) > 0))
    return _by_size(placed, np.array([found[author] for author in placed.tolist()], np.int64), len(counted))


def _by_size(authors: Ints, groups: Ints, author_count: int) -> Ints:
    _, first, groups, sizes = np.unique(groups, return_index=True, return_inverse=True, return_counts=True)
    largest = np.lexsort((first, -sizes))[:MAX_COMMUNITIES]
    largest = largest[sizes[largest] >= max(SMALLEST, SMALLEST_SHARE * len(authors))]
    numbers = np.full(len(sizes), UNKNOWN)
    numbers[largest] = np.arange(len(largest))
    communities = np.full(author_count, UNKNOWN, np.int32)
    communities[authors] = numbers[groups]
    return communities
