"""What the ranker's model learns from, and a name for it that outlives data versions."""

from dataclasses import astuple, fields, replace
from hashlib import sha256

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from app.core.layers.corpus import Corpus
from app.workspace.caches import per_version
from app.workspace.numbering import affiliations, matrix
from app.workspace.snapshot import Snapshot
from app.workspace.texts import texts_of


def training_corpus(snapshot: Snapshot) -> Corpus:
    """The papers with their authors as resolved before any correction.

    A merge or a split moves the model's weights too little to see, and this way it costs no new fit.
    Features, lists and facts all use the corrected people.
    """
    ids = snapshot.authors["id"]
    authored, stays = (
        table.with_columns(id=ids.gather(table["source"])).drop("source")
        for table in (snapshot.tables["AUTHORED"], snapshot.tables["AFFILIATED_WITH"])
    )
    authored, stays = (
        table.with_columns(id=pl.coalesce("uncorrected", "id")).drop("uncorrected")
        for table in (authored, stays.explode("uncorrected", empty_as_null=True))
    )
    people = (
        authored.select("id").unique().sort("id").with_columns(source=pl.int_range(pl.len(), dtype=pl.Int32))
    )
    authored, stays = (
        table.join(people, "id").select("source", pl.exclude("source", "id")).unique().sort(pl.all())
        for table in (authored, stays)
    )
    shape = len(people), len(snapshot.papers)
    return replace(
        snapshot.corpus,
        bylines=matrix(authored, shape, authored["position"].fill_null(1)).T.tocsr(),
        affiliations=affiliations(stays, snapshot.institutions),
    )


@per_version
def training_digest(snapshot: Snapshot) -> str:
    """Of every array that a fit reads."""
    corpus, digest = training_corpus(snapshot), sha256()
    inputs = [getattr(corpus, field.name) for field in fields(corpus) if field.name != "affiliations"]
    for one in (*inputs, *astuple(corpus.affiliations), *texts_of(snapshot)):
        for array in (one.indptr, one.indices, one.data) if isinstance(one, csr_array) else [one]:
            digest.update(repr(np.shape(array)).encode() + np.asarray(array, np.int32).tobytes())
    return digest.hexdigest()[:24]
