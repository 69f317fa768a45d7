"""How many researchers bear a name, judged from the corpus and from what is known before any is loaded."""

from collections import Counter
from collections.abc import Iterable

from loaders.identity.name_lists import COMMON_GIVEN_NAMES, COMMON_SURNAMES, CROWDED_SURNAMES
from loaders.identity.names import Name

_BEARERS_OF_COMMON_SURNAME = 30  # different names in the corpus
_SHARE_OF_COMMON_GIVEN_NAME = 0.005  # of the different names in the corpus

# Bearers of a surname who are assumed beyond those seen.
_UNSEEN_RARE, _UNSEEN_COMMON, _UNSEEN_CROWDED = 0.3, 3.0, 10.0
# The chance that another bearer of the surname has the same:
_SAME_INITIAL = 0.08
_SAME_MIDDLE_INITIAL = 0.15
_SAME_SYLLABLE = 0.02  # a given name as short as Wei, with a crowded surname
_SAME_GIVEN_NAME = 0.002  # at the least
_LONGEST_SYLLABLE = 5
_CLUSTERING = 4  # a given name is this much commoner among its own surnames than in a whole corpus


class NameCounts:
    def __init__(self, names: Iterable[Name]) -> None:
        names = list(names)
        self._first_characters = Counter([name.characters[0] for name in names if name.characters])
        names = [name for name in names if name.given]
        full = [name for name in names if name.is_full]
        surnames = Counter([name.solid_surname for name in full])
        given_names = Counter([name.given[0] for name in full])
        often = max(_BEARERS_OF_COMMON_SURNAME, _SHARE_OF_COMMON_GIVEN_NAME * len(full))
        self._common_surnames = COMMON_SURNAMES | {
            s for s, n in surnames.items() if n >= _BEARERS_OF_COMMON_SURNAME
        }
        self._common_given_names = COMMON_GIVEN_NAMES | {g for g, n in given_names.items() if n >= often}

        people = {(name.surname, name.given[0]) for name in full}
        spelled_out = {(surname, given[0]) for surname, given in people}
        people |= {(name.surname, name.given[0]) for name in names if not name.is_full} - spelled_out
        self.surnames = Counter([word for surname, _ in people for word in surname])
        self.given_names = Counter([given for _, given in people])
        self._full_names = max(len(spelled_out), 1000)  # in fewer, every name looks frequent

    def is_common(self, name: Name) -> bool:
        """Whether several researchers are likely to bear exactly this name."""
        if name.characters:
            is_crowded = self._first_characters[name.characters[0]] >= _BEARERS_OF_COMMON_SURNAME
            return len(name.characters) <= 1 + is_crowded
        if name.is_crowded or not name.given:
            return True
        if not self._common_surnames.issuperset(name.surname):
            return False
        if not name.is_full:
            return len(name.given) + len(name.surname) < 4
        return len(name.given) + len(name.surname) == 2 and name.given[0] in self._common_given_names

    def namesakes(self, a: Name, b: Name) -> float:
        """How many other people can be expected to fit what these two compatible names have in common."""
        shared = set(a.surname).intersection(b.surname) or a.surname
        bearers = min(map(self._other_bearers, shared))
        first, other = "".join(a.given[:1]), "".join(b.given[:1])
        if min(len(first), len(other)) < 2:
            chance = _SAME_INITIAL
        elif a.is_crowded and len(min("".join(a.given), "".join(b.given), key=len)) <= _LONGEST_SYLLABLE:
            chance = _SAME_SYLLABLE
        else:
            chance = _SAME_GIVEN_NAME + _CLUSTERING * self.given_names[first] / self._full_names
        further = min(len(a.given), len(b.given)) + len(shared) - 2
        return bearers * chance * _SAME_MIDDLE_INITIAL ** min(max(further, 0), 2)

    def _other_bearers(self, surname: str) -> float:
        unseen = (
            _UNSEEN_CROWDED
            if surname in CROWDED_SURNAMES
            else _UNSEEN_COMMON
            if surname in COMMON_SURNAMES
            else _UNSEEN_RARE
        )
        return max(self.surnames[surname] - 1, 0) + unseen
