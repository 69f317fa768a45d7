"""The values that a filter can take, with how many people have each."""

import polars as pl

from app.contracts.filters import FilterValue, FilterValues, FilterValuesRequest
from app.core.layers.corpus import Period
from app.directory import places
from app.directory.communities import communities_of
from app.directory.funders import awards
from app.directory.institutions import institutions_of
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
    if request.field == "institution" and request.q.strip():
        # Names that are shown otherwise than they were written come after those that hold the words.
        meant = snapshot.institutions["name"].gather(institutions_of(snapshot).holding(request.q))
        found = pl.concat([found, values.filter(pl.col("value").is_in(meant.implode()))]).unique(
            maintain_order=True
        )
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
    elif field == "community":
        found = communities_of(snapshot, period)
        members = found.members.tocoo()
        held = pl.DataFrame(
            {"author": members.row, "value": pl.Series(found.names, dtype=pl.String).gather(members.col)}
        )
    elif field == "funder":
        authored = snapshot.tables["AUTHORED"].select(author="source", paper=pl.col("target").cast(pl.UInt32))
        held = (
            awards(snapshot)
            .join(authored, "paper")
            .select("author", value=pl.col("funder").replace("", None))
        )
    elif field == "institution":
        known, names = places.addresses(snapshot, period.last, with_cv=True), snapshot.institutions["name"]
        held = pl.concat(
            known.select("author", value=names.gather(known[row])) for row in ("institution", "unit")
        )
    else:
        held = places.addresses(snapshot, period.last, with_cv=True).select("author", value=field)
    held = held.filter(directory_of(snapshot).visible[held["author"].to_numpy()]).drop_nulls()
    counts = (
        held.group_by("value")
        .agg(people=pl.n_unique("author"))
        .sort("people", "value", descending=[True, False])
    )
    labels = [country_name(value) if field == "country" else value for value in counts["value"]]
    keys = [" ".join(["", *words(label)]) for label in labels]
    return counts.with_columns(label=pl.Series(labels, dtype=pl.String), key=pl.Series(keys, dtype=pl.String))
