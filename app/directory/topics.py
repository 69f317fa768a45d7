"""Which papers are on a topic, by their keywords and titles."""

import re
from bisect import bisect_left
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from app.core.arrays import Floats, Ints, Mask
from app.core.layers.corpus import UNKNOWN, Period
from app.workspace.caches import per_version
from app.workspace.snapshot import Snapshot
from loaders.identity.keywords import keyword_key
from loaders.identity.name_lists import word_set

# Signs that tell terms apart stay on a word: C++, C#.
WORD = r"\w+[+#]*"
LINKING_WORDS = word_set(
    "a an and as at by for from in into of on or the to with "
    "da das de del do dos e el em en la las los na nas no nos o os para por y"
)
MENTION = 0.5  # what a paper counts for where the topic is not one of its keywords as such


class Matches(NamedTuple):
    papers: Ints
    strengths: Floats


class WordIndex:
    """Finds the texts that hold some words, blind to what `keyword_key` is blind to."""

    def __init__(self, snapshot: Snapshot, name: str, texts: pl.Series) -> None:
        self._table = snapshot.cached_table(name, lambda: _inverted_index(texts))

    def holding(self, keys: list[str]) -> Ints:
        words = self._table["key"]
        rows = [bisect_left(words, key) for key in keys]
        if not keys or any(
            row == len(words) or words[row] != key for row, key in zip(rows, keys, strict=True)
        ):
            return np.zeros(0, np.int32)
        found: Ints = reduce(np.intersect1d, (self._table["text"][row].to_numpy() for row in rows))
        return found


def _inverted_index(texts: pl.Series) -> pl.DataFrame:
    """A row for each word's key, in order, with the texts that hold it."""
    split = texts.str.normalize("NFC").str.to_lowercase().str.extract_all(WORD)
    uses = split.to_frame("word").with_row_index("text").explode("word").drop_nulls()
    words = uses["word"].unique()
    keys = pl.DataFrame({"word": words, "key": pl.Series(map(keyword_key, words), dtype=pl.String)})
    return (
        uses.join(keys, "word").group_by("key").agg(pl.col("text").cast(pl.Int32).unique().sort()).sort("key")
    )


class TopicIndex:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot, self._corpus = snapshot, snapshot.corpus
        self._keywords = snapshot.keywords

    @cached_property
    def _titles(self) -> WordIndex:
        return WordIndex(self._snapshot, "title-words", self._snapshot.papers["title"])

    @cached_property
    def _keyword_names(self) -> WordIndex:
        return WordIndex(self._snapshot, "keyword-words", self._keywords["name"])

    @cached_property
    def _keyword_numbers(self) -> dict[str, int]:
        return {key: number for number, key in enumerate(self._keywords["id"])}

    @cached_property
    def _papers_by_keyword(self) -> csr_array:
        return self._corpus.keywords.T.tocsr()

    def is_keyword(self, topic: str) -> bool:
        return keyword_key(topic) in self._keyword_numbers

    def papers_on(self, topic: str, period: Period) -> Matches:
        """Papers with that keyword count 1; those with all its words in their title or in one keyword, less."""
        keys = [keyword_key(word) for word in re.findall(WORD, topic.lower()) if word not in LINKING_WORDS]
        within_keyword = self._papers_by_keyword[self._keyword_names.holding(keys)].indices
        keyword = self._keyword_numbers.get(keyword_key(topic))
        exact = within_keyword[:0] if keyword is None else self._papers_by_keyword[[keyword]].indices
        papers, first = np.unique(
            np.concatenate([exact, within_keyword, self._titles.holding(keys)]), return_index=True
        )
        kept = in_period(self._snapshot, papers, period)
        return Matches(papers[kept], np.where(first[kept] < len(exact), 1, MENTION))


def in_period(snapshot: Snapshot, papers: Ints, period: Period) -> Mask:
    """Undated papers count where the period spans all the loaded years."""
    years, loaded = snapshot.corpus.year[papers], snapshot.period()
    spans_all = period.first <= loaded.first <= loaded.last <= period.last
    return np.where(years == UNKNOWN, spans_all, period.holds(years))


@per_version
def topic_index(snapshot: Snapshot) -> TopicIndex:
    return TopicIndex(snapshot)
