"""What two people's titles, keywords and venues have in common, weighed by how unlikely that is by chance."""

from collections.abc import Iterable, Sequence
from heapq import nlargest
from math import log

import numpy as np
import polars as pl

from loaders.records import Record

_WORD = r"\p{L}{4,}"
_STEM = 7  # letters, so that "vaccine" meets "vaccination"
_WIDEST_SHARE = 0.1  # of all papers; a term that more have says nothing, and in a small corpus none does
_TERMS_COUNTED = 3  # the words of one topic come together, so more would count it twice


class Subjects:
    def __init__(self, papers: Sequence[Sequence[Record]]) -> None:
        texts = pl.DataFrame(
            {
                "text": [" ".join((records[0].title, *records[0].keywords)) for records in papers],
                "venue": [records[0].venue for records in papers],
            },
            {"text": pl.String, "venue": pl.String},
        ).select(pl.all().str.to_lowercase(), paper=pl.int_range(pl.len()))
        words = texts.select("paper", term=pl.col("text").str.extract_all(_WORD)).explode("term")
        venues = texts.filter(pl.col("venue") != "").select("paper", term="in " + pl.col("venue"))
        terms = pl.concat([words.drop_nulls().with_columns(pl.col("term").str.head(_STEM)), venues])
        users = terms.group_by("term").agg(pl.col("paper").unique())["paper"]
        users = users.filter((users.list.len() > 1) & (users.list.len() <= _WIDEST_SHARE * len(papers)))
        counts, used_in = users.list.len().to_numpy(), users.explode().drop_nulls().to_numpy()
        uses = np.sort(used_in << 32 | np.repeat(np.arange(len(users)), counts))
        self._terms = uses & 0xFFFFFFFF
        self._starts: list[int] = np.searchsorted(uses >> 32, np.arange(len(papers) + 1)).tolist()
        self._rarity: list[float] = np.log(len(papers) / counts).tolist()

    def of(self, papers: Iterable[int]) -> set[int]:
        terms: set[int] = set()
        for paper in papers:
            if paper >= 0:
                terms.update(self._terms[self._starts[paper] : self._starts[paper + 1]].tolist())
        return terms

    def surprise(self, shared: set[int], papers: int) -> float:
        """The logarithm of the odds against someone with so many papers having these terms by chance."""
        rarest = nlargest(_TERMS_COUNTED, map(self._rarity.__getitem__, shared))
        return sum([max(0.0, rarity - log(papers)) for rarity in rarest])
