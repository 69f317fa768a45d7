"""Comparing titles."""

import re

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from loaders.files.text import fold
from loaders.identity.name_lists import word_set

SHORT_TITLE = 20  # letters; "Foreword" and "Book reviews" recur within one journal and year
DISTINCTIVE_TITLE = 40  # letters; below this come the likes of "Introduction to the special issue"

_WORD = re.compile(r"[a-z0-9]+")
_NUMBER = re.compile(r"\d+|\b(?:[ivx]{2,4}|[b-df-np-xz]|one|two|three)\b")
_STOP_WORDS = word_set(
    "a an and as at by com con da das de del do dos e el em en for from in la las los na nas no nos o of on "
    "os para por the to um uma with y"
)
_LETTERS_FOR_ONE_TYPO = 12
_LETTERS_PER_FURTHER_TYPO = 40
_MOST_TYPOS = 3


def title_key(title: str) -> str:
    """The title without accents, case, stop words, punctuation or spaces."""
    return "".join([word for word in _WORD.findall(fold(title)) if word not in _STOP_WORDS])


def within_typos(key_a: str, key_b: str) -> bool:
    letters = len(key_a)
    allowed = min(_MOST_TYPOS, (letters >= _LETTERS_FOR_ONE_TYPO) + letters // _LETTERS_PER_FURTHER_TYPO)
    return OSA.distance(key_a, key_b, score_cutoff=allowed) <= allowed


def same_numbering(title_a: str, title_b: str) -> bool:
    """False for "Part I" and "Part II", or "Hepatitis B" and "Hepatitis C", which are no typos."""
    return _NUMBER.findall(fold(title_a)) == _NUMBER.findall(fold(title_b))


def plainly_different(title_a: str, title_b: str) -> bool:
    """Neither title is the other mistyped, reworded a little or cut short."""
    a, b = title_key(title_a), title_key(title_b)
    return bool(a and b) and a not in b and b not in a and fuzz.ratio(a, b) < 70
