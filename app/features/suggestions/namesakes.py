"""Whether a suggested person may be the asker, or one of their co-authors, under another record."""

import numpy as np
from scipy.sparse import csr_array

from app.core.arrays import Ints
from app.core.kernels.sparse import held_by, row_of
from app.directory.duplicates import likely_pairs
from app.directory.search import directory_of
from app.workspace.caches import per_version
from app.workspace.snapshot import Snapshot
from loaders.identity.names import may_be_same_person


class Namesakes:
    def __init__(self, snapshot: Snapshot) -> None:
        self._authors, self._visible = snapshot.authors, directory_of(snapshot).visible
        first, second, scores = (
            likely_pairs(snapshot)[name].to_numpy() for name in ("first", "second", "score")
        )
        one_way = csr_array((scores, (first, second)), shape=(len(self._authors),) * 2)
        self._likelihoods = (one_way + one_way.T).tocsr()

    def may_be_same(self, author: int, other: int) -> bool:
        """Being suggested is itself evidence, so names that fit are enough, unless something parts the two."""
        if other in row_of(self._likelihoods, author):
            return True
        people = self._authors
        return (
            may_be_same_person(people["name"][author], people["name"][other])
            and not (people["orcid"][author] and people["orcid"][other])
            and people["id"][other] not in people["distinct_from"][author]
        )

    def among(self, coauthors: Ints, asker: int, other: int) -> int | None:
        """The co-author who is most likely to be `other` too. `coauthors` are in ascending order."""
        row = slice(*self._likelihoods.indptr[other : other + 2])
        records = self._likelihoods.indices[row]
        if not len(records):
            return None
        known = held_by(coauthors, records) & self._visible[records] & (records != asker)
        return int(records[np.argmax(self._likelihoods.data[row] * known)]) if known.any() else None


@per_version
def namesakes_of(snapshot: Snapshot) -> Namesakes:
    return Namesakes(snapshot)
