"""What lists draw on besides a score, as of a period's end: facts, workplaces and names."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from scipy.sparse import csr_array, hstack

from app.core.arrays import Floats, Mask
from app.core.layers.corpus import Corpus, Period
from app.core.ranker.history import Texts
from app.core.selection.facts import Facts
from app.core.selection.suggesting import Introductions, Memberships
from app.directory import places
from app.directory.search import directory_of
from app.features.suggestions.topics import Topics, topics_of
from app.workspace.caches import per_period
from app.workspace.snapshot import Snapshot
from app.workspace.texts import texts_of


@dataclass(frozen=True, eq=False)
class Background:
    corpus: Corpus
    texts: Texts
    period: Period
    workplaces: Memberships  # whole institutions, in each one's last year with an address
    topics: Topics
    author_names: pl.Series
    institution_names: pl.Series
    visible: Mask

    @cached_property
    def facts(self) -> Facts:
        return Facts(self.corpus, self.period.last, self.texts.references)

    @cached_property
    def introducer_weights(self) -> Floats:
        """Someone with few papers knows each co-author better. A hidden person is counted, but never named."""
        weights: Floats = self.visible / np.log(2 + self.facts.paper_counts)
        return weights

    @cached_property
    def introductions(self) -> Introductions:
        papers = np.flatnonzero(self.period.holds(self.corpus.year))
        terms = hstack([self.corpus.keywords[papers], self.texts.title_words[papers]], format="csr")
        return Introductions(self.corpus.bylines[papers].T.tocsr() @ terms, self.facts)


def workplaces_at(snapshot: Snapshot, until: int, *, with_cv: bool) -> Memberships:
    known = places.addresses(snapshot, until, with_cv=with_cv)
    authors, institutions = known.select("author", "institution").drop_nulls().to_numpy().T
    shape = len(snapshot.authors), len(snapshot.institutions)
    return Memberships(csr_array((np.ones(len(authors), np.bool_), (authors, institutions)), shape))


@per_period
def background_of(snapshot: Snapshot, period: Period) -> Background:
    return Background(
        snapshot.corpus,
        texts_of(snapshot),
        period,
        workplaces_at(snapshot, period.last, with_cv=places.reaches_present(snapshot, period)),
        topics_of(snapshot),
        snapshot.authors["name"],
        snapshot.institutions["name"],
        directory_of(snapshot).visible,
    )
