"""How many co-authors people have outside their own groups, counted over papers of any size."""

import numpy as np
from scipy.sparse import csr_array

from app.core.arrays import Ints, Mask
from app.core.kernels.bits import compiled
from app.core.layers.corpus import UNKNOWN, Corpus


def outside_coauthors(
    corpus: Corpus, papers: Mask, groups: csr_array, people: Mask, sides: Ints | None = None
) -> Ints:
    """For each of `people`, their co-authors on `papers` who are in some group but in none of theirs.

    `groups` is author x group. With `sides`, only co-authors on another side count.
    """
    if sides is None:
        sides = np.arange(corpus.author_count)
    sides = np.where(people & (np.diff(groups.indptr) > 0), sides, UNKNOWN)
    written, bylines, memberships = map(_rows, (corpus.papers_by_author, corpus.bylines, groups))
    met_by, own_to = np.full(len(sides), UNKNOWN), np.full(groups.shape[1], UNKNOWN)
    counts = np.zeros(corpus.author_count, np.int64)
    _count(*written, *bylines, *memberships, sides.astype(np.int32), papers, met_by, own_to, counts)
    return counts


def _rows(matrix: csr_array) -> tuple[Ints, Ints]:
    return np.asarray(matrix.indptr, np.int32), np.asarray(matrix.indices, np.int32)


@compiled
def _count(
    paper_starts: Ints,
    papers: Ints,
    byline_starts: Ints,
    bylines: Ints,
    group_starts: Ints,
    groups: Ints,
    sides: Ints,
    is_counted: Mask,
    met_by: Ints,
    own_to: Ints,
    counts: Ints,
) -> None:
    """`met_by` holds the last author who met each person, and `own_to` the last who is in each group."""
    for author in range(len(sides)):
        if sides[author] == UNKNOWN:
            continue
        for at in range(group_starts[author], group_starts[author + 1]):
            own_to[groups[at]] = author
        for written in range(paper_starts[author], paper_starts[author + 1]):
            paper = papers[written]
            if not is_counted[paper]:
                continue
            for position in range(byline_starts[paper], byline_starts[paper + 1]):
                other = bylines[position]
                if met_by[other] != author and sides[other] != UNKNOWN and sides[other] != sides[author]:
                    met_by[other] = author
                    is_outside = True
                    for at in range(group_starts[other], group_starts[other + 1]):
                        is_outside &= own_to[groups[at]] != author
                    counts[author] += is_outside
