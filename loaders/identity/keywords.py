"""Which spellings are one keyword. A keyword's id depends on its own text alone."""

import re
import unicodedata
from functools import lru_cache

from loaders.identity.name_lists import word_set

# Signs that tell terms apart stay: C++, C#, A*, .NET.
_WORD = re.compile(r"(?:(?<!\S)\.(?=[a-z]))?[^\s!-/:-@\[-`{-~\u00ab\u00bb\u2010-\u2027\u2212]+[+#*]*")
_ONLY_PLAIN_WORDS = re.compile(r"[A-Z -]*|(?:[A-Z]?[a-z]++[ -]*+)++")
_ACRONYM_PLURAL = re.compile(r"\b(?!AIDs)([A-Z]{2,})s\b")
_POSSESSIVE = re.compile(r"['’]s\b")
_LATIN_ACCENT = re.compile(r"(?<=[a-z])[\u0300-\u036f]+")
_SPELLED_OUT = str.maketrans(
    {
        "&": " and ",
        "'": "",
        "’": "",
        "α": "alpha",
        "β": "beta",
        "γ": "gamma",
        "δ": "delta",
        "æ": "ae",
        "œ": "oe",
    }
)

# Not plurals, or plurals that mean something else than their singular.
_UNCOUNTED = word_set(
    "aids alias arms atlas bias canvas chaos christmas customs diabetes forceps glasses goods herpes "
    "humanities ides lens lyons mars means measles mems mers mumps news pancreas rabies sars sims sids "
    "nirs texas wales williams windows zooms"
)
_KINDS_OF_AID = word_set("decision hearing learning memory mobility navigation teaching visual")
# Most words in -ics name a field: physics is not the plural of physic.
_COUNTED_IN_IC = re.compile(
    r"(biotic|^ceramic|characteristic|clinic|^epidemic|fabric|heuristic|^lithic|^metric|mosaic|pandemic"
    r"|plastic|relic|topic|anthelmintic|an[a]?esthetic|analgesic|cosmetic)s$"
)
_IRREGULAR = dict(
    pair.split(":")
    for pair in word_set(
        "algae:alga antennae:antenna atlases:atlas automata:automaton bacteria:bacterium biases:bias "
        "buses:bus calves:calf children:child cnns:cnn corpora:corpus cpus:cpu crises:crisis "
        "criteria:criterion feet:foot foci:focus formulae:formula fungi:fungus gases:gas geese:goose "
        "genera:genus gpus:gpu hmms:hmm hooves:hoof indices:index knives:knife larvae:larva leaves:leaf "
        "lenses:lens lice:louse loci:locus matrices:matrix men:man menus:menu mice:mouse nuclei:nucleus "
        "oases:oasis oxen:ox pcbs:pcb phenomena:phenomenon shelves:shelf snps:snp spectra:spectrum "
        "stimuli:stimulus svms:svm taxa:taxon teeth:tooth tetrahedra:tetrahedron vertices:vertex "
        "vortices:vortex wives:wife wolves:wolf women:woman"
    )
)
# The first ending that fits is replaced.
_PLURAL_ENDINGS = [
    (re.compile(ending + "$"), singular)
    for ending, singular in [
        (r"(eau)s", r"\1"),
        (r"(ss|us|is|ics|series|species)", r"\1"),
        (
            r"(^axe|handaxe|cache|niche|avalanche|headache|abuse|fuse|pose|dose|^nose|^rose|shoe|canoe|^toe)s",
            r"\1",
        ),
        (r"(movie|cookie|calorie|prairie|zombie|selfie|^[a-z]ie)s", r"\1"),
        (r"(ly|the|tasta|[^aeiou]o)ses", r"\1sis"),
        (r"(ss|x|ch|sh|[^aeiou]us|o)es", r"\1"),
        (r"ies", "y"),
        (r"s", ""),
    ]
]
_US_SPELLINGS = [
    (re.compile(british), american)
    for british, american in [
        (r"(?<=...)([iy])s(ation|ational|e|ed|er|ing|able)$", r"\1z\2"),
        (r"(arm|behavi|col|fav|flav|harb|hon|hum|lab|neighb|od|rum|tum|vap|vig)our", r"\1or"),
        (r"(cent|met|lit|theat|fib|calib|lust|sepulch)re$", r"\1er"),
        (r"centred$", "centered"),
        (r"(pal|arch|gyn|medi|^an|^h|^p|^f|^c(?=aes)|orthop|[ny](?=aesth)|^)ae(?=[cdmostv])", r"\1e"),
        (r"aemi(a|c)$", r"emi\1"),
        (r"(^|^an|^f|^c|rrh|pn|hom)oe(?=str|dem|soph|t[au]|liac|a$|o)", r"\1e"),
        (r"(model|label|signal|travel|tunnel|counsel|channel|level|fuel)l(?=ing|ed|er|or)", r"\1"),
        (r"(catal|dial|anal|homol)ogue$", r"\1og"),
        (r"(defen|offen|licen)ce$", r"\1se"),
        (r"sulph", "sulf"),
        (r"^artefact", "artifact"),
        (r"^grey", "gray"),
        (r"^ageing$", "aging"),
        (r"^programme$", "program"),
        (r"^mould", "mold"),
        (r"^plough", "plow"),
        (r"^jewellery$", "jewelry"),
        (r"^aluminium$", "aluminum"),
        (r"^judgement", "judgment"),
    ]
]
_MAY_BE_BRITISH = re.compile(r"[iy]s[aei]|our|red?$|ae|oe|ll|gue|nce|lph|tef|grey|gei|mme|oul|ugh|nium|dgem")


def keyword_key(text: str) -> str:
    """The id of a keyword: blind to case, accents, spaces, hyphens, plurals and UK or US spelling.

    It is empty for a text with no letter or digit.
    """
    if _ONLY_PLAIN_WORDS.fullmatch(text) and "aids" not in (lower := text.lower()):
        return "".join(map(_standard_word, lower.replace("-", " ").split()))  # most keywords, and far quicker
    lower = (text if text.islower() else _ACRONYM_PLURAL.sub(r"\1", text)).casefold()
    if not lower.isascii():
        lower = _LATIN_ACCENT.sub("", unicodedata.normalize("NFKD", lower))
    if not lower.isascii() or "'" in lower or "&" in lower:
        lower = _POSSESSIVE.sub("", lower).translate(_SPELLED_OUT)
    key = previous = ""
    for word in _WORD.findall(lower.replace("(+)", "+")):
        if word[0].isdigit() and key[-1:].isdigit():
            key += "-"  # "Web 2.0" is not "Web 20"
        key += "aid" if word == "aids" and previous in _KINDS_OF_AID else _standard_word(word)
        previous = word
    return key


@lru_cache(maxsize=1 << 16)
def _standard_word(word: str) -> str:
    word = _singular(word)
    if _MAY_BE_BRITISH.search(word):
        for british, american in _US_SPELLINGS:
            if british.search(word):
                word = british.sub(american, word)
    return word


def _singular(word: str) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    # Short words, and those with digits or no vowel, are acronyms and codes: GPS, PRRS, 1990s.
    if word[-1] != "s" or len(word) < 4 or word in _UNCOUNTED or not word.isalpha():
        return word
    if set(word).isdisjoint("aeiouy"):
        return word
    if _COUNTED_IN_IC.search(word):
        return word[:-1]
    return next(ending.sub(singular, word) for ending, singular in _PLURAL_ENDINGS if ending.search(word))
