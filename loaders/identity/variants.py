"""Names that are misprints or familiar forms of each other, closely enough to join on strong evidence."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations

from loaders.identity.likeness import Likeness, is_known_given_name, is_misprint, likeness
from loaders.identity.name_counts import NameCounts
from loaders.identity.names import Name, surnames_agree

_LARGEST_BLOCK = 30  # given names of one surname and initial, or surnames of one given name and ending
_END = 3  # letters; a misprint leaves one end of a surname as it was
_SHORTEST_SAFE = 6  # letters; Yuki and Yuka, or Berg and Borg, are no misprints
# Daniel and Daniela, Mario and Maria, Joseph and Josephine may be brother and sister.
_ENDING = re.compile(r"(?:[aeo]|i[aeo]|in[aeo]|ett[ae]|ell[ae]|n[ae])?")


def variant_pairs(names: Iterable[Name], counts: NameCounts) -> Iterator[tuple[Name, Name]]:
    by_surname: dict[str, dict[str, list[Name]]] = defaultdict(lambda: defaultdict(list))
    by_given_name: dict[tuple[str, str], dict[str, list[Name]]] = defaultdict(lambda: defaultdict(list))
    for name in names:
        if name.is_full and len(given := name.given[0]) > 1 and not (name.is_crowded or name.characters):
            surname = name.solid_surname
            by_surname[surname][given].append(name)
            by_given_name[given, surname[:_END]][surname].append(name)
            by_given_name[given, "-" + surname[-_END:]][surname].append(name)
    for forms in by_surname.values():
        for x, y in combinations(forms, 2) if 1 < len(forms) <= _LARGEST_BLOCK else ():
            yield from ((a, b) for a in forms[x] for b in forms[y] if _is_other_given_name(a, b, counts))
    for forms in by_given_name.values():
        for x, y in combinations(forms, 2) if 1 < len(forms) <= _LARGEST_BLOCK else ():
            if is_misprint(x, y):
                yield from (
                    (a, b) for a in forms[x] for b in forms[y] if _is_misprinted_surname(a, b, counts)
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
