"""Finds the people of one data version by id, ORCID or name."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property, reduce

import numpy as np
import polars as pl

from app.core.arrays import Ints, Mask
from app.services.errors import AmbiguousAuthorError, NotFoundError
from app.services.models.answers import Person
from cypher.schema import Graph
from loaders.identifiers import clean_orcid
from loaders.identity.names import fold

MAX_QUERY_WORDS = 12
MAX_CANDIDATES_LISTED = 20


def name_words(name: str) -> list[str]:
    """Blind to accents, case and punctuation. "O'Neill" is one word, and "Smith-Jones" two."""
    return re.findall(r"[a-z0-9]+", fold(re.sub(r"['’]", "", name)))


def directory_tables(graph: Graph) -> Graph:
    """The indexes that `Directory` searches, made once for a data version."""
    authors = graph["Author"].with_columns(author=pl.int_range(pl.len(), dtype=pl.Int32))
    orcid = pl.col("orcid").str.replace_all("-", "")
    aliases = authors.select("author", key=pl.concat_list("former_ids", orcid)).explode("key")
    names = (
        authors.select("author", name=pl.concat_list("name", "name_variants")).explode("name").drop_nulls()
    )
    spellings = names["name"].unique()
    words = pl.DataFrame(
        {"name": spellings, "key": [" ".join(name_words(name)) for name in spellings]},
        schema={"name": pl.String, "key": pl.String},
    )
    names = names.join(words, "name").select("author", "key").unique()
    return {
        "aliases": aliases.drop_nulls().sort("key", "author"),
        "names": names.sort("author", "key"),
        "words": names.with_columns(pl.col("key").str.split(" "))
        .explode("key")
        .unique()
        .sort("key", "author"),
        "people": _people(authors, graph),
    }


def _people(authors: pl.DataFrame, graph: Graph) -> pl.DataFrame:
    institutions = graph["Institution"]
    careers = (
        graph["AUTHORED"]
        .select(author="source", year=graph["Paper"]["year"].gather(graph["AUTHORED"]["target"]))
        .group_by("author")
        .agg(papers=pl.len(), first_year=pl.min("year"), last_year=pl.max("year"))
    )
    latest = (
        graph["AFFILIATED_WITH"]
        .with_columns(institution=institutions["name"].gather(graph["AFFILIATED_WITH"]["target"]))
        .with_columns(
            named=pl.col("institution").is_not_null(), years_there=pl.len().over("source", "target")
        )
        .sort("named", "year", "years_there", "target", "country")
        .unique("source", keep="last")
        .select("institution", "country", author="source")
    )
    return (
        authors.join(careers, "author", "left")
        .join(latest, "author", "left")
        .join(institutions.select(cv_institution="id", address="name"), "cv_institution", "left")
        .sort("author")
        .select(
            "id",
            "name",
            "orcid",
            "first_year",
            "last_year",
            papers=pl.col("papers").fill_null(0).cast(pl.Int32),
            institution=pl.coalesce("address", "institution"),
            country=pl.coalesce("cv_country", "country"),
        )
    )


class Directory:
    TABLES = ("aliases", "names", "words", "people")

    def __init__(self, tables: Graph) -> None:
        self._tables = tables
        # A row an author: id, name, orcid, first_year, last_year, papers, institution, country.
        self.table = tables["people"]
        self._shown = self.table.select("id", "name", "institution", "country")

    @cached_property
    def visible(self) -> Mask:
        """Everyone whom no analyst has hidden."""
        return ~self._tables["Author"]["hidden"].fill_null(False).to_numpy()

    def people(self, authors: Ints | Sequence[int]) -> list[Person]:
        rows = (self._shown.row(int(author)) for author in authors)
        return [
            Person(id=id, name=name, institution=where, country=country) for id, name, where, country in rows
        ]

    def person(self, author: int) -> Person:
        return self.people([author])[0]

    def search(self, query: str) -> Ints:
        """Those whose names hold every word's beginning: whole words first, then the most published."""
        if identified := self._identified(query):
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
        if identified := self._identified(query):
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
        found = self._identified(query) or [one for one in self.candidates(query) if self.visible[one]]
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

    def _identified(self, query: str) -> list[int]:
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
        keys, authors = self._tables[table]["key"], self._tables[table]["author"]
        return authors[
            _first_row(keys, key) : _first_row(keys, key + ("\0" if whole else "\U0010ffff"))
        ].to_numpy()

    def _names(self, author: int) -> list[list[str]]:
        names = self._tables["names"]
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
