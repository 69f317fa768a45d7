"""From tables of ids to tables of row numbers, and from those to arrays."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from app.core.arrays import Ints
from app.core.layers.corpus import UNKNOWN, Affiliations
from cypher.queries import ENDS
from cypher.schema import NODES, RELATIONSHIPS, Graph


def numbered(graph: Graph) -> Graph:
    """Nodes sorted by id, and relationships that hold their row numbers: the same from either store."""
    nodes = {label: graph[label].sort("id") for label in NODES}
    return nodes | {
        name: numbered_links(graph[name], nodes[ends.source], nodes[ends.target])
        for name, ends in RELATIONSHIPS.items()
    }


def numbered_links(links: pl.DataFrame, sources: pl.DataFrame, targets: pl.DataFrame) -> pl.DataFrame:
    columns = links.columns
    for end, nodes in zip(ENDS, (sources, targets), strict=True):
        numbers = nodes.select(pl.col("id").alias(end), number=pl.int_range(pl.len(), dtype=pl.Int32))
        links = links.join(numbers, end).drop(end).rename({"number": end})
    keys = [name for name in columns if links.schema[name] != pl.List]
    return links.select(columns).unique(keys).sort(keys)


def with_ids(tables: Graph) -> Graph:
    """The reverse of `numbered`."""
    return tables | {
        name: tables[name].with_columns(
            source=tables[ends.source]["id"].gather(tables[name]["source"]),
            target=tables[ends.target]["id"].gather(tables[name]["target"]),
        )
        for name, ends in RELATIONSHIPS.items()
    }


def matrix(links: pl.DataFrame, shape: tuple[int, int], values: pl.Series | None = None) -> csr_array:
    """The links are sorted by source, so they are a CSR matrix already."""
    starts = np.searchsorted(links["source"].to_numpy(), np.arange(shape[0] + 1, dtype=np.int32))
    data = np.ones(len(links), np.int32) if values is None else values.cast(pl.Int32).to_numpy(writable=True)
    return csr_array((data, links["target"].to_numpy(writable=True), starts.astype(np.int32)), shape=shape)


def affiliations(stays: pl.DataFrame, institutions: pl.DataFrame) -> Affiliations:
    stays = stays.drop_nulls("year")
    city = pl.concat_str(pl.col("country").fill_null(""), pl.col("city").str.to_lowercase(), separator="/")
    return Affiliations(
        author=stays["source"].to_numpy(),
        year=stays["year"].cast(pl.Int32).to_numpy(),
        institution=wholes(institutions)[stays["target"].to_numpy()],
        city=codes(stays.select(city).to_series()),
        country=codes(stays["country"]),
    )


def wholes(institutions: pl.DataFrame) -> Ints:
    """For each institution, the row of the one that it is part of, or its own; UNKNOWN where it has no name."""
    ids = institutions["id"]
    rows = ids.search_sorted(institutions["parent"].fill_null(ids)).cast(pl.Int32).to_numpy()
    return np.where(institutions["name"].is_null().to_numpy(), UNKNOWN, rows)


def codes(texts: pl.Series) -> Ints:
    known = texts.drop_nulls().unique().sort()
    return texts.cast(pl.Enum(known)).to_physical().cast(pl.Int32).fill_null(UNKNOWN).to_numpy()
