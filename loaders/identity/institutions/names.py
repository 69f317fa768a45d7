"""An institution's name as comparable words, and how two names differ."""

import re
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import OSA, LCSseq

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
_RESPELT = re.compile(
    r"""\b(?=[ADLUdl])(?:
    (?i:dell|d|l)['’] | (?:[Dd]ell|d|[DL](?=[AEIOU][a-z]{3}))(?=[A-Z])    # dell'Abruzzo, dAosta
    | (?P<compound>(?i:univ[a-z]*?(?=klinik|spital|sjukhus|bibliot|museum)))
    | (?P<a_and_m>A[ ]?&[ ]?M\b) )""",
    re.VERBOSE,
)
_ACRONYM = re.compile(r"\b[A-Z][a-z]?[A-Z][A-Za-z]{0,6}\b")
_STATES_AS_WRITTEN = {
    "calif": "california",
    "penn": "pennsylvania",
    "isl": "island",
    "n": "north",
    "s": "south",
    "w": "west",
}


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
    everything = words(_RESPELT.sub(_respelt, text))
    stems: list[str] = []
    written: list[str] = []
    previous = ""
    for word in _without_box(everything):
        found = stem(word)
        # "E" is "East" where a name or its place begins, and elsewhere "and".
        if previous not in ("", "univ") if found == "e" else word in LINKING_WORDS:
            continue
        written.append(word)
        stems.append(previous := "univcoll" if found == "coll" and previous == "univ" else found)
    # A cut can leave what looks like a linking word: "Lombardia & Em".
    if len(stems) > 3 and everything[-1] in LINKING_WORDS and text.endswith(f" {everything[-1].title()}"):
        written.append(everything[-1])
        stems.append(everything[-1])
    if not stems:
        stems = written = list(everything)
    in_capitals = () if text.isupper() and len(everything) > 1 else _ACRONYM.findall(text)
    acronyms = frozenset(map(fold, in_capitals)) - GENERIC_WORDS
    initials = "".join([word[0] for word in written if word not in acronyms])
    own = {acronym for acronym in acronyms if _is_own(acronym, initials)}
    if own and (rest := [pair for pair in zip(stems, written, strict=True) if pair[0] not in own]):
        stems, written = [found for found, _ in rest], [word for _, word in rest]
    word_set = frozenset(stems)
    kind = _kind(stems, word_set)
    return Name(tuple(stems), word_set, tuple(written), acronyms, initials, kind, len(text) in CUT_LENGTHS)


def _is_own(acronym: str, initials: str) -> bool:
    """Whether an acronym within a name is that name's, rather than its parent's."""
    in_order = LCSseq.similarity(acronym, initials) if acronym[0] == initials[:1] else 0
    return stands_for(acronym, initials) or in_order >= max(4, 0.7 * len(acronym))


def _respelt(match: re.Match[str]) -> str:
    return {"compound": "univ ", "a_and_m": "aandm"}.get(match.lastgroup or "", "")


def _without_box(written: tuple[str, ...]) -> tuple[str, ...]:
    """A number before a name is that of a mailbox."""
    return written[1:] if written and written[0].isdigit() else written


def _kind(stems: list[str], word_set: frozenset[str]) -> str:
    if "med" in word_set and "med ctr" in " ".join(stems):
        return "hospital"
    for kind, marks in KINDS.items():
        if not marks.isdisjoint(word_set):
            # A local health unit is no department of another body.
            is_body = kind == "department" and stems[0] not in marks and stems[-1] not in ("dept", "fac")
            return "agency" if is_body else kind
    return ""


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
    spellings = dict(zip(b.words, b.written, strict=True))
    for word in left[:]:
        x = a.spelling(word)
        for other in right:
            y = spellings[other]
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
