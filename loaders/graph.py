"""The graph's tables, as a function of the ledger's entries and corrections."""

from collections.abc import Mapping, Sequence

import numpy as np
import polars as pl

from cypher.schema import STORED, Graph, in_schema
from loaders.identity.author_tables import author_tables
from loaders.identity.authors import resolve_authors
from loaders.identity.evidence import Evidence
from loaders.identity.mentions import mentions_in
from loaders.identity.paper_table import paper_table, pooled
from loaders.identity.terms import keyword_tables
from loaders.identity.versions import in_force
from loaders.ledger.corrections import Correction
from loaders.records import Entry


def build_graph(
    entries: Sequence[Entry],
    corrections: Sequence[Correction] = (),
    forwards: Mapping[str, str] | None = None,
) -> Graph:
    """The same entries give the same tables, in whatever order they come."""
    mentions = mentions_in(in_force(entries, corrections))
    evidence = Evidence(mentions)
    groups, cited = mentions.papers, evidence.cited
    authors = resolve_authors(mentions, evidence, corrections, forwards or {})

    papers = list(map(pooled, groups))
    tables = author_tables(papers, mentions, authors, corrections) | keyword_tables(papers, corrections)
    team_sizes = np.bincount(tables["AUTHORED"]["paper"].to_numpy(), minlength=len(papers))
    team_sizes[list(mentions.unnamed)] += np.array(list(mentions.unnamed.values()), np.int64)
    tables["Paper"] = paper_table(groups, papers, evidence.references).with_columns(
        author_count=team_sizes,
        byline_cut=pl.Series(mentions.cut, dtype=pl.Boolean),
    )
    ids = tables["Paper"]["id"]
    tables["CITES"] = pl.DataFrame({"source": ids.gather(cited.papers()), "target": ids.gather(cited.values)})
    for name, end in (("AUTHORED", "target"), ("HAS_KEYWORD", "source")):
        tables[name] = tables[name].with_columns(ids.gather(tables[name]["paper"]).alias(end))
    return {name: in_schema(name, tables[name]) for name in STORED}
