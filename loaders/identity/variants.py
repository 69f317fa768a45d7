"""Names that are misprints or familiar forms of each other, closely enough to join on strong evidence."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations, product
from typing import TypeVar

from rapidfuzz.distance import OSA

from loaders.identity.likeness import Likeness, is_known_given_name, is_misprint, likely_initials, likeness
from loaders.identity.name_counts import NameCounts
from loaders.identity.names import Name, surnames_agree

K = TypeVar("K")
_LARGEST_BLOCK = 30  # given names of one surname and initial, or surnames of one given name and ending
_END = 3  # letters; a misprint leaves one end of a surname as it was
_SHORTEST_SAFE = 6  # letters; Yuki and Yuka, or Berg and Borg, are no misprints
# Daniel and Daniela, Mario and Maria, Joseph and Josephine may be brother and sister.
_ENDING = re.compile(r"(?:[aeo]|i[aeo]|in[aeo]|ett[ae]|ell[ae]|n[ae])?")


def variant_pairs(names: Iterable[Name], counts: NameCounts) -> Iterator[tuple[Name, Name]]:
    spelled: dict[tuple[str, str], list[Name]] = defaultdict(list)
    for name in names:
        if name.is_full and len(name.given[0]) > 1 and not (name.is_crowded or name.characters):
            spelled[name.given[0], name.solid_surname].append(name)
    given_names, surnames = defaultdict(list), defaultdict(list)
    for given, surname in spelled:
        given_names[surname].append(given)
        surnames[given, surname[:_END], ""].append(surname)
        surnames[given, "", surname[-_END:]].append(surname)
    for (_, surname), forms in spelled.items():
        for name in forms:
            for middle in name.given[1:]:
                others = spelled.get((middle, surname), ())
                yield from ((name, other) for other in others if goes_by_other_name(name, other))
    for surname, x, y in _pairs_within(given_names):
        if (
            x[:_END] == y[:_END]
            or OSA.distance(x, y, score_cutoff=2) <= 2
            or _may_be_related(spelled[x, surname][0], y)
        ):
            pairs = product(spelled[x, surname], spelled[y, surname])
            yield from (pair for pair in pairs if _is_other_given_name(*pair, counts))
    for (given, _, _), x, y in _pairs_within(surnames):
        if is_misprint(x, y):
            pairs = product(spelled[given, x], spelled[given, y])
            yield from (pair for pair in pairs if _is_misprinted_surname(*pair, counts))


def goes_by_other_name(whole: Name, other: Name) -> bool:
    """Maria Silvia also signs as Silvia, or as Silvia Maria."""
    return (
        other.given[0] in whole.given[1:]
        and other.given[0] != whole.given[0]
        and set(other.given) <= set(whole.given)
    )


def middle_names_differ(a: Name, b: Name) -> bool:
    if min(len(a.given), len(b.given)) < 2:
        return False
    first, second = ([word[0] for word in name.given] for name in (a, b))
    return first[1] not in second and second[1] not in first


def _pairs_within(blocks: Mapping[K, list[str]]) -> Iterator[tuple[K, str, str]]:
    for key, words in blocks.items():
        if 1 < len(words) <= _LARGEST_BLOCK:
            yield from ((key, *pair) for pair in combinations(sorted(words), 2))


def _may_be_related(name: Name, given: str) -> bool:
    return (
        is_known_given_name(given)
        and is_known_given_name(name.given[0])
        and given[0] in likely_initials(name)
    )


def _is_other_given_name(a: Name, b: Name, counts: NameCounts) -> bool:
    kind = likeness(a, b)
    if not Likeness.NONE < kind < Likeness.COMPATIBLE:
        return False
    x, y = a.given[0], b.given[0]
    if x in b.given or y in a.given or _differ_in_gender(x, y):
        return False
    if kind == Likeness.FAMILIAR or x.startswith(y) or y.startswith(x) or _undoubled(x) == _undoubled(y):
        return True
    is_a_name = (counts.given_names[word] > 1 or is_known_given_name(word) for word in (x, y))
    return kind == Likeness.MISPRINT and max(len(x), len(y)) >= _SHORTEST_SAFE and not all(is_a_name)


def _differ_in_gender(x: str, y: str) -> bool:
    stem = next(
        (place for place, pair in enumerate(zip(x, y, strict=False)) if pair[0] != pair[1]),
        min(len(x), len(y)),
    )
    return x[-1] != y[-1] and bool(_ENDING.fullmatch(x[stem:]) and _ENDING.fullmatch(y[stem:]))


def _undoubled(word: str) -> str:
    return re.sub(r"(.)\1", r"\1", word)


def _is_misprinted_surname(a: Name, b: Name, counts: NameCounts) -> bool:
    """One of the two spellings must be nobody else's."""
    is_alone = any(counts.surnames[word] == 1 for word in set(a.surname) ^ set(b.surname))
    is_long = max(len(a.solid_surname), len(b.solid_surname)) >= _SHORTEST_SAFE - 1
    return is_alone and is_long and not surnames_agree(a, b) and likeness(a, b) == Likeness.MISPRINT
