"""What analysts' merges, splits and hides say about the mentions that are loaded now."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from loaders.corrections import Correction, Hide, Merge, Split
from loaders.identity.labels import Label
from loaders.identity.mentions import Mentions


class Rulings:
    def __init__(self, mentions: Mentions, corrections: Sequence[Correction]) -> None:
        self._corrections = [c for c in corrections if isinstance(c, Merge | Split | Hide)]
        # An anchor stands for no entry once its record has been removed.
        self._anchors: dict[str, list[int]] = {
            anchor: []
            for c in self._corrections
            for anchor in (c.moved + c.kept if isinstance(c, Split) else c.anchors)
        }
        if self._anchors:
            split_natives = {anchor.partition("-")[2] for anchor in self._anchors}
            for entry, (mention, ids) in enumerate(zip(mentions.entries, mentions.ids, strict=True)):
                if mention.id and mention.id in split_natives:
                    ids = (*ids, mentions.native_mention_id(entry))
                for anchor in (mention.id, *ids):
                    if anchor in self._anchors:
                        self._anchors[anchor].append(entry)

    def _entries(self, anchors: Iterable[str]) -> list[int]:
        return [entry for anchor in anchors for entry in self._anchors[anchor]]

    def named_entries(self) -> list[int]:
        return self._entries(self._anchors)

    def hidden_entries(self) -> list[int]:
        return self._entries(a for c in self._corrections if isinstance(c, Hide) for a in c.anchors)

    def replay(self, labels: dict[int, list[Label]]) -> Iterator[tuple[list[int], frozenset[int]]]:
        """The entries of each person whom analysts settled, and the side they took in each split.

        Ids stay with the side of a split that was kept, so they are taken from the other side's `labels`.
        """
        members: dict[int, set[int]] = {}
        group_of: dict[int, int] = {}
        sides: dict[int, set[int]] = defaultdict(set)

        def settle(group: int, entries: set[int]) -> None:
            for entry in entries:
                if entry in group_of:
                    members[group_of[entry]].discard(entry)
                group_of[entry] = group
            members[group] = entries

        for number, correction in enumerate(self._corrections):
            if isinstance(correction, Merge):
                merged = set(self._entries(correction.anchors))
                groups = {group_of[entry] for entry in merged if entry in group_of}
                settle(number, merged.union(*(members[group] for group in groups)))
            elif isinstance(correction, Split):
                moved = set(self._entries(correction.moved))
                kept = set(self._entries(correction.kept)) - moved
                kept_labels = {label for entry in kept for label in labels.get(entry, ())}
                for entry in moved & labels.keys():
                    labels[entry] = [label for label in labels[entry] if label not in kept_labels]
                for side, entries in ((number, moved), (~number, kept)):
                    settle(side, entries)
                    for entry in entries:
                        sides[entry].add(side)
        for entries in filter(None, members.values()):
            taken = {side for entry in entries for side in sides[entry]}
            yield sorted(entries), frozenset(side for side in taken if ~side not in taken)
