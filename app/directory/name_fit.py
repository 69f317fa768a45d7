"""Whose names fit a typed one, and how well. Search and lists both ask here."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator
from enum import IntEnum
from functools import cached_property, lru_cache
from string import ascii_lowercase

import polars as pl

from app.directory.name_index import surname_keys
from loaders.identity.likeness import (
    SHORTEST_MISPRINTED,
    Likeness,
    is_known_given_name,
    likely_initials,
    likeness,
    typed_readings,
    without_titles,
)
from loaders.identity.name_lists import COMMON_GIVEN_NAMES, COMMON_SURNAMES
from loaders.identity.names import Name, compatible, parse_name, surnames_agree

MAX_NAME_LENGTH = 200
NAMES_CACHED = 1 << 14
SHORTEST_SLIP = 6  # letters; a shorter word is too often one letter from someone else's name


class Fit(IntEnum):
    """From INITIALS up, a name that fits one person best is taken to mean them."""

    NONE = 0
    PART = 1  # a surname alone, or other words of the name
    MISPRINT = 2  # one letter from theirs, but it may be a name in its own right
    LOOSE = 3
    WEAK = 4  # by initials only, and the surname is common or agrees in part
    INITIALS = 5  # the record has initials where the given name was typed
    SLIP = 6  # one letter from theirs, in a word that is in no one's name
    FAMILIAR = 7  # a familiar form, or a part of a double surname
    CLOSE = 8  # middle names apart, the record has all that was typed
    SAME = 9


Bearer = tuple[int, Name, bool]  # an author, a spelling, and whether another of theirs spells its initial out


class NameFinder:
    def __init__(self, surnames: pl.DataFrame, is_in_a_name: Callable[[str], bool]) -> None:
        self._surnames = surnames
        self._is_in_a_name = is_in_a_name
        self._bearers = lru_cache(NAMES_CACHED)(self._bearers_by_initial)
        self.fits = lru_cache(NAMES_CACHED)(self._fits)

    def is_surname(self, word: str) -> bool:
        return not self._keys.isdisjoint(surname_keys(parse_name(f"{word}, A")))

    def with_misprinted_surname(self, text: str) -> set[int]:
        keys = self._keys.intersection(_one_letter_from(parse_name(without_titles(text)).solid_surname))
        return {author for key in keys for named in self._bearers(key).values() for author, _, _ in named}

    def _fits(self, text: str) -> dict[int, Fit]:
        if len(text) > MAX_NAME_LENGTH:
            return {}
        readings = [one for one in typed_readings(without_titles(text)) if one[0].solid_surname]
        found: dict[int, Fit] = {}

        def look_under(keys_of: Callable[[Name], set[str]]) -> None:
            for typed, is_usual in readings:
                for author, name in self._named(typed, keys_of(typed)):
                    fit = self._fit(typed, name)
                    if fit == Fit.INITIALS and self._abbreviates_another(typed, name):
                        fit = Fit.WEAK
                    if not is_usual:
                        fit = _if_turned_round(fit, _left_over(typed, name), has_comma="," in text)
                    if fit > found.get(author, Fit.NONE):
                        found[author] = fit

        look_under(surname_keys)
        if max(found.values(), default=Fit.NONE) < Fit.CLOSE:
            look_under(lambda typed: {key for word in surname_keys(typed) for key in _one_letter_from(word)})
        return found

    def _named(self, typed: Name, keys: set[str]) -> Iterator[tuple[int, Name]]:
        is_spelled = bool(typed.given) and len(typed.given[0]) > 1
        initials = likely_initials(typed) if typed.given else {""}
        for key in keys & self._keys:
            bearers = self._bearers(key)
            if not typed.given and len(bearers) > 1:
                continue  # a record that lacks a given name has no better claim to a bare surname
            for initial in initials:
                # John Smith also signs as J. Smith, but that does not make him James.
                yield from (
                    (author, name)
                    for author, name, is_short in bearers.get(initial, ())
                    if not (is_spelled and is_short)
                )

    def _fit(self, typed: Name, name: Name) -> Fit:
        alike = likeness(typed, name)
        if alike == Likeness.NONE:
            return Fit.NONE
        if not (typed.given and name.given):
            return Fit.SAME
        if alike == Likeness.MISPRINT:
            return Fit.SLIP if self._is_slip(typed, name) else Fit.MISPRINT
        if alike == Likeness.SAME and typed.is_full:
            return Fit.SAME
        left_over = _left_over(typed, name)
        if (
            alike == Likeness.LOOSE
            and len(typed.surname) != len(name.surname)
            and typed.given[0] != name.given[0]
        ):
            return Fit.NONE
        if alike == Likeness.LOOSE or sum(len(word) > 1 for word in left_over) > 1:
            return Fit.LOOSE
        is_whole_surname = (
            len(typed.surname) == len(name.surname) or typed.solid_surname == name.solid_surname
        )
        # A surname that is also a given name may be a middle name, as in "Maria Teresa Rossi".
        shared = set(typed.surname) & set(name.surname) or name.surname
        is_telling = not (COMMON_SURNAMES.issuperset(shared) or name.solid_surname in COMMON_GIVEN_NAMES)
        if len(typed.given[0]) == 1:
            # An initial could be any name that starts with it, so "Chen, M." fits Min as well as it fits M.
            return Fit.WEAK if not is_whole_surname else Fit.INITIALS if left_over else Fit.CLOSE
        if len(name.given[0]) == 1 and not set(typed.given) & set(name.given[1:]):
            return Fit.INITIALS if typed.solid_surname == name.solid_surname and is_telling else Fit.WEAK
        if not is_whole_surname:
            return Fit.FAMILIAR if is_telling and not is_known_given_name(name.solid_surname) else Fit.WEAK
        return Fit.FAMILIAR if alike == Likeness.FAMILIAR else Fit.CLOSE

    def _abbreviates_another(self, typed: Name, name: Name) -> bool:
        """Where Ada Okafor is known, "Okafor, A." is likelier to be her than an Amara who is not."""
        namesakes = (
            one for key in surname_keys(name) for _, one, _ in self._bearers(key).get(name.given[0], ())
        )
        return any(
            len(one.given[0]) > 1
            and len(one.given) >= len(name.given)
            and compatible(one, name)
            and not likeness(typed, one)
            for one in namesakes
        )

    def _is_slip(self, typed: Name, name: Name) -> bool:
        if min(len(typed.given[0]), len(name.given[0])) == 1 or name.is_crowded:
            return False
        if surnames_agree(typed, name):
            word, meant = typed.given[0], name.given[0]
            # A last letter often tells a woman from a man.
            if is_known_given_name(word) or word[:-1] in (meant, meant[:-1]) or word == meant[:-1]:
                return False
        else:
            word, meant = typed.solid_surname, name.solid_surname
        is_swap = sorted(word) == sorted(meant)
        is_long = is_swap or len(meant) >= SHORTEST_SLIP
        return (
            is_long and word[0] == meant[0] and word not in COMMON_SURNAMES and not self._is_in_a_name(word)
        )

    @cached_property
    def _keys(self) -> set[str]:
        return set(self._surnames["key"].unique().to_list())

    def _bearers_by_initial(self, key: str) -> dict[str, list[Bearer]]:
        keys = self._surnames["key"]
        spellings = defaultdict(list)
        for _, author, text in self._surnames[bisect_left(keys, key) : bisect_left(keys, key + "\0")].rows():
            spellings[author].append(parse_name(text))
        bearers = defaultdict(list)
        for author, names in spellings.items():
            spelled = [name for name in names if name.given and len(name.given[0]) > 1]
            for name in names:
                is_short = name not in spelled and any(compatible(name, other) for other in spelled)
                for initial in {word[0] for word in name.given} or {""}:
                    bearers[initial].append((author, name, is_short))
        return dict(bearers)


def _left_over(typed: Name, name: Name) -> list[str]:
    """The typed middle names and parts of a surname of which the record has no trace."""
    initials, letters = {word[0] for word in name.given}, name.solid_surname + "".join(name.given)
    middle = [word for word in typed.given[1:] if word[0] not in initials and word not in name.surname]
    return middle + [word for word in typed.surname if word not in letters]


def _if_turned_round(fit: Fit, left_over: list[str], *, has_comma: bool) -> Fit:
    """ "Thomas Martin" may be Martin Thomas with the surname first, but is seldom "Thomas, M."."""
    if spelled := sum(len(word) > 1 for word in left_over):
        return Fit.LOOSE if spelled == 1 and fit >= Fit.SLIP else Fit.NONE
    if fit >= Fit.CLOSE:
        return Fit.FAMILIAR if has_comma else fit
    return Fit.WEAK if fit >= Fit.WEAK else fit if fit == Fit.LOOSE else Fit.NONE


def _one_letter_from(word: str) -> set[str]:
    if len(word) < SHORTEST_MISPRINTED:
        return set()
    cuts = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    return {
        *(head + tail[1:] for head, tail in cuts),
        *(head + tail[1::-1] + tail[2:] for head, tail in cuts),
        *(
            head + letter + rest
            for head, tail in cuts
            for rest in (tail, tail[1:])
            for letter in ascii_lowercase
        ),
    } - {word}
