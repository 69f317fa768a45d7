"""The keyword tables, with analysts' synonyms and exclusions applied."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import polars as pl

from cypher.schema import Graph
from loaders.identity.keywords import keyword_key
from loaders.ledger.corrections import Correction, KeywordExclusion, KeywordSynonym
from loaders.records import Record

_LONGEST_ACRONYM = 4


def _redirects(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Where each key ends up after (key, preferred key) pairs, in order. A later pair wins."""
    step: dict[str, str] = {}

    def path(key: str) -> Iterator[str]:
        yield key
        while key in step:
            yield (key := step[key])

    for key, preferred in pairs:
        if key in path(preferred):
            step.pop(preferred, None)
        if key != preferred:
            step[key] = preferred
    return {key: [*path(key)][-1] for key in step}


def keyword_tables(papers: Sequence[Record], corrections: Sequence[Correction]) -> Graph:
    """HAS_KEYWORD gives its paper by number, in the column `paper`.

    A keyword's name, cleaned again, gives its id, so an export loads as the same keywords.
    """
    synonyms = [c for c in corrections if isinstance(c, KeywordSynonym)]
    target = _redirects((keyword_key(c.keyword), keyword_key(c.preferred)) for c in synonyms)
    preferred = {keyword_key(c.preferred): c.preferred for c in synonyms}
    excluded = ["", *(keyword_key(c.keyword) for c in corrections if isinstance(c, KeywordExclusion))]

    texts = pl.Series("text", [keyword for paper in papers for keyword in paper.keywords], pl.String)
    counts = np.array([len(paper.keywords) for paper in papers], np.int64)
    from_wos = np.repeat(np.array([paper.source == "wos" for paper in papers], bool), counts)
    text = pl.col("text")
    in_capitals = text == text.str.to_uppercase()
    # Web of Science puts its own keywords in capitals, which says nothing of how people write a word.
    votes = pl.col("uses") - (in_capitals & (text.str.len_chars() > _LONGEST_ACRONYM)) * 0.9 * pl.col("wos")
    spellings = (
        pl.DataFrame({"text": texts, "wos": from_wos})
        .group_by("text")
        .agg(pl.sum("wos"), uses=pl.len())
        .sort(votes, in_capitals, text, descending=[True, False, False])
    )
    keys = pl.Series([keyword_key(one) for one in spellings["text"].to_list()], dtype=pl.String)
    spellings = spellings.with_columns(id=keys.replace(target)).filter(
        ~keys.is_in(excluded), ~pl.col("id").is_in(excluded)
    )
    tidy = text.str.replace_all(r"\s+", " ").str.strip_chars()
    keywords = (
        spellings.unique("id", keep="first")
        .sort("id")
        .select("id", name=pl.col("id").replace_strict(preferred, default=tidy, return_dtype=pl.String))
    )
    numbers = spellings.join(keywords.with_row_index("keyword"), "id").select("text", "keyword")
    uses = (
        pl.DataFrame({"text": texts, "paper": np.repeat(np.arange(len(papers), dtype=np.uint32), counts)})
        .join(numbers, "text", maintain_order="left")
        .select("paper", "keyword")
        .unique(maintain_order=True)
    )
    return {
        "Keyword": keywords,
        "HAS_KEYWORD": uses.with_columns(target=keywords["id"].gather(uses["keyword"])),
    }
