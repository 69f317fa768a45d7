"""The values that a filter can take, with how many people have each."""

import polars as pl

from app.contracts.filters import FilterValue, FilterValues, FilterValuesRequest
from app.core.layers.corpus import Period
from app.directory import places
from app.directory.search import directory_of
from app.workspace.caches import per_version
from app.workspace.snapshot import Snapshot
from app.workspace.workspace import Workspace
from loaders.countries import country_name
from loaders.files.text import words


def filter_values(workspace: Workspace, request: FilterValuesRequest) -> FilterValues:
    snapshot = workspace.snapshot()
    period = snapshot.period()
    values = _counted(snapshot, request.field, period)
    found = values.filter(True, *(pl.col("key").str.contains(f" {word}") for word in words(request.q)))
    page = found.drop("key").slice(request.offset, request.limit)
    return FilterValues(
        field=request.field,
        total=len(found),
        values=[FilterValue(**row) for row in page.iter_rows(named=True)],
        provenance=snapshot.provenance(request, period),
    )


@per_version
def _counted(snapshot: Snapshot, field: str, period: Period) -> pl.DataFrame:
    if field == "area":
        links = snapshot.tables["WORKS_IN"]
        held = links.select(author="source", value=snapshot.tables["Area"]["name"].gather(links["target"]))
    elif field == "topic":
        uses = (snapshot.corpus.papers_by_author @ snapshot.corpus.keywords).tocoo()
        held = pl.DataFrame({"author": uses.row, "value": snapshot.keywords["name"].gather(uses.col)})
    else:
        known = places.addresses(snapshot, period.last, with_cv=True)
        names = snapshot.institutions["name"].gather(known[field]) if field == "institution" else known[field]
        held = known.select("author", value=names)
    held = held.filter(directory_of(snapshot).visible[held["author"].to_numpy()]).drop_nulls()
    counts = (
        held.group_by("value")
        .agg(people=pl.n_unique("author"))
        .sort("people", "value", descending=[True, False])
    )
    labels = [country_name(value) if field == "country" else value for value in counts["value"]]
    keys = [" ".join(["", *words(label)]) for label in labels]
    return counts.with_columns(label=pl.Series(labels, dtype=pl.String), key=pl.Series(keys, dtype=pl.String))
