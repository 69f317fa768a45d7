"""Finds the people of one data version by id, ORCID or name."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache, cached_property, partial, reduce

import numpy as np
import polars as pl

from app.contracts.answers import Person
from app.contracts.errors import AmbiguousAuthorError, NotFoundError
from app.core.arrays import Ints, Mask
from app.directory.name_index import TABLE_NAMES, directory_tables, name_words
from app.workspace.caches import per_version
from app.workspace.snapshot import Snapshot
from cypher.schema import Graph
from loaders.identifiers import clean_orcid

MAX_QUERY_WORDS = 12
MAX_CANDIDATES_LISTED = 20


class Directory:
    def __init__(self, tables: Graph) -> None:
        self.tables = tables
        # A row an author: id, name, orcid, first_year, last_year, papers, institution, country.
        self.table = tables["people"]
        self._shown = self.table.select("id", "name", "institution", "country")

    @cached_property
    def visible(self) -> Mask:
        """Everyone whom no analyst has hidden."""
        return ~self.tables["Author"]["hidden"].fill_null(False).to_numpy()

    def people(self, authors: Ints | Sequence[int]) -> list[Person]:
        rows = (self._shown.row(int(author)) for author in authors)
        return [
            Person(id=id, name=name, institution=where, country=country) for id, name, where, country in rows
        ]

    def person(self, author: int) -> Person:
        return self.people([author])[0]

    def search(self, query: str) -> Ints:
        """Those whose names hold every word's beginning: whole words first, then the most published."""
        if identified := self.identified(query):
            return np.array([one for one in identified if self.visible[one]], np.int32)
        words = name_words(query)[:MAX_QUERY_WORDS]
        if not words:
            return self._most_published[: 0 if query.strip() else None]
        found = _common([self._having(word, whole=False) for word in words])
        found = found[self.visible[found]]
        whole_words = np.sum([np.isin(found, self._having(word, whole=True)) for word in words], axis=0)
        return found.take(np.lexsort((-self._papers[found], -whole_words)))

    def candidates(self, query: str) -> list[int]:
        """Everyone whom an id, ORCID or name could mean, hidden people too."""
        if identified := self.identified(query):
            return identified
        words = name_words(query)
        if not 0 < len(words) <= MAX_QUERY_WORDS or max(map(len, words)) == 1:
            return []
        having = _common([self._having(word, whole=len(word) > 1) for word in words])
        fits = {int(author): max(_fit(words, name) for name in self._names(author)) for author in having}
        # An initial could be any name that starts with it, so with one a looser fit counts as much.
        best = min(max(fits.values(), default=0), _LOOSE if min(map(len, words)) == 1 else _EXACT)
        found = [author for author, fit in fits.items() if fit and fit >= best]
        return sorted(found, key=lambda author: -self._papers[author])

    def resolve(self, query: str) -> int:
        """The one person meant. A hidden person is found by id alone."""
        found = self.identified(query) or [one for one in self.candidates(query) if self.visible[one]]
        if len(found) == 1:
            return found[0]
        if not found:
            near = "; ".join(f"{one.name} ({one.id})" for one in self.people(self.search(query)[:3]))
            advice = (
                f"Did you mean {near}?" if near else "Search by part of the name with `collabcast authors`."
            )
            raise NotFoundError(f"No author matches '{query}'. {advice}")
        people = self.people(found[:MAX_CANDIDATES_LISTED])
        lines = "".join(f"\n  {one.id}  {one.name}  {one.institution or ''}".rstrip() for one in people)
        raise AmbiguousAuthorError(
            f"'{query}' could be {len(found)} people. Give one's id instead:{lines}", people
        )

    @cached_property
    def _papers(self) -> Ints:
        return self.table["papers"].to_numpy()

    @cached_property
    def _most_published(self) -> Ints:
        order = np.argsort(-self._papers, kind="stable")
        return order[self.visible[order]]

    def identified(self, query: str) -> list[int]:
        """Those who hold this id, former id or ORCID."""
        ids = self.table["id"]
        for key in dict.fromkeys(filter(None, [query, query.strip(), clean_orcid(query)])):
            if (row := _first_row(ids, key)) < len(ids) and ids[row] == key:
                return [row]
            if len(holders := self._lookup("aliases", key, whole=True)):
                return sorted(set(holders.tolist()))
        return []

    def _having(self, word: str, *, whole: bool) -> Ints:
        return self._lookup("words", word, whole=whole)

    def _lookup(self, table: str, key: str, *, whole: bool) -> Ints:
        keys, authors = self.tables[table]["key"], self.tables[table]["author"]
        return authors[
            _first_row(keys, key) : _first_row(keys, key + ("\0" if whole else "\U0010ffff"))
        ].to_numpy()

    def _names(self, author: int) -> list[list[str]]:
        names = self.tables["names"]
        start, stop = np.searchsorted(names["author"].to_numpy(), np.array([author, author + 1], np.int32))
        return [name.split() for name in names["key"][int(start) : int(stop)]]


def _first_row(keys: pl.Series, key: str) -> int:
    return bisect_left(keys, key)


def _common(lists: list[Ints]) -> Ints:
    smallest, *others = sorted(lists, key=len)
    return reduce(
        lambda found, other: found[np.isin(found, other, kind="table")], others, np.unique(smallest)
    )


_PARTIAL, _LOOSE, _EXACT = 1, 2, 3


def _fit(words: list[str], name: list[str]) -> int:
    """How well one spelling fits: 0 if it cannot hold the words, each once, with single letters as initials."""
    left = list(name)
    for word in sorted(words, key=len, reverse=True):
        match = next((one for one in left if one == word or (len(word) == 1 and one[0] == word)), None)
        if match is None:
            return 0
        left.remove(match)
    if left:
        return _PARTIAL
    return _EXACT if sorted(words) == sorted(name) else _LOOSE


@per_version
def directory_of(snapshot: Snapshot) -> Directory:
    indexes = cache(partial(directory_tables, snapshot.tables))

    def index(name: str) -> pl.DataFrame:
        return snapshot.cached_table(name, lambda: indexes()[name])

    return Directory({name: index(name) for name in TABLE_NAMES} | {"Author": snapshot.authors})
