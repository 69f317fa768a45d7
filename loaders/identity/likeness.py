"""How alike two names are, for names as colleagues write them: with titles, familiar forms and misprints."""

import re
from collections import defaultdict
from enum import IntEnum
from functools import cache, lru_cache

from rapidfuzz.distance import OSA

from loaders.files.text import words
from loaders.identity.name_lists import COMMON_GIVEN_NAMES, FAMILIAR_FORMS, GENERATIONS, PARTICLES
from loaders.identity.names import (
    Name,
    compatible,
    given_names_agree,
    parse_name,
    surnames_agree,
    written_apart,
)

MAX_NAME_WORDS = 8
MAX_SURNAME_WORDS = 4
SHORTEST_MISPRINTED = 4  # letters; one letter more or less makes a shorter word another name
_TITLE = (
    r"(?:(?:ass(?:oc|t|ist)(?:iate|ant)?|adj(?:unct)?|emerit(?:us|a)|distinguished|univ|apl|jun|a/)[.\s-]*)?"
    r"prof(?:ess(?:ora?|eure?|ore|oressa)|esora?|\.?ssa|\.?[aª])?|dott(?:\.?ssa|ore|oressa)?"
    r"|dr(?:\.?ª|a|s|e|\.?ssa)?|doctora?|doutora?|docteur|priv\.?[\s-]*doz|pd(?=\.?\s+dr)|dipl\.?[\s-]*ing"
    r"|mrs?|ms|mx|miss|mme|sir|dame|herr|frau|sra|pr(?=\.)|(?:ing|ir|mag|rev|hon|med|vet|rer|nat|phil|hab)(?=\.)"
    r"|habil|emerit(?:us|a)|h\.\s?c"
)
_TITLES = re.compile(rf"(^|,)\s*((?:(?:{_TITLE})(?:\.-?\s*|[\s-]+))+)(?=\w)", re.IGNORECASE)
_DEGREE = (
    r"(?i:ph\.?\s?d|d\.?phil|m\.?sc|b\.?sc|d\.?sc|pharm\.?d)|M\.?D|D\.?V\.?M|M\.?P\.?H|MBA|MBBS|RN"
    r"|FRS[EC]?|FRCP|[MF]RCVS|FMedSci|FBA|FSA|FREng|[OCM]BE"
)
_DEGREES = re.compile(rf"(?:[,\s]+(?:{_DEGREE})\b\.?)+\s*$")


class Likeness(IntEnum):
    NONE = 0
    MISPRINT = 1  # one letter is wrong, missing, added or out of place
    LOOSE = 2  # a rarer nickname, a given name cut short, a middle name for the first, other middle names
    FAMILIAR = 3  # Kathy for Kathleen, Bill for W.
    COMPATIBLE = 4  # one is a shorter way of writing the other
    SAME = 5


def without_titles(text: str) -> str:
    """ "Prof. Dr. Ada Okafor, PhD" is "Ada Okafor", but "DR Okafor" and "Okafor, MD" keep their initials."""

    def dropped(titles: re.Match[str]) -> str:
        are_initials = titles[2].strip().isalpha() and titles[2].isupper() and len(titles[2].strip()) <= 3
        is_needed = bool(titles[1]) or len(text[titles.end() :].split()) < 2
        return titles[0] if are_initials and is_needed else titles[1] and ", "

    bare = _TITLES.sub(dropped, text).strip()
    shorter = _DEGREES.sub("", bare)
    is_whole = sum(word not in PARTICLES for word in words(shorter)) > 1
    return shorter if is_whole or "ph" in bare[len(shorter) :].lower() else bare


@lru_cache(maxsize=1 << 16)
def typed_readings(text: str) -> tuple[tuple[Name, bool], ...]:
    """Every way to divide a typed name, each with whether given name and surname are in their usual places."""
    if "," in text:
        name = parse_name(text)
        return ((name, True), (name.swapped(), False)) if name.is_full else ((name, True),)
    parts = re.sub(r"\.(?=\w{2})", ". ", text).split()
    suffix = [parts.pop()] if len(parts) > 2 and parts[-1].rstrip(".").lower() in GENERATIONS else []
    # parse_name would take the Graves of "Paul Graves-Brown" for a middle name.
    readings = {} if len(parts) > 1 and re.search(r"\w\w-\w\w", parts[-1]) else {parse_name(text): True}
    if suffix:
        # Some records take the suffix for the surname: "Filho, Rui Lima".
        readings[parse_name(f"{suffix[0]}, {' '.join(parts)}")] = True
    for size in range(1, min(len(parts), MAX_SURNAME_WORDS + 1) if len(parts) <= MAX_NAME_WORDS else 0):
        for surname, given, is_last in (
            (parts[-size:], parts[:-size], True),
            (parts[:size], parts[size:], False),
        ):
            if any(len(word.strip(".")) > 1 and "." not in word for word in surname[-1:]):
                name = parse_name(f"{' '.join(surname)}, {' '.join(given + suffix)}")
                in_capitals = "".join(surname).isupper() and not text.isupper()
                readings[name] = readings.get(name) or is_last or in_capitals or not name.is_full
    return tuple(readings.items())


def likeness(a: Name, b: Name) -> Likeness:
    if written_apart(a, b):
        return Likeness.NONE
    if a.key == b.key:
        return Likeness.SAME
    if compatible(a, b):
        return Likeness.COMPATIBLE
    if not (a.given and b.given):
        return Likeness.NONE
    if surnames_agree(a, b):
        return max(_given_likeness(a, b), _given_likeness(b, a))
    if is_misprint(a.solid_surname, b.solid_surname) and given_names_agree(a, b):
        return Likeness.MISPRINT
    return Likeness.NONE


def is_misprint(a: str, b: str) -> bool:
    """One letter apart, or apart only in which letters are doubled."""
    if a == b or min(len(a), len(b)) < SHORTEST_MISPRINTED:
        return False
    return OSA.distance(a, b, score_cutoff=1) == 1 or _undoubled(a) == _undoubled(b)


@lru_cache(maxsize=1 << 16)
def _undoubled(word: str) -> str:
    return re.sub(r"(.)\1", r"\1", word)


def is_known_given_name(word: str) -> bool:
    return word in _related_names() or word in COMMON_GIVEN_NAMES


def likely_initials(name: Name) -> set[str]:
    """Any name that is like this one has a given name with one of these initials, misprints apart."""
    related = [*_related_names().get(name.given[0], ()), *_formal_names().get(name.given[0], ())]
    return {word[0] for word in (*name.given, *related)}


def _given_likeness(a: Name, b: Name) -> Likeness:
    """How well `a` stands for `b`, whose surname agrees and whose given names do not."""
    first, other = a.given[0], b.given[0]
    if len(first) == 1 or (a.generation and b.generation and a.generation != b.generation):
        return Likeness.NONE
    if first == other:
        # Xiao is not Xiao Ming, but may be Xiao Paul.
        is_added = len(b.given) == 1 and all(word in COMMON_GIVEN_NAMES for word in a.given[1:])
        return Likeness.LOOSE if is_added or not a.is_crowded else Likeness.NONE
    formal, others = _formal_names().get(first, ()), _related_names().get(first, ())
    if given_names_agree(a._replace(given=(other, *a.given[1:])), b):
        is_cut = len(first) > 2 and other.startswith(first) and not a.is_crowded
        is_related = other in others or is_cut
        # Daniel is Daniela cut short, and Mary a nickname of Marilyn, but both are names in their own right.
        is_short_form = len(first) < len(other) - 1 and (formal or first in _mere_nicknames())
        if any(name[0] == other for name in formal) or (is_related and is_short_form):
            return Likeness.FAMILIAR
        if is_related or not set(formal).isdisjoint(_formal_names().get(other, ())):
            return Likeness.LOOSE
        if is_misprint(first, other):
            return Likeness.MISPRINT
    goes_by_middle_name = len(a.given) == 1 and not a.is_crowded and {first, first[0]} & set(b.given[1:])
    return Likeness.LOOSE if goes_by_middle_name else Likeness.NONE


@cache
def _formal_names() -> dict[str, set[str]]:
    """The names that each of the commonest familiar forms stands for."""
    formal = defaultdict(set)
    for short, name in FAMILIAR_FORMS:
        if len(short) < len(name):
            formal[short].add(name)
    return dict(formal)


@cache
def _nicknames() -> dict[str, set[str]]:
    from nicknames import NickNamer

    return NickNamer().nickname_lookup


@cache
def _mere_nicknames() -> set[str]:
    return _related_names().keys() - _nicknames().keys() - COMMON_GIVEN_NAMES


@cache
def _related_names() -> dict[str, set[str]]:
    """Each name's nicknames, and the names that each nickname stands for."""
    related = defaultdict(set)
    for name, nicknames in _nicknames().items():
        for nickname in nicknames:
            related[name].add(nickname)
            related[nickname].add(name)
    return dict(related)
