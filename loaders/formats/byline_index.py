"""Finds the byline entry that another field of the same record means, in its own spelling."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache

from rapidfuzz import fuzz

from loaders.files.text import words
from loaders.identity.name_lists import word_set
from loaders.records import Mention

_PARTICLES = word_set("da das de del della den der di do dos du e el al la le van von y jr")
_MOST_NAMESAKES = 200
_NEARLY_THE_SAME = 91  # per cent

EXACT = 4


class BylineIndex:
    def __init__(self, authors: Sequence[Mention]) -> None:
        self._authors = authors
        # None where two entries are spelled alike.
        self._spelled: dict[str, tuple[int, int] | None] = {}
        for position, author in enumerate(authors):
            for name in {author.name.lower(), *map(str.lower, author.aliases)}:
                self._spelled[name] = None if name in self._spelled else (position, EXACT)

    def find(self, name: str) -> tuple[int, int] | None:
        """The position of the one entry that fits best, and how well (up to EXACT). None if in doubt."""
        key = name.lower()
        if key not in self._spelled:
            self._spelled[key] = self._nearest(name)
        return self._spelled[key]

    def _nearest(self, name: str) -> tuple[int, int] | None:
        nearby = {position for key in _keys(name) for position in self._by_word.get(key, ())}
        if len(nearby) > _MOST_NAMESAKES:
            return None
        fits = sorted(
            ((agreement(name, self._authors[position].name), position) for position in nearby), reverse=True
        )
        if not fits or not fits[0][0]:
            return self._misspelt(name)
        if len(fits) > 1 and fits[1][0] == fits[0][0]:
            return None
        return fits[0][1], fits[0][0]

    def _misspelt(self, name: str) -> tuple[int, int] | None:
        """ "Höhn, Alexa" in a profile is "Hoehn, Alexa" in the byline."""
        if len(self._authors) > _MOST_NAMESAKES:
            return None
        spelling = " ".join(words(name))
        close = [
            position
            for position, author in enumerate(self._authors)
            if fuzz.ratio(spelling, " ".join(words(author.name)), score_cutoff=_NEARLY_THE_SAME)
        ]
        return (close[0], 0) if len(close) == 1 else None

    @cached_property
    def _by_word(self) -> dict[str, list[int]]:
        positions = defaultdict(list)
        for position, author in enumerate(self._authors):
            surname = _parts(author.name)[0] if "," in author.name else words(author.name)
            for key in {*surname, "".join(surname)}:
                positions[key].append(position)
        return positions


def agreement(one: str, other: str) -> int:
    """From 0, for names that cannot be one person's, to EXACT, for the same words in any order."""
    if sorted(words(one)) == sorted(words(other)) or "".join(words(one)) == "".join(words(other)):
        return EXACT
    if "," not in other:
        one, other = other, one
    surname, given = _parts(other)
    if "," in one:
        other_surname, other_given = _parts(one)
    else:
        other_surname = tuple(word for word in words(one) if word in surname)
        other_given = tuple(word for word in words(one) if word not in surname)
    same_surname = "".join(surname) == "".join(other_surname)
    if not given or not other_given or not (same_surname or _share_surname(one, other)):
        return 0
    first, other_first = given[0], other_given[0]
    if first == other_first and len(first) > 1:
        return 3 if same_surname else 2
    if first.startswith(other_first) or other_first.startswith(first):
        return 2 if same_surname else 1
    # Known by a middle name: "Smith, J. Michael" and "Smith, Michael".
    return int(same_surname and any(len(word) > 2 for word in set(given) & set(other_given)))


def _share_surname(one: str, other: str) -> bool:
    """Whether one surname is within the other name, as "Garcia, M" is within "Lopez, Maria Garcia"."""
    return any(
        (surname := set(_parts(short)[0]) - _PARTICLES) and surname <= set(words(long))
        for short, long in ((one, other), (other, one))
    )


def _keys(name: str) -> set[str]:
    return {word for word in words(name) if len(word) > 1} - _PARTICLES | {"".join(_parts(name)[0])}


@lru_cache(maxsize=1 << 16)
def _parts(name: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The words of the surname and of the given names, with "JC" as two initials."""
    surname, comma, given = name.partition(",")
    if not comma:
        return words(name)[-1:], words(name)[:-1]
    given = given.strip()
    are_initials = len(given) <= 3 and given.isupper()
    return words(surname), tuple("".join(words(given))) if are_initials else words(given)
