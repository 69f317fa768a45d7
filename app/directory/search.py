"""Finds the people of one data version by id, ORCID or name."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cache, cached_property, partial, reduce

import numpy as np
import polars as pl

from app.contracts.answers import Person
from app.contracts.errors import AmbiguousAuthorError, NotFoundError
from app.core.arrays import Ints, Mask
from app.directory.name_fit import Fit, NameFinder
from app.directory.name_index import TABLE_NAMES, directory_tables, name_words
from app.workspace.caches import per_version
from app.workspace.snapshot import Snapshot
from cypher.schema import Graph
from loaders.identifiers import clean_orcid
from loaders.identity.likeness import without_titles
from loaders.identity.names import parse_name, written_apart

MAX_QUERY_WORDS = 12
MAX_CANDIDATES_LISTED = 20


class Directory:
    def __init__(self, tables: Graph) -> None:
        self.tables = tables
        # A row an author: id, name, orcid, first_year, last_year, papers, institution, country.
        self.table = tables["people"]
        self._shown = self.table.select("id", "name", "institution", "country")
        self.names = NameFinder(tables["surnames"], self.is_in_a_name)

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
        """Those who go by the name, those whose names hold every word's beginning, then those named alike."""
        if identified := self.identified(query):
            return np.array([one for one in identified if self.visible[one]], np.int32)
        words = name_words(without_titles(query))[:MAX_QUERY_WORDS]
        if not words:
            return self._most_published[: 0 if query.strip() else None]
        begun = _common([self._having(word, whole=False) for word in words])
        whole_words = np.sum([np.isin(begun, self._having(word, whole=True)) for word in words], axis=0)
        begun = begun.take(np.lexsort((-self.papers[begun], -whole_words)))
        fits = self.names.fits(query)
        alike = sorted(fits, key=lambda author: (-min(fits[author], Fit.CLOSE), -self.papers[author], author))
        if len(words) == 1 and not (alike or len(begun)):
            alike = self.by_papers(self.names.with_misprinted_surname(query))
        named = [author for author in alike if fits.get(author, Fit.NONE) >= Fit.FAMILIAR]
        found = np.concatenate([named, begun, alike]).astype(np.int32)
        found = found[np.sort(np.unique(found, return_index=True)[1])]
        return found[self.visible[found]]

    def fits(self, name: str) -> dict[int, Fit]:
        """Everyone whom a name could mean, hidden people too."""
        if found := self.names.fits(name):
            return found
        words = name_words(without_titles(name))
        if not 0 < len(words) <= MAX_QUERY_WORDS or max(map(len, words)) == 1:
            return {}
        having, typed = _common([self._having(word, whole=True) for word in words]).tolist(), parse_name(name)
        if typed.characters:
            having = [one for one in having if not written_apart(typed, parse_name(self.table["name"][one]))]
        return dict.fromkeys(having, Fit.PART)

    def is_in_a_name(self, word: str) -> bool:
        return len(self._having(word, whole=True)) > 0

    def by_papers(self, authors: Iterable[int]) -> list[int]:
        return sorted(authors, key=lambda author: (-self.papers[author], author))

    def resolve(self, query: str, *, strictly: bool = False) -> int:
        """The one person meant. A hidden person is found by id alone.

        `strictly` is for what changes data: it takes no familiar form, and no initial for a given name.
        """
        found = self.identified(query)
        if not found:
            fits = {author: fit for author, fit in self.fits(query).items() if self.visible[author]}
            best = max(fits.values(), default=Fit.NONE)
            if best >= (Fit.CLOSE if strictly else Fit.INITIALS) or best == Fit.PART:
                found = self.by_papers(author for author, fit in fits.items() if fit == best)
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
    def papers(self) -> Ints:
        return self.table["papers"].to_numpy()

    @cached_property
    def _most_published(self) -> Ints:
        order = np.argsort(-self.papers, kind="stable")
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


def _first_row(keys: pl.Series, key: str) -> int:
    return bisect_left(keys, key)


def _common(lists: list[Ints]) -> Ints:
    smallest, *others = sorted(lists, key=len)
    return reduce(
        lambda found, other: found[np.isin(found, other, kind="table")], others, np.unique(smallest)
    )


@per_version
def directory_of(snapshot: Snapshot) -> Directory:
    indexes = cache(partial(directory_tables, snapshot.tables))

    def index(name: str) -> pl.DataFrame:
        return snapshot.cached_table(name, lambda: indexes()[name])

    return Directory({name: index(name) for name in TABLE_NAMES} | {"Author": snapshot.authors})
