"""Cuts a cell at everything that may part two people, and tells what a piece looks like."""

import re
from typing import Literal, NamedTuple

from app.directory.list_matching import Knowledge
from loaders.files.text import without_emails
from loaders.identity.likeness import without_titles
from loaders.identity.name_lists import GENERATIONS, PARTICLES, word_set

MAX_NAME_WORDS = 5
MAX_PIECE_LENGTH = 300  # characters; no name or institution is longer
_BULLET = re.compile(r"^(?:[-*•–·#>]+\s*|\(?\d{1,5}[.)]\s+|(?:with|and) )+")
_NICKNAME = re.compile(r"""^([^\s,;]+) [("“][^\W\d]+[)"”](?= [^\W\d])""")
_PROSE_WORDS = word_set("a an at by for from in of on the to")
_ORCID = re.compile(r"(?i)(?:orcid(?: id)?:? ?)?(?:(?:https?://)?orcid\.org/)?((?:\d{4}[- ]?){3}\d{3}[\dx])")
_CUTS = re.compile(
    r"(?P<aside>\((?:[^()]|\([^()]*\))*+\)|\[[^\[\]]*\])|(?P<comma>[,，])|(?P<gap>[;；、|\t]|\s{2,})"
    r"|(?P<word>\s(?:and|AND|&|\+|und|et(?!\.? al)|with)\s)|(?P<particle>\s(?:e|y|i|en|og|och)\s)"
    r"|(?P<mark>:\s|\s[-–—/]\s|(?<=[^\W\d]{2})/(?=[^\W\d]{2})|\s(?=\d{1,2}[.)]\s)|\s(?=et\.? al\b))"
)
_NOTHING = re.compile(r"(?i)[\W_]*+(n/?a|none|nil|null|tb[acd]|unknown)?[\W_]*+")

Link = Literal["cell", "aside", "comma", "gap", "word", "particle", "mark"]


class Piece(NamedTuple):
    text: str
    link: Link  # what stands before it
    before: str = ""  # the same, as written


def pieces_of(cell: str, known: Knowledge) -> list[Piece]:
    if known.holders(cell):
        return [Piece(cell, "cell")]
    if "lattes.cnpq.br" not in cell:
        cell = _ORCID.sub(lambda orcid: f"({orcid[1]})", _NICKNAME.sub(r"\1", without_emails(cell)))
    pieces: list[Piece] = []
    link: Link = "cell"
    start, before = 0, ""
    for cut in [*_CUTS.finditer(cell), None]:
        text = cell[start : cut.start() if cut else None].strip(' "<>)')
        text = text if known.ids(text) else _BULLET.sub("", text)
        if not is_empty(text):
            pieces.append(Piece(text[:MAX_PIECE_LENGTH], link, before))
            link = "aside"
        if cut:
            start, before, link = cut.end(), cut[0], cut.lastgroup  # type: ignore[assignment]
            if link == "aside" and not is_empty(cut[0]):
                pieces.append(Piece(_BULLET.sub("", cut[0][1:-1][: 10 * MAX_PIECE_LENGTH].strip()), "aside"))
                link, before = "gap", " "
    return pieces


def is_empty(cell: str) -> bool:
    return _NOTHING.fullmatch(cell) is not None


def is_like_a_name(text: str) -> bool:
    """Two to five words that start with capitals, but for particles; or a few letters of a script without any."""
    name = without_titles(text)
    core = [word for word in name.replace(",", " ").split() if word.lower() not in PARTICLES]
    if re.search(r"\d", name) or any(len(word) > 1 and word.lower() in _PROSE_WORDS for word in core[1:-1]):
        return False
    if name.isalpha() and name.lower() == name.upper():
        return 1 < len(name) < MAX_NAME_WORDS
    is_capitalised = not any(word.islower() and len(word.strip(".")) > 1 for word in core)
    return (1 < len(core) <= MAX_NAME_WORDS or name != text) and is_capitalised


def core_words(text: str) -> int:
    return sum(word.lower() not in PARTICLES for word in without_titles(text).split()) or 1


def is_acronym(text: str) -> bool:
    return re.fullmatch(r"[A-Z]{3,}[A-Za-z-]{0,8}", text) is not None and not is_suffix(text)


def is_suffix(text: str) -> bool:
    return without_titles(f"A Name, {text}") == "A Name" or text.rstrip(".").lower() in GENERATIONS
