"""Pairs of authors whose names leave it open that they are one person."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum

from rapidfuzz.distance import OSA

from loaders.identity.names import Name, compatible, parse_name, surnames_agree, transposed

_NEIGHBOURS = 8  # in order of name; more would make a block of namesakes quadratic
_LETTERS_FOR_A_TYPO = 9


class Likeness(IntEnum):
    """From the weakest to the strongest."""

    INITIALS = 1
    SPELLING = 2
    COMPATIBLE = 3
    IDENTICAL = 4


def similar_pairs(spellings: Iterable[Sequence[str]]) -> dict[tuple[int, int], tuple[Likeness, int]]:
    """Given each author's spellings: for each pair, their likeness and how many authors share that block."""
    blocks: dict[str, list[tuple[Name, int]]] = defaultdict(list)
    for author, texts in enumerate(spellings):
        names = set(map(parse_name, texts))
        # John and James may both have signed as "J", which is no likeness.
        for name in [name for name in names if name.is_full] or names:
            for block in _blocks(name):
                blocks[block].append((name, author))
    pairs: dict[tuple[int, int], tuple[Likeness, int]] = {}
    for members in blocks.values():
        if len(members) == 1:
            continue
        members.sort()
        crowd = len({author for _, author in members})
        for place, (name, author) in enumerate(members):
            for other_name, other in members[max(0, place - _NEIGHBOURS) : place]:
                if author != other and (likeness := _likeness(name, other_name)):
                    pair = min(author, other), max(author, other)
                    pairs[pair] = max((likeness, crowd), pairs.get(pair, (likeness, crowd)))
    return pairs


def _blocks(name: Name) -> Iterator[str]:
    yield from name.blocks()
    if name.is_full:
        yield "/".join(sorted([name.solid_surname, "".join(name.given)]))  # either way round
        yield f"{name.given[0]}:{name.solid_surname[:2]}"  # a typo in the surname


def _likeness(a: Name, b: Name) -> Likeness | None:
    if not (a.is_full and b.is_full):
        return Likeness.INITIALS if compatible(a, b) else None
    if a.key == b.key:
        return Likeness.IDENTICAL
    if compatible(a, b) or transposed(a, b):
        return Likeness.COMPATIBLE
    short, long = sorted((a.given[0], b.given[0]), key=len)
    is_cut_short = 2 < len(short) < len(long) and long.startswith(short) and surnames_agree(a, b)
    is_typo = len(a.key) >= _LETTERS_FOR_A_TYPO and OSA.distance(a.key, b.key, score_cutoff=1) == 1
    same_initials = all(x[0] == y[0] for x, y in zip(a.given, b.given, strict=False))
    return Likeness.SPELLING if (is_cut_short or is_typo) and same_initials and not a.is_crowded else None
