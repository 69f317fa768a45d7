"""Merges and hides made on a finished graph, which gives the same tables as building it again."""

from __future__ import annotations

from collections.abc import Sequence

import polars as pl

from cypher.schema import Graph
from loaders.identity.author_tables import IS_FULL, listing_uncorrected
from loaders.ledger.corrections import Correction, Hide, Merge

MOST_MERGES = 50  # beyond this, building the graph again is quicker
_FROM_CV = ("phd_year", "has_cv", "cv_institution", "cv_city", "cv_state", "cv_country")


def corrected_graph(graph: Graph, corrections: Sequence[Correction]) -> Graph | None:
    """The graph after further corrections, which name people by their present ids. None if it needs the records.

    Rows may come in another order than `build_graph` gives. A table that does not change is the same object.
    """
    merges = [one for one in corrections if isinstance(one, Merge)]
    hides = [one.anchors[0] for one in corrections if isinstance(one, Hide)]
    named = {*hides, *(anchors[0] for merge in merges for anchors in merge.people)}
    is_simple = len(merges) + len(hides) == len(corrections) and len(merges) <= MOST_MERGES
    if not is_simple or graph["Author"]["id"].is_in(named).sum() < len(named):
        return None
    graph = graph | {"Author": graph["Author"].with_columns(pl.col("hidden") | pl.col("id").is_in(hides))}
    now = {author: author for author in named}
    for merge in merges:
        author, *others = dict.fromkeys(now[anchors[0]] for anchors in merge.people)
        for other in others:
            if (merged := _merged(graph, author, other)) is None:
                return None
            graph = merged
            now = {old: author if new == other else new for old, new in now.items()}
    return graph


def _merged(graph: Graph, author: str, other: str) -> Graph | None:
    is_theirs = pl.col("source").is_in([author, other])
    first, second = (graph["Author"].filter(id=one).row(0, named=True) for one in (author, other))
    authored = graph["AUTHORED"].filter(is_theirs)
    if (first["has_cv"] and second["has_cv"]) or authored["target"].is_duplicated().any():
        return None

    variants = pl.DataFrame({"name": first["name_variants"] + second["name_variants"]})
    names = variants.sort(IS_FULL, descending=True, maintain_order=True)["name"].unique(maintain_order=True)
    owner = second if second["has_cv"] else first
    person = first | {column: owner[column] for column in _FROM_CV}
    person |= {
        "name": owner["name"] if owner["has_cv"] else names[0],
        "name_variants": names.to_list(),
        "former_ids": sorted([other, *first["former_ids"], *second["former_ids"]]),
        "distinct_from": sorted({*first["distinct_from"], *second["distinct_from"]} - {author, other}),
        "orcid": first["orcid"] or second["orcid"],
        "hidden": first["hidden"] or second["hidden"],
    }
    rest = graph["Author"].filter(~pl.col("id").is_in([author, other]))
    if second["distinct_from"]:
        renamed = pl.element().replace(other, author).unique().sort()
        rest = rest.with_columns(pl.col("distinct_from").list.eval(renamed))

    behind = pl.coalesce("uncorrected", "source")
    authored = authored.with_columns(
        source=pl.lit(author), uncorrected=pl.when(behind != author).then(behind)
    )
    stays = graph["AFFILIATED_WITH"].filter(is_theirs)
    stays = stays.with_columns(
        uncorrected=pl.when(pl.col("uncorrected").list.len() > 0)
        .then("uncorrected")
        .otherwise(pl.concat_list("source")),
        source=pl.lit(author),
    )
    changed = {
        "Author": pl.concat([rest, pl.DataFrame([person], rest.schema)]),
        "AUTHORED": pl.concat([graph["AUTHORED"].filter(~is_theirs), authored]),
        "AFFILIATED_WITH": pl.concat(
            [graph["AFFILIATED_WITH"].filter(~is_theirs), listing_uncorrected(stays.explode("uncorrected"))]
        ),
    }
    for name, ends in (("SUPERVISED", ["source", "target"]), ("WORKS_IN", ["source"])):
        if any(other in graph[name][end] for end in ends):
            links = graph[name].with_columns(pl.col(ends).replace(other, author)).unique(maintain_order=True)
            changed[name] = links.filter(pl.col("source") != pl.col("target")) if len(ends) > 1 else links
    return graph | changed
