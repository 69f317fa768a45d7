"""Which institutions are one, who was at them, and which of them a typed name means.

Institutions are row numbers of the snapshot's table. A *whole* is one that is no part of another, and two
people are at the same institution when their wholes are equal.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np
import polars as pl

from app.core.arrays import Ints
from app.core.layers.corpus import UNKNOWN
from app.workspace.caches import per_version
from app.workspace.snapshot import Snapshot
from loaders.addresses import parse_address
from loaders.countries import country_name
from loaders.identity.institutions.names import (
    Name,
    abbreviates,
    difference,
    place_words,
    read_name,
    spells,
    state_in,
)
from loaders.identity.institutions.vocabulary import GENERIC_WORDS, NATIONAL_WORDS
from loaders.records import Affiliation

# From this length on, a word and its beginning are one word: Zooprofilatt and Zooprofilattico.
_TELLING_LENGTH = 7
_USUAL_SHARE = 0.2


class Institutions:
    def __init__(self, table: pl.DataFrame, whole: Ints) -> None:
        self.table = table
        self.names = table["name"]
        self.whole = whole

    def label(self, row: int) -> str:
        """The name, and for a part that of its whole."""
        name: str = self.names[row]
        whole = int(self.whole[row])
        return name if whole in (row, UNKNOWN) else f"{name} (part of {self.names[whole]})"

    def rows_named(self, text: str) -> list[int]:
        """The institutions with this id, former id or name, in any spelling."""
        text = text.strip()
        if text in self._by_id:
            return [self._by_id[text]]
        if text.lower() in self._by_name:
            return [self._by_name[text.lower()]]
        name = read_name(text)
        rows = self._by_letters.get("".join(name.words))
        return sorted(rows or {row for other, row in self._near(name) if self._is_spelling(name, other, row)})

    def named(self, text: str, country: str = "") -> list[int]:
        """The wholes that a name or a full address stands for. Its place chooses among namesakes."""
        address = parse_address(text) or Affiliation()
        rows = self.rows_named(text) or self.rows_named(f"{address.name} {address.city}")
        rows = rows or self.rows_named(address.name)
        names = {row: read_name(self.names[row].partition(" (")[0]) for row in rows}
        rows = [row for row in rows if names[row].kind != "department"]
        if country := country or address.country:
            # Another country's Ministry of Health is not the one meant, though its Harvard would be.
            abroad = [row for row in rows if not names[row].is_generic]
            rows = [row for row in rows if self.table["country"][row] == country] or abroad
        if city := place_words(address.city):
            rows = [row for row in rows if self._city(row) == city] or rows
        return sorted({int(self.whole[row]) for row in rows})

    def matching(self, text: str) -> list[int]:
        """The institutions so named, or else all whose names hold the words; each with its parts."""
        name = read_name(text)
        rows = self.rows_named(text)
        # Some address always begins with a bare city, which is not what someone who types the city means.
        if not rows or not (name.kind or name.acronyms or text.strip() in self._by_id or len(name.words) > 1):
            rows = [*rows, *self.holding(text)]
        return sorted({*rows, *np.flatnonzero(np.isin(self.whole, rows)).tolist()})

    def holding(self, text: str) -> list[int]:
        """The institutions with a name that holds all the words, or else whose acronym they could be."""
        name = read_name(text)
        wanted = {word[:_TELLING_LENGTH] for word in name.words}

        def holds(other: Name) -> bool:
            return wanted <= {word[:_TELLING_LENGTH] for word in (*other.words, *other.acronyms)}

        counts = Counter(row for other, row in self._near(name) if holds(other))
        # One word in a stray spelling, such as a city's, says nothing of a large institution.
        rows = {
            row
            for row, count in counts.items()
            if len(wanted) > 1
            or holds(read_name(self.names[row]))
            or count >= _USUAL_SHARE * len(self.table["name_variants"][row])
        }
        if not rows and name.is_acronym:
            acronym = name.words[0]
            rows = {row for other, row in self._spellings if other.initials == acronym} or {
                row
                for other, row in self._spellings
                if len(other.words) > 1 and spells(acronym, other.written)
            }
        return sorted(rows)

    def lookalikes(self, whole: int) -> list[int]:
        """The wholes that may be this one, though nothing has settled it."""
        ids = self.table["lookalikes"].gather(np.flatnonzero(self.whole == whole)).explode().drop_nulls()
        return sorted({int(self.whole[self._by_id[id]]) for id in ids} - {whole})

    def _city(self, row: int) -> frozenset[str]:
        return place_words(self.table["city"][row] or "")

    def _is_spelling(self, typed: Name, known: Name, row: int) -> bool:
        """Either may add the institution's city or country."""
        if abbreviates(typed, known):
            return typed.words[0] in known.acronyms and typed.words[0] not in known.word_set
        shared, extra, missing = difference(typed, known)
        if not extra and not missing:
            return not state_in(typed) or typed.words[0] == known.words[0]
        if (extra and missing) or shared <= GENERIC_WORDS or state_in(typed) or state_in(known):
            return False
        country = place_words(country_name(self.table["country"][row] or ""))
        return extra | missing <= self._city(row) | country | typed.acronyms & extra

    def _near(self, name: Name) -> list[tuple[Name, int]]:
        """The spellings that have the name's rarest known word."""
        lists = [found for word in name.words if (found := self._by_word.get(word[:4]))]
        return min(lists, key=len, default=[])

    @cached_property
    def _by_id(self) -> dict[str, int]:
        rows = self.table.select("id", "former_ids", "name").iter_rows()
        return {known: row for row, (id, former, name) in enumerate(rows) if name for known in (id, *former)}

    @cached_property
    def _by_name(self) -> dict[str, int]:
        return {name.lower(): row for row, name in enumerate(self.names) if name}

    @cached_property
    def _spellings(self) -> list[tuple[Name, int]]:
        """A variant that any place could have, such as "Fac Vet Med", names no one institution."""
        found = []
        for row, (name, variants) in enumerate(self.table.select("name", "name_variants").iter_rows()):
            if name:
                own = [read_name(text) for text in variants]
                own = [one for one in own if not one.is_generic or one.word_set & NATIONAL_WORDS] or own
                found += [(one, row) for one in dict.fromkeys([read_name(name), *own])]
        return found

    @cached_property
    def _by_letters(self) -> dict[str, set[int]]:
        rows = defaultdict(set)
        for name, row in self._spellings:
            rows["".join(name.words)].add(row)
        rows.pop("", None)
        return dict(rows)

    @cached_property
    def _by_word(self) -> dict[str, list[tuple[Name, int]]]:
        spellings = defaultdict(list)
        for name, row in self._spellings:
            for beginning in {word[:4] for word in (*name.words, *name.acronyms)}:
                spellings[beginning].append((name, row))
        return dict(spellings)


@per_version
def institutions_of(snapshot: Snapshot) -> Institutions:
    return Institutions(snapshot.institutions, snapshot.wholes)


def stays(
    snapshot: Snapshot, first_year: int, last_year: int, authors: Ints | Sequence[int] | None = None
) -> pl.DataFrame:
    """A row for each author, named institution and year: author, institution (the whole), unit and year."""
    found = snapshot.tables["AFFILIATED_WITH"].filter(pl.col("year").is_between(first_year, last_year))
    if authors is not None:
        found = found.filter(pl.col("source").is_in(np.asarray(authors).tolist()))
    wholes = pl.Series(snapshot.wholes[found["target"].to_numpy()])
    return (
        found.select(author="source", institution=wholes, unit="target", year="year")
        .filter(pl.col("institution") != UNKNOWN)
        .unique(maintain_order=True)
    )
