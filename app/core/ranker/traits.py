"""What the ranker knows of each author alone."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from app.core.arrays import Floats
from app.core.kernels.sparse import row_maxima, row_numbers, row_shares, share_a_column, with_values
from app.core.ranker.papers import OLDEST, RECENT, Papers, coded

TRAITS = (
    "recent papers",
    "papers",
    "recent small-team papers",
    "papers of the last year",
    "years since the last paper",
    "years since the first paper",
    "active years",
    "new co-authors",
    "team size",
    "share as first author",
    "share as last author",
    "citations received",
    "co-authors",
    "co-authors' recent papers",
    "share with the closest co-author",
    "recent papers at the institution",
    "recent papers in the city",
    "share with other institutions",
)
COAUTHORS = TRAITS.index("co-authors")
ADDRESSES = ("institutions", "cities")


def traits_of(papers: Papers, matrices: dict[str, csr_array]) -> Floats:
    """Author x TRAITS. The small numbers that are added keep a logarithm or a share steady near 0."""
    written, age, lasting = papers.written, papers.age, papers.lasting
    authors = written.shape[0]
    paper, author = row_numbers(papers.positions), papers.positions.indices

    def share(of_bylines: NDArray[Any]) -> Floats:
        shares: Floats = np.bincount(author, lasting[paper] * of_bylines, authors) / (written @ lasting + 0.5)
        return shares

    ages = coded(author, age[paper], np.ones(len(paper)), authors)
    ages.data = ages.indices + 1.0
    oldest = row_maxima(ages)
    newest = OLDEST + 2 - row_maxima(with_values(ages, OLDEST + 2 - ages.data))
    # A sum of powers of 1024 is led by its largest, so its logarithm is the age of a pair's first paper.
    met = papers.ties(papers.small * 1024.0**age)
    new_coauthors = with_values(met, 0.5 ** (np.floor(np.log2(met.data) / 10) / RECENT)).sum(axis=1)
    ties, position = matrices["ties"], papers.positions.data
    recent_papers = written @ papers.recent

    u, v = row_numbers(ties), ties.indices
    placed = np.diff(matrices["workplaces"].indptr) > 0
    apart = placed[u] & placed[v] & ~share_a_column(matrices["workplaces"], u, v)

    def colleagues_papers(shares: csr_array) -> Floats:
        typical = shares.T @ np.log1p(recent_papers) / (shares.sum(axis=0) + 5)
        around: Floats = np.log(shares @ typical + 0.1)
        return around

    columns = (
        np.log(recent_papers + 0.05),
        np.log(written @ lasting + 0.05),
        np.log(written @ (papers.recent * papers.small) + 0.05),
        np.log1p(written @ (age == 0)),
        np.log(newest),
        np.log(np.clip(oldest, 1, 11)),
        np.log(with_values(ages, 0.5 ** (ages.indices / 3)).sum(axis=1) + 0.05),
        np.log(new_coauthors + 0.3),
        written @ (lasting * np.log(papers.size)) / (written @ lasting + 1e-9),
        share(position == 1),
        share((position == papers.size[paper]) & (position > 1)),
        np.log1p(written @ (papers.credit * (matrices["cited by"] @ lasting))),
        np.log(ties.sqrt().sum(axis=1) + 0.3),
        np.log(matrices["steps"] @ recent_papers + 0.05),
        row_maxima(ties) / (ties.sum(axis=1) + 0.3),
        *(colleagues_papers(row_shares(matrices[name])) for name in ADDRESSES),
        np.bincount(u, ties.data * apart, authors) / (ties.sum(axis=1) + 0.3),
    )
    return np.stack(columns, axis=1, dtype=np.float32)
