"""The pairs that the classifiers learn from and are tested on, as a table to take elsewhere."""

import numpy as np
import polars as pl

from app.core.classification.features import PLACES
from app.core.classification.protocols import Design, Examples
from app.directory.places import main_addresses
from app.directory.search import directory_of
from app.features.lattes.designs import design_of
from app.features.lattes.models.pair_table import PairTable, PairTableRequest
from app.features.lattes.populations import list_notes, population_names
from app.workspace.periods import three_periods
from app.workspace.snapshot import Snapshot
from app.workspace.workspace import Workspace


def pair_table(workspace: Workspace, request: PairTableRequest) -> PairTable:
    snapshot, is_study = workspace.snapshot(), request.protocol == "study"
    workspace.progress("Sampling pairs and computing their features", 0, 0)
    design, notes = design_of(snapshot, request, request, request.protocol)
    parts = []
    for split, examples in (("train", design.train), ("test", design.test)):
        shown = examples.where(np.logical_and(*directory_of(snapshot).visible[examples.authors.T]))
        parts += [
            _rows(snapshot, design, number, split, shown.where(shown.steps == number), with_cv=is_study)
            for number in range(len(design.steps))
        ]
    table = pl.concat(parts)
    notes += list_notes(snapshot, [request])
    if hidden := len(design.train.labels) + len(design.test.labels) - len(table):
        notes.append(f"{hidden:,} more pairs hold a hidden person, and are not listed.")
    return PairTable(
        population=population_names([request])[0],
        protocol=request.protocol,
        columns=table.columns,
        rows=list(map(list, table.rows())),
        notes=notes,
        provenance=snapshot.provenance(request, ",".join(map(str, three_periods(snapshot, request.periods)))),
    )


def _rows(
    snapshot: Snapshot, design: Design, number: int, split: str, examples: Examples, *, with_cv: bool
) -> pl.DataFrame:
    step = design.steps[number]
    people = main_addresses(snapshot, step.before.period.last, with_cv=with_cv)
    institutions = snapshot.institutions["name"].gather(people["institution"])
    people = people.with_columns(snapshot.authors["id"], snapshot.authors["name"], institution=institutions)

    def of_both(*fields: str) -> dict[str, pl.Series]:
        return {
            f"{field}_{end}": people[field].gather(authors)
            for field in fields
            for end, authors in zip("uv", examples.authors.T, strict=True)
        }

    scores = dict(zip(design.scores, np.ascontiguousarray(examples.features.T), strict=False))
    outcome = {"linked": examples.labels.astype(np.int8), "stands_for": examples.weights}
    return pl.DataFrame(of_both("id", "name") | scores | of_both(*PLACES) | outcome).with_columns(
        feature_period=pl.lit(str(step.before.period)),
        label_period=pl.lit(str(step.after.period)),
        split=pl.lit(split),
    )
