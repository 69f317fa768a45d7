"""The id that an address has by its own text alone. Institutions take their ids from these."""

import re
from functools import lru_cache

from loaders.files.text import words
from loaders.identity.name_lists import word_set
from loaders.records import Affiliation

UNNAMED = "unnamed"

_LINKING_WORDS = word_set(
    "and at d da das de degli del della der des di do dos du e et for fur in la of studi the y"
)
# Words in several languages are cut to the abbreviations that bibliographic databases use.
_STEMS = {
    "univ": r"univ(ersi\w+)?",
    "inst": r"in?stitu[tc]\w*|ist",
    "acad": r"a[ck]+adem\w+",
    "natl": r"na[tcz]ional\w*|nacl|nazl",
    "ctr": r"cent(er|re|ro)",
    "coll": r"college",
    "dept": r"depart[ae]?ment\w*",
    "fed": r"federal\w*",
    "hosp": r"hospital",
    "lab": r"laborato\w+",
    "minist": r"minist\w+",
    "polytech": r"pol[iy]te[ck]h?n\w*",
    "res": r"research",
    "sch": r"school",
    "sci": r"sciences?",
    "technol": r"tech?nolog\w+",
    "tech": r"technical|technische",
    "agr": r"agricultur\w+",
    "med": r"medic(al|ine)",
    "hlth": r"health",
    "vet": r"veterinary",
    "archaeol": r"archa?eolog\w+",
    "calif": r"california",
    "st": r"saint",
}
_STEM = re.compile("|".join(f"(?P<{stem}>{pattern})" for stem, pattern in _STEMS.items()))
# Many countries have a "National Museum", so such a name needs its country.
_GENERIC_WORDS = frozenset(_STEMS) | word_set(
    "anim anthropol antiqu cent central council culture educ education environm gen general geol geological "
    "heritage hist history independent museo museu museum nat natural open publ public saude serv state "
    "survey"
)


@lru_cache(maxsize=1 << 16)
def _stem(word: str) -> str:
    match = _STEM.fullmatch(word)
    return (match and match.lastgroup) or word


@lru_cache(maxsize=1 << 16)
def _name_words(name: str) -> tuple[str, ...]:
    found = words(name)
    return tuple([_stem(word) for word in found if word not in _LINKING_WORDS] or found)


def name_key(name: str) -> str:
    """Equal for "University of São Paulo", "Universidade de Sao Paulo" and "UNIV SAO PAULO"."""
    return "-".join(_name_words(name))


def institution_id(affiliation: Affiliation) -> str:
    """The source's id, else one made from the name. Addresses that give only a place share UNNAMED."""
    if affiliation.source_id:
        return affiliation.source_id
    found = _name_words(affiliation.name)
    if found and affiliation.country and _GENERIC_WORDS.issuperset(found):
        found = (*found, affiliation.country.lower())
    return "-".join(found) or UNNAMED
