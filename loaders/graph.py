"""The graph's tables, as a function of the ledger's entries and corrections."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from cypher.schema import STORED, Graph, in_schema
from loaders.identity.author_tables import author_tables
from loaders.identity.authors import resolve_authors
from loaders.identity.evidence import Evidence
from loaders.identity.mentions import mentions_in
from loaders.identity.paper_table import paper_table, pooled
from loaders.identity.references import citations, reference_hashes
from loaders.identity.terms import keyword_tables
from loaders.ledger.corrections import Correction
from loaders.records import Entry


def build_graph(entries: Sequence[Entry], corrections: Sequence[Correction] = ()) -> Graph:
    """The same entries give the same tables, in whatever order they come."""
    mentions = mentions_in(entries)
    groups = mentions.papers
    cited, hashes = citations(groups), reference_hashes(groups)
    authors = resolve_authors(mentions, Evidence(mentions, cited, hashes), corrections)

    papers = list(map(pooled, groups))
    tables = author_tables(papers, mentions, authors, corrections) | keyword_tables(papers, corrections)
    tables["Paper"] = paper_table(groups, papers, hashes).with_columns(
        author_count=np.bincount(tables["AUTHORED"]["paper"].to_numpy(), minlength=len(papers)),
        byline_cut=pl.Series(mentions.cut, dtype=pl.Boolean),
    )
    ids = tables["Paper"]["id"]
    tables["CITES"] = pl.DataFrame({"source": ids.gather(cited.papers()), "target": ids.gather(cited.values)})
    for name, end in (("AUTHORED", "target"), ("HAS_KEYWORD", "source")):
        tables[name] = tables[name].with_columns(ids.gather(tables[name]["paper"]).alias(end))
    return {name: in_schema(name, tables[name]) for name in STORED}
