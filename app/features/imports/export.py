"""The graph as native records, which `load` reads back."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import polars as pl

if TYPE_CHECKING:
    from app.workspace.snapshot import Snapshot
    from app.workspace.workspace import Workspace

PAPERS_PER_CHUNK = 20_000


def export_records(workspace: Workspace) -> Iterator[bytes]:
    """JSON Lines, in order of paper id. The snapshot is taken now, so a refusal comes before any output."""
    snapshot = workspace.snapshot()
    return (_chunk(snapshot, start) for start in range(0, len(snapshot.papers), PAPERS_PER_CHUNK))


def _chunk(snapshot: Snapshot, start: int) -> bytes:
    tables = snapshot.tables
    papers = (
        snapshot.papers.slice(start, PAPERS_PER_CHUNK)
        .with_row_index("paper", start)
        .cast({"paper": pl.Int32})
    )
    last = start + len(papers) - 1

    def listed(relationship: str, values: pl.Series, name: str) -> pl.DataFrame:
        links = tables[relationship].filter(pl.col("source").is_between(start, last))
        named = links.select(values.gather(links["target"]).alias(name), paper="source")
        return named.group_by("paper").agg(name)

    authored = tables["AUTHORED"].filter(pl.col("target").is_between(start, last))
    stays = tables["AFFILIATED_WITH"].join(authored, "source", "semi", maintain_order="left")
    wholes = snapshot.institutions.select(parent_id="id", parent_name="name")
    institutions = snapshot.institutions.select("name", source_id="id", parent_id="parent").join(
        wholes, "parent_id", "left", maintain_order="left"
    )
    addresses = (
        stays.hstack(institutions[stays["target"]])
        .group_by("source", "year")
        .agg(
            affiliations=pl.struct(
                "name", "city", "state", "country", "source_id", "parent_id", "parent_name"
            )
        )
    )
    bylines = (
        authored.hstack(snapshot.authors.select("id", "name", "orcid", "hidden")[authored["source"]])
        .with_columns(year=snapshot.papers["year"].gather(authored["target"]))
        .join(addresses, ["source", "year"], "left")
        .sort("target", "position")
        .group_by(paper="target")
        .agg(authors=pl.struct("id", "name", "orcid", "hidden", pl.col("affiliations").fill_null([])))
    )
    keywords = listed("HAS_KEYWORD", snapshot.keywords["name"], "keywords")
    funding = (
        papers.filter(pl.col("funders").list.len() > 0)
        .select("paper", funder="funders", grant="grants")
        .explode("funder", "grant")
        .group_by("paper")
        .agg(funding=pl.struct(pl.col("funder", "grant").replace("", None)))
    )
    for lists in (bylines, keywords, funding, listed("CITES", snapshot.papers["id"], "references")):
        papers = papers.join(lists, "paper", "left", maintain_order="left")
    records = papers.select(
        *("id", "year", "date", "title", "doi", "venue", "type", "accepted", "abstract", "source_ids"),
        *("author_count", "byline_cut"),
        pl.col("authors", "keywords", "funding", "references").fill_null([]),
        "reference_hashes",
    )
    return records.write_ndjson().encode()
