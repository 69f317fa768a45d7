"""Analysts' merges, splits and hides, replayed in order on the people whom the rules found.

The rules never see them, so undoing a correction gives back exactly what was there before.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, reduce

from loaders.identity.evidence import Evidence
from loaders.identity.labels import ORCID
from loaders.identity.mentions import NO_PAPER, Mentions, lasting_key
from loaders.identity.naming import Authors, ids_of, orcid_among, spare_id
from loaders.identity.people import People, Person
from loaders.ledger.corrections import Correction, Hide, Merge, Split


class Rulings:
    def __init__(
        self,
        authors: Authors,
        people: People,
        mentions: Mentions,
        evidence: Evidence,
        forwards: Mapping[str, str],
    ) -> None:
        self._authors = replace(authors, of_entry=list(authors.of_entry))
        self._people = people
        self._mentions = mentions
        self._evidence = evidence
        self._forwards = forwards
        self._holders = {author: author for author in set(authors.of_entry)} | authors.former_ids

    def replay(self, corrections: Sequence[Correction]) -> Authors:
        parted = []
        for correction in corrections:
            match correction:
                case Merge(people):
                    if meant := list(dict.fromkeys(filter(None, map(self._meant, people)))):
                        reduce(self._merge, meant)
                case Hide(anchors):
                    self._authors.hidden.update(filter(None, [self._meant(anchors)]))
                case Split():
                    parted += self._split(correction)
        holders = {old: author for old in self._forwards if (author := self._holder(old))} | self._holders
        pairs = {(holders[a], holders[b]) for a, b in parted if holders[a] != holders[b]}
        return replace(
            self._authors,
            former_ids={one: author for one, author in holders.items() if one != author},
            parted=pairs | {(b, a) for a, b in pairs},
        )

    def _holder(self, anchor: str) -> str | None:
        seen = set()
        while anchor not in self._holders and anchor in self._forwards and anchor not in seen:
            seen.add(anchor)
            anchor = self._forwards[anchor]
        return self._holders.get(anchor)

    def _meant(self, anchors: Iterable[str]) -> str | None:
        """One person, though an undo or a later load may have divided the anchors among several."""
        return next(filter(None, map(self._holder, anchors)), None)

    @cached_property
    def _entries(self) -> dict[str, list[int]]:
        entries = defaultdict(list)
        for entry, author in enumerate(self._authors.of_entry):
            entries[author].append(entry)
        return entries

    @cached_property
    def _ids(self) -> dict[str, list[str]]:
        ids = defaultdict(list)
        for one, author in self._holders.items():
            ids[author].append(one)
        return ids

    def _assign(self, author: str, entries: list[int], ids: Iterable[str]) -> None:
        self._entries[author] += entries
        for entry in entries:
            self._authors.of_entry[entry] = author
        for one in ids:
            self._ids[author].append(one)
            self._holders[one] = author

    def _merge(self, author: str, other: str) -> str:
        authors, ranks = self._authors, self._authors.ranks
        entries = self._entries.pop(other)
        behind = 1 + max(ranks.get(entry, 0) for entry in self._entries[author])
        ranks.update({entry: behind + ranks.get(entry, 0) for entry in entries})
        self._assign(author, entries, self._ids.pop(other))
        if orcid := authors.orcids.pop(other, None):
            authors.orcids.setdefault(author, orcid)
        if other in authors.hidden:
            authors.hidden = authors.hidden - {other} | {author}
        return author

    def _split(self, split: Split) -> list[tuple[str, str]]:
        """Returns the ids of each two people whom it parts."""
        mentions, papers = self._mentions, set(split.papers)

        def is_moved(entry: int) -> bool:
            records = () if mentions.paper[entry] == NO_PAPER else mentions.papers[mentions.paper[entry]]
            return any(record.id in papers or lasting_key(record) in papers for record in records)

        keepers, leavers = [], []
        for author in dict.fromkeys(filter(None, map(self._holder, split.anchors))):
            moved = list(filter(is_moved, self._entries[author]))
            others = sorted(set(self._entries[author]).difference(moved))
            if moved and (kept := self._known(others, set(split.anchors))):
                keeper, leaver = self._divide(author, kept, moved, split)
                keepers.append(keeper)
                leavers.append(leaver)
            else:
                (leavers if moved else keepers).append(author)
        if not leavers:
            return []
        owner = self._meant(split.to)
        leaver = reduce(self._merge, dict.fromkeys(filter(None, [owner, *leavers])))
        return [(keeper, leaver) for keeper in keepers]

    def _known(self, entries: list[int], anchors: set[str]) -> list[int]:
        """Those that were loaded when the correction was made, or bear a native id that was."""
        mentions = self._mentions
        return [e for e in entries if not anchors.isdisjoint((mentions.entries[e].id, *mentions.ids[e]))] or [
            e for e in entries if mentions.entries[e].id and mentions.native_mention_id(e) in anchors
        ]

    def _divide(self, author: str, kept: list[int], moved: list[int], split: Split) -> tuple[str, str]:
        people, mentions = self._people, self._mentions
        keeper = people.made_of(kept)
        leaver = people.made_of(moved, without=keeper)
        # Papers that were loaded after the split go to the side that they resemble more.
        later = sorted(set(self._entries[author]).difference(kept, moved))
        moved += [entry for entry in later if self._leans(people.made_of([entry]), leaver, keeper)]
        keeper = people.made_of(sorted(set(self._entries.pop(author)).difference(moved)))
        leaver = people.made_of(sorted(moved), without=keeper)

        ids = self._ids.pop(author)
        own = [one for one in ids_of(keeper, people, mentions) if self._holders.get(one) == author]
        staying = set(own).union(*keeper.ids.values())
        theirs = [one for one in ids_of(leaver, people, mentions) if self._holders.get(one) == author]
        if split.keeps_id and not any(split.anchors[0] in labels for labels in leaver.ids.values()):
            staying.add(split.anchors[0])
        theirs = [one for one in theirs if one not in staying]
        # The mention of a native author has an id of its own only once a split has moved it.
        theirs += [mentions.native_mention_id(e) for e in leaver.entries if mentions.entries[e].id]
        theirs = [one for one in dict.fromkeys(theirs) if one not in staying] or [self._spare_id(leaver)]
        ids = sorted(set(ids).difference(theirs))
        keeper_id = next((one for one in (author, split.anchors[0], *own) if one in ids), None)
        keeper_id = keeper_id or self._spare_id(keeper)

        self._authors.orcids.pop(author, None)
        if author in self._authors.hidden:
            self._authors.hidden = self._authors.hidden - {author} | {keeper_id}
        for person, held in ((keeper, [keeper_id, *ids]), (leaver, theirs)):
            self._assign(held[0], person.entries, dict.fromkeys(held))
            if ORCID in person.ids:
                self._authors.orcids[held[0]] = orcid_among(person.ids[ORCID])
        return keeper_id, theirs[0]

    def _spare_id(self, person: Person) -> str:
        return spare_id(self._mentions.native_mention_id(min(person.entries)), self._holders)

    def _leans(self, newcomer: Person, towards: Person, rather_than: Person) -> bool:
        def closeness(other: Person) -> tuple[bool, bool, float]:
            shares_id = any(not ids.isdisjoint(other.ids.get(s, ())) for s, ids in newcomer.ids.items())
            return shares_id, not newcomer.conflicts(other), self._evidence.backing(newcomer, other)

        return closeness(towards) > closeness(rather_than)
