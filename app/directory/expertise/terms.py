"""TF-IDF over papers' titles, abstracts and keywords: the rare names and terms that an encoder blurs."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from app.core.arrays import Floats, Ints
from app.directory.expertise.language import ENGLISH
from app.workspace.caches import per_version
from app.workspace.snapshot import Snapshot
from loaders.identity.keywords import keyword_key

WORD = r"[^\W\d_]\w+"
PAPERS_AT_ONCE = 20_000
FULL_TEXT = 40  # different terms


class TermIndex:
    def __init__(self, table: pl.DataFrame, papers: int) -> None:
        self._table, self._papers = (
            table,
            papers,
        )  # a row for each term, in order: its papers and their weights

    def known_share(self, text: str) -> float:
        terms = list(_terms(text))
        return len(self._rows(terms)) / max(len(terms), 1)

    def vectors(self, texts: Sequence[str]) -> tuple[csr_array, csr_array]:
        """Text x term and term x paper, over the texts' own terms. Their product holds the cosines."""
        counts = [_terms(text) for text in texts]
        found = self._rows(sorted({term for count in counts for term in count}))
        lengths = found["papers"].list.len().to_numpy()
        columns = {term: column for column, term in enumerate(found["term"])}
        # A term that no paper has takes the last column, which lengthens the text's vector and matches nothing.
        rarity = _rarity(np.append(lengths, 0), self._papers)
        rows = np.repeat(np.arange(len(texts)), [len(count) for count in counts])
        terms = np.array([columns.get(term, len(columns)) for count in counts for term in count], np.int64)
        weights = _weights(
            rows, np.array([uses for count in counts for uses in count.values()]), rarity[terms]
        )
        # One shared word makes a short text's cosine large, so it is damped to stay comparable with a long one's.
        weights *= np.minimum(np.bincount(rows) / FULL_TEXT, 1)[rows] ** 0.25
        starts = np.concatenate([[0], np.cumsum(lengths), [lengths.sum()]]).astype(np.int64)
        postings = (found[column].explode().drop_nulls().to_numpy() for column in ("weights", "papers"))
        return (
            csr_array((weights, (rows, terms)), (len(texts), len(rarity))),
            csr_array((*postings, starts), (len(rarity), self._papers)),
        )

    def _rows(self, terms: list[str]) -> pl.DataFrame:
        if self._table.is_empty():
            return self._table
        asked = pl.Series(terms, dtype=pl.String)
        found = self._table[self._table["term"].search_sorted(asked).clip(0, len(self._table) - 1)]
        return found.filter(found["term"] == asked)


def _terms(text: str) -> Counter[str]:
    return Counter(keyword_key(word) for word in re.findall(WORD, text.lower()) if word not in ENGLISH)


def _rarity(holding: Ints, papers: int) -> Floats:
    return 1 + np.log((1 + papers) / (1 + holding))


def _weights(rows: Ints, uses: Ints, rarity: Floats) -> Floats:
    weights = (1 + np.log(uses)) * rarity
    scaled: Floats = (weights / np.sqrt(np.bincount(rows, weights**2))[rows]).astype(np.float32)
    return scaled


@per_version
def term_index(snapshot: Snapshot) -> TermIndex:
    return TermIndex(snapshot.cached_table("terms", lambda: _inverted_index(snapshot)), len(snapshot.papers))


def _inverted_index(snapshot: Snapshot) -> pl.DataFrame:
    links = snapshot.tables["HAS_KEYWORD"]
    keywords = links.select(paper="source", name=snapshot.keywords["name"].gather(links["target"]))
    texts = (
        snapshot.papers.select("title", "abstract", paper=pl.int_range(pl.len(), dtype=pl.Int32))
        .join(keywords.group_by("paper").agg(pl.col("name").str.join(" ")), "paper", "left")
        .select("paper", text=pl.concat_str("title", "abstract", "name", separator=" ", ignore_nulls=True))
    )
    numbers: dict[str, int] = {}
    parts = []
    for part in texts.iter_slices(PAPERS_AT_ONCE):
        uses = part.select("paper", word=pl.col("text").str.to_lowercase().str.extract_all(WORD)).explode(
            "word"
        )
        words = [word for word in uses["word"].drop_nulls().unique() if word not in ENGLISH]
        codes = [numbers.setdefault(keyword_key(word), len(numbers)) for word in words]
        coded = pl.DataFrame({"word": words, "term": codes}, {"word": pl.String, "term": pl.Int32})
        parts.append(uses.join(coded, "word").group_by("term", "paper").len())
    uses = pl.concat(parts).sort("term", "paper")
    terms, papers, counts = (column.to_numpy() for column in uses)
    weights = _weights(papers, counts, _rarity(np.bincount(terms), len(texts))[terms])
    index = (
        uses.with_columns(weights=weights).group_by("term").agg(pl.col("paper").alias("papers"), "weights")
    )
    return index.with_columns(term=pl.Series(list(numbers), dtype=pl.String).gather(index["term"])).sort(
        "term"
    )
