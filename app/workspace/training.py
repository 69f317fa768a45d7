"""What the ranker's model learns from, and a name for it that outlives data versions."""

from dataclasses import astuple, fields, replace
from hashlib import sha256

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from app.core.layers.corpus import Corpus
from app.workspace.caches import per_version
from app.workspace.numbering import affiliations
from app.workspace.snapshot import Snapshot
from app.workspace.texts import texts_of


def training_corpus(snapshot: Snapshot) -> Corpus:
    """The papers with their authors as resolved before any correction.

    A merge or a split moves the model's weights too little to see, and this way it costs no new fit.
    Features, lists and facts all use the corrected people.
    """
    ids, authored = snapshot.authors["id"], snapshot.tables["AUTHORED"]
    stays = snapshot.tables["AFFILIATED_WITH"].explode("uncorrected", empty_as_null=True)
    unmoved = ids.gather(authored.filter(pl.col("uncorrected").is_null())["source"].unique())
    people = pl.Enum(pl.concat([unmoved, authored["uncorrected"].drop_nulls()]).unique().sort())

    def numbers(texts: pl.Series) -> pl.Series:
        return texts.cast(people, strict=False).to_physical().cast(pl.Int32)

    def renumbered(table: pl.DataFrame) -> pl.DataFrame:
        source = numbers(table["uncorrected"]).fill_null(numbers(ids).gather(table["source"]))
        return table.with_columns(source=source).drop("uncorrected").drop_nulls("source")

    authored, stays = renumbered(authored), renumbered(stays).unique().sort(pl.all())
    places = authored["target"].to_numpy(), authored["source"].to_numpy()
    positions = authored["position"].fill_null(1).cast(pl.Int32).to_numpy()
    return replace(
        snapshot.corpus,
        bylines=csr_array((positions, places), shape=(len(snapshot.papers), len(people.categories))),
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
