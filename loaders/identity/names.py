"""Reading a personal name, and telling whether two names can belong to one person."""

import re
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from anyascii import anyascii

from loaders.files.text import fold
from loaders.identity.name_lists import (
    CROWDED_SURNAMES,
    FAMILIAR_FORMS,
    GENERATIONS,
    PARTICLES,
    THREE_LETTER_NAMES,
    word_set,
)

_WORD = re.compile(r"[A-Za-z0-9]+")
_HAN = re.compile("[\u3400-\u9fff\U00020000-\U0003ffff]")
_CUT_MARK = re.compile(r"\W*(et\W* al(ii|\.)?|al\W+et|(and )?others|(e |autores )?outros(\W+autores)?)\W*")
_PLACEHOLDER = re.compile(
    r"\W*(anon(ymous|ym|imo|yme)?(\W+a(nonymous)?)?|unknown( authors?)?|authors?\W+unknown|no authors?\b.*"
    r"|n/?a|nan|totals?|unnamed|null|none|"
    r"various( authors)?|varios( autores)?|staff|(the )?editors?|deleted author)?\W*"
)
_GROUP_WORDS = word_set(
    "association collaboration collaborative collaborators committee consortia consortium consorcio equipe "
    "foundation group grp grupo gruppo initiative institute instituto investigators laboratory ministry "
    "network organisation organization programme project society study taskforce team universidade university"
)
# These mark a group only in a name that has no comma: many are surnames too.
_GROUP_WORDS_OR_SURNAMES = word_set(
    "agency alliance authority board bureau center centre commission contributors corporation council department "
    "editorial force gmbh inc ltd members ministerio office panel secretariat service services trialists union "
    "workgroup"
)
_INTERCHANGEABLE_PARTICLES = word_set("da das de do dos")
_LONG_INITIALS = word_set("ch chr kh ph sh th ts zh")  # as in "Th." for Thomas
_ANY_GROUP_WORD = _GROUP_WORDS | _GROUP_WORDS_OR_SURNAMES


class Name(NamedTuple):
    key: str  # equal for names that differ only in accents, case, punctuation or order of writing
    given: tuple[str, ...]  # a single letter is an initial
    surname: tuple[str, ...]  # without particles
    solid_surname: str  # with particles and without spaces, as older databases write it
    generation: str
    is_full: bool  # some given name is spelled out
    characters: str = ""  # its Han characters, which tell apart names that sound alike

    @property
    def is_crowded(self) -> bool:
        return self.solid_surname in CROWDED_SURNAMES

    def swapped(self) -> "Name":
        """The name as it would be read if given name and surname had changed places."""
        if not self.is_full:
            return self
        solid = "".join(self.given)
        return self._replace(
            key=self.solid_surname + solid, given=self.surname, surname=self.given, solid_surname=solid
        )

    def blocks(self) -> set[str]:
        """Two compatible names share at least one of these."""
        if (
            self.given
            and self.surname == (self.solid_surname,)
            and (len(self.given[0]) > 1 or not self.is_full)
        ):
            return {f"{_without_umlauts(self.solid_surname)} {self.given[0][0]}"}
        surnames = {self.solid_surname, "".join(self.surname), *self.surname}
        initials = {word[0] for word in self.given[:2] if len(word) > 1 and len(self.given[0]) == 1}
        initials.add(self.given[0][0] if self.given else "")
        return {f"{_without_umlauts(surname)} {initial}" for surname in surnames for initial in initials}


def marks_cut_byline(text: str) -> bool:
    """Of an entry that is no person: "et al." and groups stand for authors who are not named."""
    return _PLACEHOLDER.fullmatch(fold(text)) is None


def is_person(text: str) -> bool:
    """False for placeholders such as "[Anonymous]" and "et al.", and for the names of groups."""
    folded = fold(text)
    if _PLACEHOLDER.fullmatch(folded) or _CUT_MARK.fullmatch(folded):
        return False
    found = _WORD.findall(folded)
    if _ANY_GROUP_WORD.isdisjoint(found):
        return True
    return _GROUP_WORDS.isdisjoint(found) and ("," in text or len(found) < 3)


@lru_cache(maxsize=1 << 17)
def parse_name(text: str) -> Name:
    """Reads "Surname, Given", "Given Surname" and "Surname GN"."""
    plain = (text if text.isascii() else anyascii(text)).replace("'", "")
    before, _, after = plain.partition(",")
    surname, given = _WORD.findall(before), _WORD.findall(after)
    if after.startswith((" I, ", " V, ")):  # Web of Science takes such a middle initial for a numeral
        given = [*given[1:], given[0]]
    generation = _pop_generation(given, keep=1) or _pop_generation(surname, keep=1 if given else 2)
    if len(given) == 1 and given[0].lower() in ("jr", "junior") and len(surname) > 1 and given[0] != "JR":
        generation, given = "jr", []
    in_capitals = plain.isupper()
    if not given:
        surname, given = _divide(surname, in_capitals)
    family = [word.lower() for word in surname]
    while len(given) > 1 and len(given[-1]) > 1 and given[-1].islower() and given[-1] in PARTICLES:
        family.insert(0, given.pop())
    spelled = _given_words(given, in_capitals)
    solid = "".join(family)
    core = tuple([word for word in family if word not in PARTICLES] or family[-1:])
    key = "".join([word if len(word) > 1 else word + "." for word in spelled]) + solid + generation
    if characters := "" if text.isascii() else "".join(_HAN.findall(normalize("NFKC", text))):
        # Such a name is whole however it is divided, and its romanisation only says how it sounds.
        key = key + characters if re.search("[A-Za-z]", text) else characters
        return Name(key, spelled, core, solid, generation, bool(spelled), characters)
    return Name(key, spelled, core, solid, generation, any(len(word) > 1 for word in spelled))


def _pop_generation(found: list[str], keep: int) -> str:
    # Some words must be left: in "Smith, JR" and "Antonio Neto" the last one is no suffix.
    if len(found) > keep and found[-1].lower() in GENERATIONS:
        return GENERATIONS[found.pop().lower()]
    return ""


def _divide(found: list[str], in_capitals: bool) -> tuple[list[str], list[str]]:
    """The surname and the given names of a name that has no comma."""
    start = len(found)
    while start > 1 and found[start - 1].isupper() and len(found[start - 1]) <= (2 if in_capitals else 3):
        start -= 1
    if start < len(found) and len(found[0]) > 1:
        return found[:start], found[start:]
    start = len(found) - 1
    while start > 1 and len(found[start - 1]) > 1 and found[start - 1].lower() in PARTICLES:
        start -= 1
    return found[start:], found[:start]


def _given_words(given: list[str], in_capitals: bool) -> tuple[str, ...]:
    spelled: list[str] = []
    has_long_word = in_capitals and any(len(word) > 3 for word in given)
    for word in given:
        lower = word.lower()
        if len(word) > 1 and spelled and lower in PARTICLES and (word.islower() or has_long_word):
            continue
        if word.isupper() and word.isalpha() and _are_initials(lower, in_capitals, has_long_word):
            spelled.extend(lower)
        elif lower in _LONG_INITIALS:
            spelled.append(lower[0])
        else:
            spelled.append(lower)
    return tuple(spelled)


def _are_initials(letters: str, in_capitals: bool, has_long_word: bool) -> bool:
    if not in_capitals:
        return len(letters) <= 4
    if set(letters).isdisjoint("aeiouy"):
        return True
    return not has_long_word and len(letters) <= 3 and letters not in THREE_LETTER_NAMES


@lru_cache(maxsize=1 << 17)
def _without_umlauts(word: str) -> str:
    """Müller folds to "muller" but is also written "mueller"."""
    return word.replace("ue", "u").replace("oe", "o").replace("ae", "a") if len(word) > 4 else word


def _words_agree(a: str, b: str) -> bool:
    if len(a) == 1 or len(b) == 1:
        return a[0] == b[0]
    return a == b or (a, b) in FAMILIAR_FORMS or _without_umlauts(a) == _without_umlauts(b)


def _abbreviates(short: tuple[str, ...], long: tuple[str, ...]) -> bool:
    """Whether `short` is `long` with later names left out or cut to initials."""
    rest = iter(long[1:])
    return _words_agree(short[0], long[0]) and all(
        any(_words_agree(word, other) for other in rest) for word in short[1:]
    )


def _run_together(apart: tuple[str, ...], together: tuple[str, ...]) -> bool:
    """Whether "Pier Luigi" or "Pier L." is written as "Pierluigi"."""
    a, b = "".join(apart), "".join(together)
    return a == b or (len(together) == 1 and len(apart[0]) > 1 == len(apart[-1]) and b.startswith(a))


def _are_initials_of_syllables(initials: tuple[str, ...], name: tuple[str, ...]) -> bool:
    """Xiaoming is also "XM"."""
    are_two = len(name) == 1 and len(initials) == 2 == len("".join(initials))
    return are_two and name[0][0] == initials[0] and initials[1] in name[0][2:-1]


def written_apart(a: Name, b: Name) -> bool:
    """Whether the two are in different Han characters, however alike they sound."""
    return (
        a.characters != b.characters
        and bool(a.characters and b.characters)
        and sorted(a.characters) != sorted(b.characters)
    )


def given_names_agree(a: Name, b: Name) -> bool:
    if (a.generation and b.generation and a.generation != b.generation) or written_apart(a, b):
        return False
    if a.given == b.given or not a.given or not b.given:
        return True
    if len(a.given) == 1 == len(b.given):
        return _words_agree(a.given[0], b.given[0])
    # Sources divide a compound surname in different places.
    first = a.given[:1] + tuple([word for word in a.given[1:] if word not in b.surname])
    second = b.given[:1] + tuple([word for word in b.given[1:] if word not in a.surname])
    if a.is_full and b.is_full:
        if _run_together(first, second) or _run_together(second, first):
            return True
        if a.is_crowded and min(map(len, first + second)) > 1:
            return len(first) == len(second) and _abbreviates(first, second)  # Xiao is not Xiao Ming
    short, long = (first, second) if len(first) <= len(second) else (second, first)
    if _abbreviates(short, long) or (a.is_crowded and _are_initials_of_syllables(long, short)):
        return True
    # "J. Robert" also signs as "Robert".
    return len(long[0]) == 1 and len(short) < len(long) and len(short[0]) > 1 and short == long[1:]


def surnames_agree(a: Name, b: Name) -> bool:
    if a.solid_surname == b.solid_surname:
        return True
    if a.surname == b.surname:
        # A particle may be left out or shortened, but La Rosa is not De Rosa.
        particles = sorted(name.solid_surname.partition(name.surname[0])[0] for name in (a, b))
        return particles[1].startswith(particles[0]) or _INTERCHANGEABLE_PARTICLES.issuperset(particles)
    if len(a.surname) == 1 == len(b.surname):
        return _without_umlauts(a.surname[0]) == _without_umlauts(b.surname[0])
    first, second = ({_without_umlauts(word) for word in name.surname} for name in (a, b))
    is_part = len(a.surname) != len(b.surname) and (first <= second or second <= first)
    return is_part or first == second or "".join(a.surname) == "".join(b.surname)


def rotated(a: Name, b: Name) -> bool:
    """Whether the same words were cut elsewhere into surname and given names: "Ash, Mary Jo" and "Jo, Ash Mary"."""
    words, others = (*a.given, *a.surname), (*b.given, *b.surname)
    turns = (words[start:] + words[:start] for start in range(len(words)))
    return a.is_full and b.is_full and a.surname != b.surname and others in turns


def transposed(a: Name, b: Name) -> bool:
    """Whether one is the other with given name and surname in each other's place."""
    return len(a.key) == len(b.key) and a.is_full and a.solid_surname + "".join(a.given) == b.key


def clash(a: Name, b: Name) -> bool:
    """Whether a shorter name that fits both would chain two people: John and James, Ruiz Gil and Ruiz Paz."""
    if surnames_agree(a, b):
        return not given_names_agree(a, b)
    # An id may have tied a married name to a maiden name, but those keep the given name.
    if a.is_full and b.is_full and {*a.given, *a.surname}.isdisjoint((*b.given, *b.surname)):
        return not (given_names_agree(a, b) or transposed(a, b) or transposed(b, a))
    return len(a.surname) == len(b.surname) and not set(a.surname).isdisjoint(b.surname)


def compatible(a: Name, b: Name) -> bool:
    """Whether one name can be a shorter way of writing the other."""
    return a.key == b.key or (
        bool(a.given) == bool(b.given) and surnames_agree(a, b) and given_names_agree(a, b)
    )


def may_be_same_person(name_a: str, name_b: str) -> bool:
    """Whether the names alone leave it open: they are compatible, or the same words in another order."""
    a, b = parse_name(name_a), parse_name(name_b)
    is_reordered = a.surname != b.surname and sorted(a.given + a.surname) == sorted(b.given + b.surname)
    return not written_apart(a, b) and (
        is_reordered or compatible(a, b) or transposed(a, b) or transposed(b, a)
    )
