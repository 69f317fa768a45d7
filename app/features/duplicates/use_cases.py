"""Pairs of authors who may be one person, for an analyst to judge."""

import polars as pl

from app.directory.duplicates import likely_pairs, reasons_for
from app.directory.search import directory_of
from app.features.duplicates.models import Duplicate, Duplicates, DuplicatesRequest
from app.features.people.use_cases import described
from app.workspace.workspace import Workspace


def likely_duplicates(workspace: Workspace, request: DuplicatesRequest) -> Duplicates:
    snapshot = workspace.snapshot()
    directory, pairs = directory_of(snapshot), likely_pairs(snapshot)
    pairs = pairs.filter(
        directory.visible[pairs["first"].to_numpy()] & directory.visible[pairs["second"].to_numpy()]
    )
    if request.author:
        author = directory.resolve(request.author)
        pairs = pairs.filter((pl.col("first") == author) | (pl.col("second") == author))
    page = [
        Duplicate(
            authors=sorted(
                (described(snapshot, pair[side]) for side in ("first", "second")), key=lambda one: -one.papers
            ),
            score=round(pair["score"], 2),
            reasons=reasons_for(pair),
        )
        for pair in pairs.slice(request.offset, request.limit).iter_rows(named=True)
    ]
    return Duplicates(total=len(pairs), duplicates=page, provenance=snapshot.provenance(request))
