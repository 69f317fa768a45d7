"""Compares texts with the papers of some people."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import polars as pl

from app.core.arrays import Floats, Ints
from app.core.layers.corpus import Period
from app.core.progress import Progress
from app.core.selection import expertise
from app.core.selection.expertise import Fits
from app.directory.expertise.encoder import Encoder, encoder_of, needs_download, unit
from app.directory.expertise.terms import term_index
from app.directory.expertise.vectors import Packed, VectorStore
from app.directory.topics import in_period
from app.workspace.snapshot import Snapshot

TITLE_GAIN = 1.1  # a title alone is this much further from a text than with its abstract, on the real corpora
TEXTS_AT_ONCE = 128
PAPERS_AT_ONCE = 8192


class Matcher:
    """The papers that `authors` wrote in a period. Only these are encoded."""

    def __init__(
        self, snapshot: Snapshot, authors: Ints, period: Period, progress: Progress, *, with_abstracts: bool
    ) -> None:
        self.snapshot, self._progress, self.with_abstracts = snapshot, progress, with_abstracts
        self.authors, self.papers = authors, readable_papers(snapshot, authors, period)
        self._papers_by_person = snapshot.corpus.papers_by_author[authors][:, self.papers]
        self.paper_counts: Ints = np.diff(self._papers_by_person.indptr)

    def cosines(self, vectors: Floats) -> Floats:
        """Text x paper, over `papers`, by meaning alone."""
        cosines = np.zeros((len(vectors), len(self.papers)), np.float32)
        for start in range(0, len(self.papers), PAPERS_AT_ONCE):
            batch = slice(start, start + PAPERS_AT_ONCE)
            cosines[:, batch] = vectors @ unit(self._vectors[batch].astype(np.float32)).T
        has_abstract = self.snapshot.papers["abstract"].is_not_null().to_numpy()[self.papers]
        cosines[:, ~(has_abstract & self.with_abstracts)] *= TITLE_GAIN
        return cosines

    def sample(self) -> Floats:
        """The vectors of some thousands of the papers, evenly spread."""
        return unit(self._vectors[:: 1 + len(self.papers) // PAPERS_AT_ONCE].astype(np.float32))

    def closeness(self, texts: Sequence[str], vectors: Floats) -> Floats:
        """Text x paper, by meaning and shared words."""
        terms, postings = term_index(self.snapshot).vectors(texts)
        return expertise.closeness(self.cosines(vectors), (terms @ postings[:, self.papers]).toarray())

    def fits_from(self, closeness: Floats) -> Fits:
        """Text x each of `authors`. The closest papers have their numbers in the corpus."""
        sizes = self.snapshot.corpus.team_size[self.papers]
        credit = expertise.credit(sizes, self.snapshot.settings.max_team_size)
        fit, closest = expertise.fits(closeness * credit, self._papers_by_person)
        return Fits(fit, np.append(self.papers, -1).astype(np.int32)[closest])

    def fits(self, texts: Sequence[str], vectors: Floats) -> Fits:
        parts = []
        for start in range(0, len(texts), TEXTS_AT_ONCE):
            batch = slice(start, start + TEXTS_AT_ONCE)
            parts.append(self.fits_from(self.closeness(texts[batch], vectors[batch])))
            self._progress("Comparing texts with papers", start, len(texts))
        return Fits(*map(np.concatenate, zip(*parts, strict=True)))

    def prepare(self) -> int:
        """Does the slow part ahead of any text. Gives the number of texts that were encoded."""
        new = self.unencoded()
        if len(self.papers):
            self.closeness([""], self._vectors[:1].astype(np.float32))
        return new

    def unencoded(self) -> int:
        if needs_download(self.snapshot.settings.encoder):
            return len(self.papers)
        return vector_store(self.snapshot, self._progress).missing(self._texts)

    @property
    def _texts(self) -> list[str]:
        parts = ("title", "abstract")
        text = (
            pl.concat_str(parts, separator=". ", ignore_nulls=True)
            if self.with_abstracts
            else pl.coalesce(parts)
        )
        return self.snapshot.papers.select(parts)[self.papers].select(text).to_series().to_list()

    @cached_property
    def _vectors(self) -> Packed:
        stage = f"Encoding {'abstracts' if self.with_abstracts else 'titles'}, which is done once"
        return vector_store(self.snapshot, self._progress).vectors(self._texts, stage, self._progress)


def encoder_for(snapshot: Snapshot, progress: Progress) -> Encoder:
    return encoder_of(snapshot.settings.encoder, progress)


def vector_store(snapshot: Snapshot, progress: Progress) -> VectorStore:
    return VectorStore(snapshot.lasting_folder / "vectors", encoder_for(snapshot, progress))


def readable_papers(snapshot: Snapshot, authors: Ints, period: Period) -> Ints:
    """The authors' papers of the period that have a title or an abstract."""
    papers = np.unique(snapshot.corpus.papers_by_author[authors].indices)
    has_text = (snapshot.papers["title"].is_not_null() | snapshot.papers["abstract"].is_not_null()).to_numpy()
    readable: Ints = papers[has_text[papers] & in_period(snapshot, papers, period)]
    return readable
