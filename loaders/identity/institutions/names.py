"""An institution's name as comparable words, and how two names differ."""

import re
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import OSA

from loaders.countries import state_code
from loaders.files.text import fold, words
from loaders.identity.institutions.vocabulary import (
    GENERIC_WORDS,
    KINDS,
    LINKING_WORDS,
    PLACES,
    STEMS,
    TYPE_WORDS,
)

# Web of Science cuts a name at about 50 characters, in the middle of a word.
CUT_LENGTHS = range(47, 52)
LONGEST_NAME = 300
_FORMS = STEMS | PLACES
_BEGINNINGS = {form[:-1]: stem for form, stem in _FORMS.items() if form.endswith("*")}
_BEGINNING = re.compile("|".join(sorted(_BEGINNINGS, key=len, reverse=True)))
_ELISION = re.compile(r"\b(?:(?i:dell|d|l)['’]|(?:[Dd]ell|d|[DL](?=[AEIOU][a-z]{3}))(?=[A-Z]))")
_COMPOUND = re.compile(r"\b(univ)[a-z]*?(klinik|spital|sjukhus|bibliot|museum)", re.IGNORECASE)
_A_AND_M = re.compile(r"\bA ?& ?M\b")
_ACRONYM = re.compile(r"\b[A-Z][a-z]?[A-Z][A-Za-z]{0,6}\b")
_STATES_AS_WRITTEN = {
    "calif": "california",
    "penn": "pennsylvania",
    "isl": "island",
    "n": "north",
    "s": "south",
    "w": "west",
}
_KIND_OF = {word: rank for rank, marks in enumerate(KINDS.values()) for word in marks}
_KIND_NAMES = (*KINDS, "")


class Name(NamedTuple):
    words: tuple[str, ...]  # abbreviated and in English, without linking words or the name's own acronym
    word_set: frozenset[str]
    written: tuple[str, ...]  # each of the words as it was spelt
    acronyms: frozenset[str]  # the words written in capitals
    initials: str
    kind: str  # one of KINDS, or ""
    cut: bool

    def spelling(self, word: str) -> str:
        return self.written[self.words.index(word)]

    @property
    def is_acronym(self) -> bool:
        return len(self.words) == 1 and self.words[0] in self.acronyms

    @property
    def is_generic(self) -> bool:
        """Whether another place could have an institution of this name."""
        return self.word_set <= GENERIC_WORDS or self.kind == "department"


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    if word in _FORMS:
        return _FORMS[word]
    beginning = _BEGINNING.match(word)
    return _BEGINNINGS[beginning[0]] if beginning else word


@lru_cache(maxsize=1 << 16)
def read_name(text: str) -> Name:
    """Equal in `words` for "Università degli Studi di Torino", "UNIV TURIN" and "University of Turin (UT)"."""
    text = text[:LONGEST_NAME]
    everything = words(_A_AND_M.sub("aandm", _COMPOUND.sub(r"\1 \2", _ELISION.sub("", text))))
    stems: list[str] = []
    written: list[str] = []
    for position, word in enumerate(everything):
        found = stem(word)
        follows_university = bool(stems) and stems[-1] == "univ"
        # "E" is "East" where a name or its place begins, and elsewhere "and".
        is_linking = word in LINKING_WORDS or (found == "e" and stems and not follows_university)
        is_cut_end = position == len(everything) - 1 and word.title() == text.rpartition(" ")[2]
        if (is_linking and not (is_cut_end and position > 3)) or (position == 0 and word.isdigit()):
            continue
        written.append(word)
        stems.append("univcoll" if found == "coll" and follows_university else found)
    in_capitals = () if text.isupper() and len(everything) > 1 else _ACRONYM.findall(text)
    acronyms = frozenset(fold(word) for word in in_capitals) - GENERIC_WORDS
    initials = "".join([word[0] for word in written if word not in acronyms])
    spelt = dict(zip(stems, written, strict=True))
    if acronyms:
        stems = [word for word in stems if word not in acronyms or not stands_for(word, initials)] or stems
    stems = stems or list(everything)
    kind = _KIND_NAMES[min([_KIND_OF.get(word, len(KINDS)) for word in stems], default=len(KINDS))]
    if "med ctr" in " ".join(stems):
        kind = "hospital"
    elif (
        kind == "department"
        and KINDS["department"].isdisjoint(stems[:1])
        and stems[-1] not in ("dept", "fac")
    ):
        kind = "agency"  # such as a local health unit
    return Name(
        tuple(stems),
        frozenset(stems),
        tuple([spelt.get(word, word) for word in stems]),
        acronyms,
        initials,
        kind,
        len(text) in CUT_LENGTHS,
    )


@lru_cache(maxsize=1 << 14)
def place_words(place: str) -> frozenset[str]:
    return frozenset(stem(word) for word in words(place) if word not in LINKING_WORDS)


def state_in(name: Name) -> str:
    """The American state that a university's name consists of, if any."""
    rest = (_STATES_AS_WRITTEN.get(word, word) for word in name.words if word != "univ")
    text = " ".join(rest)
    return state_code("US", text) if len(text) > 2 and name.kind == "university" else ""


def stands_for(acronym: str, initials: str) -> bool:
    """Either may go on where the other stops: a name is cut short, or an acronym leaves out its end."""
    if min(len(acronym), len(initials)) < 3:
        return acronym == initials
    return acronym.startswith(initials) or initials.startswith(acronym)


def spells(acronym: str, written: tuple[str, ...], skips: int = 1) -> bool:
    """Whether the beginnings of the words make the acronym, as U-F-BA. So many later words may give nothing."""
    if not acronym or not written:
        return not acronym and len(written) <= skips
    word, rest = written[0], written[1:]
    lengths = (length for length in range(1, len(acronym) + 1) if word.startswith(acronym[:length]))
    return any(
        spells(acronym[length:], rest, skips) or (skips > 0 and spells(acronym[length:], rest[1:], skips - 1))
        for length in lengths
    )


def abbreviates(short: Name, full: Name) -> bool:
    if not short.is_acronym:
        return False
    acronym = short.words[0]
    return stands_for(acronym, full.initials) or (acronym in full.acronyms and acronym not in full.word_set)


@lru_cache(maxsize=1 << 18)
def _alike(a: str, b: str, closely: bool) -> bool:
    """One word abbreviated, or misprinted. `closely` keeps George from Georgetown."""
    short, long = sorted((word.replace("ph", "f").replace("y", "i") for word in (a, b)), key=len)
    if short.isdigit():
        return False
    if closely:
        return len(short) > 4 and OSA.distance(a, b, score_cutoff=1) <= 1
    if long.startswith(short):
        return len(short) > (4 if short in GENERIC_WORDS else 2)
    allowed = 2 if len(short) > 7 else 1
    return len(short) > 4 and OSA.distance(short, long[: len(short) + 1], score_cutoff=allowed) <= allowed


class Difference(NamedTuple):
    shared: frozenset[str]
    only_a: frozenset[str]
    only_b: frozenset[str]


def difference(a: Name, b: Name) -> Difference:
    """The words of two names, allowing for abbreviations, misprints, spacing, acronyms and a cut end."""
    shared = a.word_set & b.word_set
    left = [word for word in a.words if word not in shared]
    right = [word for word in b.words if word not in shared]
    if not left or not right:
        return Difference(shared, frozenset(left), frozenset(right))
    if "".join(left) == "".join(right):
        return Difference(shared.union(right), frozenset(), frozenset())
    found = []
    closely = a.kind == b.kind == "university" and len(a.words) < 5
    for word in left[:]:
        for other in right:
            x, y = a.spelling(word), b.spelling(other)
            if x[0] != y[0] or (word in GENERIC_WORDS and other in GENERIC_WORDS):
                continue
            is_cut = len(shared) > 1 and (_is_cut(a, word, y) or _is_cut(b, other, x))
            if is_cut or _alike(x, y, closely):
                left.remove(word)
                right.remove(other)
                found.append(other if other in GENERIC_WORDS or word not in GENERIC_WORDS else word)
                break
    for name, mine, full, theirs in ((a, left, b, right), (b, right, a, left)):
        for acronym in sorted(name.acronyms.intersection(mine)) if name.acronyms else ():
            start = "".join([full.spelling(word)[0] for word in theirs]).find(acronym)
            if start >= 0 and len(acronym) > 2:
                mine.remove(acronym)
                found += theirs[start : start + len(acronym)]
                del theirs[start : start + len(acronym)]
    return Difference(shared.union(found), frozenset(left), frozenset(right))


def _is_cut(name: Name, word: str, whole: str) -> bool:
    """A long name's last word, or a person's initial."""
    is_initial = len(word) == 1 and word not in TYPE_WORDS
    return (is_initial or (len(name.words) > 3 and word == name.words[-1])) and whole.startswith(word)
