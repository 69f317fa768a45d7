"""The five authors of the scores' examples, few enough to work each score out by hand.

A ─── B          The A-B paper is on bats, the B-C paper on bats and rabies, and the A-D paper on soil.
│     │          The B-C paper cites the A-B paper.
D ─── C
│
E
"""

import numpy as np
from scipy.sparse import csr_array

from app.core.layers.corpus import Affiliations, Corpus, Period
from app.core.layers.network import Network
from app.core.scores.base import Scorer

AUTHORS, PAPERS = "ABCDE", ("AB", "BC", "AD", "CD", "DE")

_bylines = csr_array([[int(author in paper) for author in AUTHORS] for paper in PAPERS])
_corpus = Corpus(
    bylines=_bylines,
    citations=csr_array(([1], ([1], [0])), shape=(5, 5)),
    keywords=csr_array(([1, 1, 1, 1], ([0, 1, 1, 2], [0, 0, 1, 2])), shape=(5, 3)),
    affiliations=Affiliations(*np.zeros((5, 0), np.int32)),
    year=np.full(5, 2020),
    team_size=_bylines.sum(axis=1),
    venue=np.zeros(5, np.int32),
)
network = Network(_corpus, Period(2020, 2020))


def score(scorer: Scorer, u: str, v: str) -> float:
    return round(float(scorer.pairs(np.array([AUTHORS.index(u)]), np.array([AUTHORS.index(v)]))[0]), 4)
