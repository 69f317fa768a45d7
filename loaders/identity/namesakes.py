"""Joining people by name, once ids have said all they can."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from itertools import combinations, pairwise

from loaders.identity.evidence import Evidence
from loaders.identity.mentions import NO_PAPER, Mentions
from loaders.identity.name_lists import COMMON_GIVEN_NAMES, COMMON_SURNAMES
from loaders.identity.names import Name, clash, compatible, parse_name, transposed
from loaders.identity.people import People, Person

_LONGEST_SILENCE = 40  # years between two papers of one career
_LONGEST_CHANGEOVER = 20  # years between the last paper under initials and the first under a full name
_ALL_PAIRS_UP_TO = 24  # people; in a larger block only those who share a clue are compared
_SMALL_TEAM = 20  # authors; a larger team may well hold two namesakes
_ROUNDS = 4  # a join pools evidence, which may back another
_BEARERS_OF_COMMON_SURNAME = 30  # different names in the corpus
_SHARE_OF_COMMON_GIVEN_NAME = 0.005  # of the different names in the corpus

# The backing that a pair needs.
_FOR_RARE_NAME = 0.5
_FOR_COMMON_NAME = 1.0
_FOR_CROWDED_INITIALS = 1.5


class Namesakes:
    def __init__(self, people: People, mentions: Mentions, evidence: Evidence) -> None:
        self._people = people
        self._mentions = mentions
        self._evidence = evidence
        self._entries = people.entries_by_name
        self._spellings: dict[str, list[Name]] = defaultdict(list)
        self._blocks: dict[str, list[Name]] = defaultdict(list)
        for name in self._entries:
            self._spellings[name.key].append(name)
            for block in name.blocks():
                self._blocks[block].append(name)
        surnames = Counter([name.solid_surname for name in self._entries if name.is_full])
        given_names = Counter([name.given[0] for name in self._entries if name.is_full])
        often = max(_BEARERS_OF_COMMON_SURNAME, _SHARE_OF_COMMON_GIVEN_NAME * given_names.total())
        self._common_surnames = COMMON_SURNAMES | {
            s for s, n in surnames.items() if n >= _BEARERS_OF_COMMON_SURNAME
        }
        self._common_given_names = COMMON_GIVEN_NAMES | {g for g, n in given_names.items() if n >= often}

    def join(self) -> None:
        for names in self._spellings.values():
            if len(names) > 1 or len(self._entries[names[0]]) > 1:
                self._join_identical(min(names), self._entries_of(names))
        for names_in_block in self._blocks_in_doubt():
            entries = self._entries_of(names_in_block)
            people = self._people.holding(entries)
            for _ in range(_ROUNDS):
                if len(people) < 2 or not self._join_backed(people):
                    break
                people = self._people.holding(entries)
            if 1 < len(people) <= _ALL_PAIRS_UP_TO:
                self._join_across_changeover(names_in_block)

    def _blocks_in_doubt(self) -> list[tuple[Name, ...]]:
        """Each set of names that may hide one person, once."""
        blocks = {
            tuple(names)
            for names in self._blocks.values()
            if len(names) > 1 or len(self._entries[names[0]]) > 1
        }
        for name in self._entries:
            swapped = name.solid_surname + "".join(name.given)
            if swapped in self._spellings and name.key < swapped:
                blocks.add((*self._spellings[name.key], *self._spellings[swapped]))
        return sorted(blocks)

    def _is_common(self, name: Name) -> bool:
        """Whether several researchers are likely to bear exactly this name."""
        if name.characters:
            return len(name.characters) == 1
        if name.is_crowded or not name.given:
            return True
        if not self._common_surnames.issuperset(name.surname):
            return False
        if not name.is_full:
            return len(name.given) + len(name.surname) < 4
        return len(name.given) + len(name.surname) == 2 and name.given[0] in self._common_given_names

    def _entries_of(self, names: Iterable[Name]) -> list[int]:
        return sorted([entry for name in names for entry in self._entries[name]])

    def _join_identical(self, name: Name, entries: list[int]) -> None:
        is_common = self._is_common(name)
        if not is_common or (name.is_full and not name.is_crowded):
            self._join_repeats(entries, is_telling=name.is_full and not is_common)
        is_whole = name.is_full or bool(name.characters)
        if is_common or (not is_whole and self._has_rivals(name)):
            return
        if is_whole or len(name.given) > 1:
            self._join_unless_in_conflict(entries)
            return
        # A surname and one initial alone are too little: the venue must agree as well.
        by_venue = defaultdict(list)
        for entry in entries:
            if (paper := self._mentions.paper[entry]) != NO_PAPER:
                by_venue[self._mentions.papers[paper][0].venue.lower()].append(entry)
        for same_venue in by_venue.values():
            self._join_unless_in_conflict(same_venue)

    def _join_repeats(self, entries: list[int], *, is_telling: bool) -> None:
        """A name twice on one byline, with nothing to tell the two apart, is a slip of the source."""
        listed, paper, starts = self._mentions.entries, self._mentions.paper, self._mentions.starts
        holder = self._people.of
        for a, b in pairwise(entries):
            if paper[a] != paper[b] or paper[a] == NO_PAPER or holder[a].ids_differ(holder[b]):
                continue
            is_small_team = starts[paper[a] + 1] - starts[paper[a]] <= _SMALL_TEAM
            if is_telling or (is_small_team and listed[a].affiliations == listed[b].affiliations):
                self._people.join(holder[a], holder[b])

    def _join_across_changeover(self, names: tuple[Name, ...]) -> None:
        """Continues the career of "Hatch, JW" where the source begins to add "Hatch, James W." to it."""
        mentions = self._mentions
        for short in names:
            if short.is_full or len(short.given) < 2 or self._is_common(short):
                continue
            successors = [
                entry
                for name in names
                if name.is_full and len(name.given) == len(short.given)
                for entry in self._entries[name]
                if short in map(parse_name, mentions.entries[entry].aliases)
            ]
            people = self._people.holding(self._entries[short] + successors)
            if successors and len(people) == 2 and not self._has_rivals(short):
                last = max([mentions.years[entry] or 0 for entry in self._entries[short]])
                first = min([mentions.years[entry] or 0 for entry in successors])
                if 0 < first - last <= _LONGEST_CHANGEOVER and not people[0].conflicts(people[1]):
                    self._people.join(*people)

    def _has_rivals(self, name: Name) -> bool:
        """Whether these initials fit two loaded names that cannot be one person's."""
        block = self._blocks[min(name.blocks())]
        if len(block) > _ALL_PAIRS_UP_TO:
            return True
        fitting = [other for other in block if other != name and compatible(name, other)]
        return any(clash(a, b) for a, b in combinations(fitting, 2))

    def _join_unless_in_conflict(self, entries: list[int]) -> None:
        people = self._people.holding(entries)
        if len(people) == 1:
            return
        years = {entry: year for entry in entries if (year := self._mentions.years[entry])}
        dated = sorted(years, key=years.__getitem__)
        for place, (earlier, later) in enumerate(pairwise(dated), 1):
            if years[later] - years[earlier] > _LONGEST_SILENCE:
                self._join_unless_in_conflict(dated[:place])
                self._join_unless_in_conflict(dated[place:])
                return
        # Once two bearers of a name are known to differ, every other bearer needs backing.
        if not _any_differ(people):
            joined = people[0]
            for person in people[1:]:
                if not joined.conflicts(person):
                    joined = self._people.join(joined, person)

    def _join_backed(self, people: list[Person]) -> bool:
        """Joins the best-backed pairs first, and says whether there were any."""
        pairs = []
        partners: dict[Person, list[tuple[float, Person]]] = defaultdict(list)
        for first, second in self._pairs_to_compare(people):
            a, b = people[first], people[second]
            needed = self._backing_needed(a, b)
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
        return joins > 0

    def _backing_needed(self, a: Person, b: Person) -> float | None:
        """None where no name of one is compatible with a name of the other."""
        needs = [
            self._needed_for(x, y) for x in a.names for y in b.names if compatible(x, y) or transposed(x, y)
        ]
        return min(needs, default=None)

    def _needed_for(self, a: Name, b: Name) -> float:
        if (a.is_crowded or b.is_crowded) and not (a.is_full and b.is_full):
            return _FOR_CROWDED_INITIALS
        if a.surname != b.surname or self._is_common(a) or self._is_common(b):
            return _FOR_COMMON_NAME
        return _FOR_RARE_NAME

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
    marked = [person for person in people if person.ids]
    return len(marked) > 1 and any(a.conflicts(b) for a, b in combinations(marked[:_ALL_PAIRS_UP_TO], 2))


def _is_torn(backed: list[tuple[float, Person]]) -> bool:
    """Whether two people who cannot be one are the best matches alike: "J" between John and James."""
    most = max([backing for backing, _ in backed])
    best = [person for backing, person in backed if backing == most][:_ALL_PAIRS_UP_TO]
    return any(a.names_clash(b) or a.known_apart(b) for a, b in combinations(best, 2))
