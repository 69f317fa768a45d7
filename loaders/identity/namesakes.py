"""Joining people by name, once ids have said all they can."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import cache
from itertools import combinations, pairwise, product, starmap
from math import log

from loaders.identity.evidence import Evidence
from loaders.identity.mentions import NO_PAPER, Mentions
from loaders.identity.name_counts import NameCounts
from loaders.identity.names import Name, clash, compatible, parse_name, transposed
from loaders.identity.people import People, Person
from loaders.identity.variants import goes_by_other_name, middle_names_differ, variant_pairs

_LONGEST_SILENCE = 40  # years between two papers of one career
_LONGEST_CHANGEOVER = 20  # years between the last paper under initials and the first under a full name
_ALL_PAIRS_UP_TO = 24  # people; in a larger block only those who share a clue are compared
_SMALL_TEAM = 20  # authors; a larger team may well hold two namesakes
_MOST_MISPRINTS = 3  # a surname that is written alike more often is someone's own
_ROUNDS = 4  # a join pools evidence, which may back another

# The backing that a pair needs.
_FOR_RARE_NAME = 0.5
_FOR_COMMON_NAME = 1.0
_FOR_CROWDED_INITIALS = 1.5
_FOR_A_VARIANT = 2.5
_FOR_A_MIDDLE_NAME = 6.0

# Log odds, where nothing but their subjects backs a pair.
_ODDS_NEEDED = 2.5
_PER_SIZE = 0.6  # a stray paper is likelier a prolific person's than two careers are to be one
_PER_SURPRISE = 0.3
_PER_YEAR_APART = 0.05
_CLEAR_LEAD = 2.0  # over a rival

# How strongly two people are backed, given the pairs of their names that are compatible; 0 if not enough.
_Strength = Callable[[Person, Person, list[tuple[Name, Name]]], float]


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
        self._counts = NameCounts(self._entries)
        self._is_common = cache(self._counts.is_common)

    def join(self) -> None:
        for spellings in self._spellings.values():
            if len(spellings) > 1 or len(self._entries[spellings[0]]) > 1:
                self._join_identical(min(spellings), self._entries_of(spellings))
        blocks = [(names, self._entries_of(names)) for names in self._blocks_in_doubt()]
        blocks = [block for block in blocks if self._settle(block[1], self._backing)]
        # A misprint that stands apart is a rival to the name that it misprints, so its block is tried again.
        widened = self._join_variants()
        for names, entries in blocks:
            if not widened.isdisjoint(names):
                self._settle(entries, self._backing)
            if 1 < len(self._people.holding(entries)) <= _ALL_PAIRS_UP_TO:
                self._join_across_changeover(names)
            self._settle(entries, self._odds, doubt=_CLEAR_LEAD)

    def _settle(self, entries: list[int], strength: _Strength, doubt: float = 0.0) -> bool:
        """Joins whom `strength` backs, and says whether several people are left."""
        people = self._people.holding(entries)
        for _ in range(_ROUNDS):
            if len(people) < 2 or not self._join_backed(people, strength, doubt):
                break
            people = self._people.holding(entries)
        return len(people) > 1

    def _join_variants(self) -> set[Name]:
        """Returns the names of those who were joined."""
        joined: set[Name] = set()
        people, evidence = self._people, self._evidence
        for x, y in sorted(set(variant_pairs(self._entries, self._counts))):
            if x.surname != y.surname and min(len(self._entries[x]), len(self._entries[y])) > _MOST_MISPRINTS:
                continue
            needed = _FOR_A_MIDDLE_NAME if goes_by_other_name(x, y) else _FOR_A_VARIANT
            bearers = (people.holding(self._entries[name])[:_ALL_PAIRS_UP_TO] for name in (x, y))
            for a, b in product(*bearers):
                a, b = people.of[a.entries[0]], people.of[b.entries[0]]
                if a is b or not a.papers.isdisjoint(b.papers) or a.ids_differ(b):
                    continue
                if (
                    evidence.share_a_coauthor(a, b)
                    and not any(starmap(middle_names_differ, product(a.names, b.names)))
                    and evidence.backing(a, b) + _PER_SURPRISE * (evidence.surprise(a, b) or 0.0) >= needed
                ):
                    joined |= people.join(a, b).names
        return joined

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

    def _join_backed(self, people: list[Person], strength: _Strength, doubt: float) -> bool:
        """Joins the best-backed pairs first, and says whether there were any."""
        pairs = []
        partners: dict[Person, list[tuple[float, Person]]] = defaultdict(list)
        for first, second in self._pairs_to_compare(people):
            a, b = people[first], people[second]
            names = [(x, y) for x in a.names for y in b.names if compatible(x, y) or transposed(x, y)]
            if names and not a.conflicts(b) and (backing := strength(a, b, names)):
                pairs.append((-backing, first, second))
                partners[a].append((backing, b))
                partners[b].append((backing, a))
        torn = {person for person, backed in partners.items() if len(backed) > 1 and _is_torn(backed, doubt)}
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

    def _backing(self, a: Person, b: Person, names: list[tuple[Name, Name]]) -> float:
        backing = self._evidence.backing(a, b)
        return backing if backing and backing >= min(starmap(self._needed_for, names)) else 0.0

    def _odds(self, a: Person, b: Person, names: list[tuple[Name, Name]]) -> float:
        """By how much the log odds that two are one person pass the mark, going by name, subject and years."""
        # A subject is too little for names that are also divided or ordered differently.
        names = [(x, y) for x, y in names if x.surname == y.surname or x.given[:1] == y.given[:1]]
        if not names or (surprise := self._evidence.surprise(a, b)) is None:
            return 0.0
        fewer, more = sorted((len(a.papers), len(b.papers)))
        odds = (
            -log(min(starmap(self._counts.namesakes, names)))
            + _PER_SIZE * log(more / fewer)
            + _PER_SURPRISE * surprise
            + self._evidence.backing(a, b)
            - _PER_YEAR_APART * self._evidence.years_apart(a, b)
        )
        needed = _ODDS_NEEDED + (min(starmap(self._needed_for, names)) == _FOR_CROWDED_INITIALS)
        return max(0.0, odds - needed)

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
            for clue in (
                *self._evidence.clues(people[index]),
                *(name for name in people[index].names if name.is_full),
            ):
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


def _is_torn(backed: list[tuple[float, Person]], doubt: float) -> bool:
    """Whether two people who cannot be one are the best matches alike: "J" between John and James."""
    most = max([backing for backing, _ in backed])
    best = [person for backing, person in backed if backing >= most - doubt][:_ALL_PAIRS_UP_TO]
    return any(a.names_clash(b) or a.known_apart(b) for a, b in combinations(best, 2))
