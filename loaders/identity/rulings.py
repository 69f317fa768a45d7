"""Analysts' merges, splits and hides, replayed in order on the people whom the rules found.

The rules never see them, so undoing a correction gives back exactly what was there before.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import reduce

from loaders.identity.evidence import Evidence
from loaders.identity.labels import NATIVE_ID
from loaders.identity.mentions import NO_PAPER, Mentions
from loaders.identity.people import People, Person
from loaders.ledger.corrections import Correction, Hide, Merge, Split


class Rulings:
    def __init__(self, mentions: Mentions, corrections: Sequence[Correction]) -> None:
        self._mentions = mentions
        self._corrections = [c for c in corrections if isinstance(c, Merge | Split | Hide)]
        # An anchor stands for no entry once its record has been removed.
        self._anchors: dict[str, list[int]] = {
            anchor: []
            for correction in self._corrections
            for anchors in (correction.people if isinstance(correction, Merge) else [correction.anchors])
            for anchor in anchors
        }
        if self._anchors:
            split_natives = {anchor.partition("-")[2] for anchor in self._anchors}
            for entry, (mention, ids) in enumerate(zip(mentions.entries, mentions.ids, strict=True)):
                if mention.id and mention.id in split_natives:
                    ids = (*ids, mentions.native_mention_id(entry))
                for anchor in (mention.id, *ids):
                    if anchor in self._anchors:
                        self._anchors[anchor].append(entry)

    def named_entries(self) -> list[int]:
        return [entry for entries in self._anchors.values() for entry in entries]

    def surviving_ids(self) -> dict[str, int]:
        """A merged person keeps the id of the one named first. The highest number is the latest merge's."""
        return {c.people[0][0]: number for number, c in enumerate(self._corrections) if isinstance(c, Merge)}

    def replay(self, people: People, evidence: Evidence) -> list[int]:
        """Returns the entries of hidden people."""
        hidden = []
        for correction in self._corrections:
            if isinstance(correction, Merge):
                held = [self._entries(anchors, people) for anchors in correction.people]
                # Should later data divide one of the merged people, the merge follows the larger part.
                chosen = [_most_held(entries, people) for entries in held if entries]
                if chosen:
                    reduce(people.join, dict.fromkeys(chosen))
            elif isinstance(correction, Split):
                self._split(correction, people, evidence)
            else:
                hidden += self._entries(correction.anchors, people)
        return hidden

    def _entries(self, anchors: Iterable[str], people: People) -> list[int]:
        """A native id no longer stands for a mention that a split took away from it."""
        listed = self._mentions.entries
        return [
            entry
            for anchor in anchors
            for entry in self._anchors[anchor]
            if anchor != listed[entry].id or (NATIVE_ID, anchor) in people.labels[entry]
        ]

    def _split(self, split: Split, people: People, evidence: Evidence) -> None:
        mentions, papers = self._mentions, set(split.papers)
        known = set(self._entries(split.anchors, people))
        moved = {
            entry
            for entry in known
            if mentions.paper[entry] != NO_PAPER
            and any(record.id in papers for record in mentions.papers[mentions.paper[entry]])
        }
        parts = []
        for person in people.holding(sorted(moved)):
            kept = [entry for entry in person.entries if entry in known and entry not in moved]
            if not kept:
                parts.append(person)
                continue
            newcomers = sorted(entry for entry in person.entries if entry not in known)
            taken = [entry for entry in person.entries if entry in moved]
            people.strip_labels(taken, held_by=kept)
            keeper, leaver = people.regroup(kept), people.regroup(taken)
            # Papers that were loaded after the split go to the side that they resemble more.
            leaving = [e for e in newcomers if _leans(people.regroup([e]), leaver, keeper, evidence)]
            kept += sorted(set(newcomers) - set(leaving))
            people.strip_labels(taken + leaving, held_by=kept)
            people.regroup(kept)
            parts.append(people.regroup(taken + leaving))
        if parts:
            reduce(people.join, parts)


def _most_held(entries: list[int], people: People) -> Person:
    return Counter(people.of[entry] for entry in sorted(entries)).most_common(1)[0][0]


def _leans(newcomer: Person, towards: Person, rather_than: Person, evidence: Evidence) -> bool:
    def closeness(other: Person) -> tuple[bool, bool, float]:
        shares_id = any(not ids.isdisjoint(other.ids.get(scheme, ())) for scheme, ids in newcomer.ids.items())
        return shares_id, not newcomer.conflicts(other), evidence.backing(newcomer, other)

    return closeness(towards) > closeness(rather_than)
