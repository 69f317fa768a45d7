"""Joining people by name, once ids have said all they can."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import combinations, pairwise

from loaders.identity.evidence import Evidence
from loaders.identity.name_lists import COMMON_GIVEN_NAMES, COMMON_SURNAMES
from loaders.identity.names import Name, compatible, given_names_agree
from loaders.identity.people import People, Person

_LONGEST_SILENCE = 40  # years between two papers of one career
_ALL_PAIRS_UP_TO = 24  # people; in a larger block only those who share a clue are compared
_ROUNDS = 4  # a join pools evidence, which may back another

# The backing that a pair needs.
_FOR_RARE_NAME = 0.5
_FOR_COMMON_NAME = 1.0
_FOR_CROWDED_INITIALS = 1.5


def is_common(name: Name) -> bool:
    """Whether several researchers are likely to bear exactly this name."""
    if name.is_crowded or not name.given:
        return True
    if not COMMON_SURNAMES.issuperset(name.surname):
        return False
    if not name.is_full:
        return len(name.given) + len(name.surname) < 4
    return len(name.given) + len(name.surname) == 2 and name.given[0] in COMMON_GIVEN_NAMES


class Namesakes:
    """`years` and `venues` are given by entry."""

    def __init__(
        self,
        people: People,
        entries_by_name: dict[Name, list[int]],
        evidence: Evidence,
        years: Sequence[int],
        venues: Sequence[str],
    ) -> None:
        self._people = people
        self._entries = entries_by_name
        self._evidence = evidence
        self._years = years
        self._venues = venues
        self._blocks: dict[str, list[Name]] = defaultdict(list)
        for name in sorted(entries_by_name):
            for block in name.blocks():
                self._blocks[block].append(name)

    def join(self) -> None:
        spellings: dict[str, list[Name]] = defaultdict(list)
        for name in self._entries:
            spellings[name.key].append(name)
        for names in spellings.values():
            if len(names) > 1 or len(self._entries[names[0]]) > 1:
                self._join_identical(min(names), self._entries_of(names))
        # Blocks that hold the same names need one visit.
        blocks = sorted(
            {
                tuple(names)
                for names in self._blocks.values()
                if len(names) > 1 or len(self._entries[names[0]]) > 1
            }
        )
        for names_in_block in blocks:
            entries = self._entries_of(names_in_block)
            for _ in range(_ROUNDS):
                people = self._people.holding(entries)
                if len(people) < 2 or not self._join_backed(people):
                    break

    def _entries_of(self, names: Iterable[Name]) -> list[int]:
        return sorted([entry for name in names for entry in self._entries[name]])

    def _join_identical(self, name: Name, entries: list[int]) -> None:
        if is_common(name) or (not name.is_full and self._has_rivals(name)):
            return
        if name.is_full or len(name.given) > 1:
            self._join_unless_in_conflict(entries)
            return
        # A surname and one initial alone are too little: the venue must agree as well.
        by_venue = defaultdict(list)
        for entry in entries:
            by_venue[self._venues[entry]].append(entry)
        for same_venue in by_venue.values():
            self._join_unless_in_conflict(same_venue)

    def _has_rivals(self, name: Name) -> bool:
        """Whether these initials fit two loaded names that cannot be one person's."""
        block = self._blocks[min(name.blocks())]
        if len(block) > _ALL_PAIRS_UP_TO:
            return True
        fitting = [other for other in block if other != name and compatible(name, other)]
        return any(not given_names_agree(a, b) for a, b in combinations(fitting, 2))

    def _join_unless_in_conflict(self, entries: list[int]) -> None:
        years = self._years
        dated = sorted([entry for entry in entries if years[entry]], key=years.__getitem__)
        for place, (earlier, later) in enumerate(pairwise(dated), 1):
            if years[later] - years[earlier] > _LONGEST_SILENCE:
                self._join_unless_in_conflict(dated[:place])
                self._join_unless_in_conflict(dated[place:])
                return
        people = self._people.holding(entries)
        # Once two bearers of a name are known to differ, every other bearer needs backing.
        if len(people) > 1 and not _any_differ(people):
            joined = people[0]
            for person in people[1:]:
                if not joined.conflicts(person):
                    joined = self._people.join(joined, person)

    def _join_backed(self, people: list[Person]) -> bool:
        """Joins the best-backed pairs first, and says whether another round could join more."""
        pairs = []
        partners: dict[Person, list[tuple[float, Person]]] = defaultdict(list)
        for first, second in self._pairs_to_compare(people):
            a, b = people[first], people[second]
            needed = _backing_needed(a, b)
            if needed and not a.conflicts(b) and (backing := self._evidence.backing(a, b)) >= needed:
                pairs.append((-backing, first, second))
                partners[a].append((backing, b))
                partners[b].append((backing, a))
        torn = {person for person, backed in partners.items() if len(backed) > 1 and _is_torn(backed)}
        holder = self._people.of
        joins = 0
        for _, first, second in sorted(pairs):
            a, b = people[first], people[second]
            if (a in torn or b in torn) and a.names != b.names:
                continue
            a, b = holder[a.entries[0]], holder[b.entries[0]]
            if a is not b and not a.conflicts(b):
                self._people.join(a, b)
                joins += 1
        return 0 < joins < len(people) - 1

    def _pairs_to_compare(self, people: list[Person]) -> Iterable[tuple[int, int]]:
        if len(people) <= _ALL_PAIRS_UP_TO:
            return combinations(range(len(people)), 2)
        sharers: dict[Hashable, list[int]] = defaultdict(list)
        for index in sorted(range(len(people)), key=lambda index: max(people[index].names)):
            for clue in self._evidence.clues(people[index]):
                sharers[clue].append(index)
        # In order of name, so that where many share a clue the neighbours are the likeliest matches.
        return {
            (indices[place - step], indices[place])
            for indices in sharers.values()
            for place in range(1, len(indices))
            for step in range(1, min(place, 3 if len(indices) <= _ALL_PAIRS_UP_TO else 1) + 1)
        }


def _any_differ(people: list[Person]) -> bool:
    if sum([len(person.papers) for person in people]) > len(set().union(*[p.papers for p in people])):
        return True
    marked = [person for person in people if person.ids or person.splits]
    return len(marked) > 1 and any(a.conflicts(b) for a, b in combinations(marked[:_ALL_PAIRS_UP_TO], 2))


def _is_torn(backed: list[tuple[float, Person]]) -> bool:
    """Whether two people who cannot be one are the best matches alike: "J" between John and James."""
    most = max([backing for backing, _ in backed])
    best = [person for backing, person in backed if backing == most][:_ALL_PAIRS_UP_TO]
    return any(a.given_names_clash(b) or a.known_apart(b) for a, b in combinations(best, 2))


def _backing_needed(a: Person, b: Person) -> float | None:
    """None where no name of one is compatible with a name of the other."""
    return min((_needed_for(x, y) for x in a.names for y in b.names if compatible(x, y)), default=None)


def _needed_for(a: Name, b: Name) -> float:
    if (a.is_crowded or b.is_crowded) and not (a.is_full and b.is_full):
        return _FOR_CROWDED_INITIALS
    return _FOR_COMMON_NAME if is_common(a) or is_common(b) else _FOR_RARE_NAME
