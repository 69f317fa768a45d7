"""A partition of mentions into people, and what forbids joining two of them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, reduce

from loaders.identity.labels import CV, NAMING_SCHEMES, NATIVE_ID, ORCID, Label, labels_of
from loaders.identity.mentions import NO_PAPER, Mentions
from loaders.identity.names import Name, clash, compatible, parse_name

# Nothing but an analyst's merge joins people who differ in one of these.
_DECISIVE_SCHEMES = frozenset({NATIVE_ID, CV, ORCID})


class Person:
    __slots__ = ("entries", "ids", "names", "papers", "profile", "terms")

    def __init__(self, entry: int, name: Name, paper: int) -> None:
        self.entries = [entry]
        self.names = {name}
        self.papers = {paper}
        self.ids: dict[str, frozenset[str]] = {}  # by scheme, for schemes that give a person one id
        self.profile: Profile | None = None
        self.terms: set[int] | None = None  # of their titles, keywords and venues

    def absorb(self, other: Person) -> Person:
        self.entries += other.entries
        self.names |= other.names
        self.papers |= other.papers
        for scheme, ids in other.ids.items():
            self.ids[scheme] = self.ids.get(scheme, ids) | ids
        self.terms = None
        if self.profile and other.profile:
            self.profile.add(other.profile)
        else:
            self.profile = None
        return self

    def known_apart(self, other: Person) -> bool:
        """What even a shared source id does not override."""
        return self.ids_differ(other, _DECISIVE_SCHEMES)

    def conflicts(self, other: Person) -> bool:
        """Whether the two cannot be joined on the strength of their names."""
        return (
            not self.papers.isdisjoint(other.papers)
            or (bool(self.ids and other.ids) and self.ids_differ(other))
            or (self.names != other.names and self.names_clash(other))
        )

    def names_clash(self, other: Person) -> bool:
        theirs = other.names - self.names
        for a in self.names - other.names:
            for b in theirs:
                if clash(a, b) and not (
                    _is_stray(a, self.names, b)
                    or _is_stray(b, other.names, a)
                    or _goes_by_middle_name(a, b, self.names | other.names)
                ):
                    return True
        return False

    def ids_differ(self, other: Person, schemes: Iterable[str] = ()) -> bool:
        """In one of these schemes, or by default in any."""
        mine, theirs = self.ids, other.ids
        return mine != theirs and any(
            s in mine and s in theirs and mine[s].isdisjoint(theirs[s]) for s in schemes or mine
        )


def _is_stray(name: Name, own_names: set[Name], other: Name) -> bool:
    """Whether an id has tied `name` to a full name that clashes with it too, and that `other` fits."""
    return any(own.is_full and compatible(own, other) and clash(own, name) for own in own_names)


def _goes_by_middle_name(a: Name, b: Name, names: set[Name]) -> bool:
    """ "Price, T. Douglas" shows that "Price, TD" and "Price, Douglas" do not clash."""
    return any(
        len(whole.given) > 1
        and len(whole.given[1]) > 1
        and x.given == whole.given[1:]
        and not clash(whole, y)
        for whole in names
        for x, y in ((a, b), (b, a))
    )


class People:
    """At first each entry is a person."""

    def __init__(self, mentions: Mentions, entries: Iterable[int], labels: dict[int, list[Label]]) -> None:
        self.labels = labels
        self.entries_by_name: dict[Name, list[int]] = defaultdict(list)
        self._mentions = mentions
        self._parse = cache(parse_name)
        self.of: dict[int, Person] = {}  # by entry
        self.name_of: dict[int, Name] = {}  # by entry
        for entry in entries:
            self.of[entry] = self._person(entry, labels.get(entry, ()))
            self.entries_by_name[self.name_of[entry]].append(entry)

    def _person(self, entry: int, labels: Iterable[Label]) -> Person:
        name = self.name_of[entry] = self._parse(self._mentions.entries[entry].name)
        paper = self._mentions.paper[entry]
        person = Person(entry, name, ~entry if paper == NO_PAPER else paper)
        for scheme, label in labels:
            if scheme in NAMING_SCHEMES:
                person.ids[scheme] = frozenset((label, *person.ids.get(scheme, ())))
        return person

    def made_of(self, entries: list[int], without: Person | None = None) -> Person:
        """A person of any entries, outside the partition. They lose for good the ids that `without` has."""
        held = {label for entry in (without.entries if without else ()) for label in self._labels_at(entry)}
        for entry in entries:
            self.labels[entry] = [label for label in self._labels_at(entry) if label not in held]
        return reduce(Person.absorb, [self._person(entry, self.labels[entry]) for entry in entries])

    def _labels_at(self, entry: int) -> list[Label]:
        return self.labels[entry] if entry in self.labels else labels_of(self._mentions.entries[entry])

    def holding(self, entries: Iterable[int]) -> list[Person]:
        """The different people who hold these entries, in order."""
        return list(dict.fromkeys(map(self.of.__getitem__, entries)))

    def join(self, a: Person, b: Person) -> Person:
        if a is b:
            return a
        if len(a.entries) < len(b.entries):
            a, b = b, a
        for entry in b.entries:
            self.of[entry] = a
        return a.absorb(b)


@dataclass(slots=True)
class Profile:
    coauthors: set[str] = field(default_factory=set)
    crowded_coauthors: set[str] = field(default_factory=set)
    institutions: set[str] = field(default_factory=set)
    cities: set[str] = field(default_factory=set)
    cited: set[int] = field(default_factory=set)
    references: set[int] = field(default_factory=set)

    def add(self, other: Profile) -> None:
        self.coauthors |= other.coauthors
        self.crowded_coauthors |= other.crowded_coauthors
        self.institutions |= other.institutions
        self.cities |= other.cities
        self.cited |= other.cited
        self.references |= other.references
