"""Bylines for every reader: each entry names one person, however the source joined them."""

import re
from collections.abc import Iterable
from itertools import pairwise

from loaders.errors import InputError
from loaders.files.text import fold, plain
from loaders.formats.fields import surname_first
from loaders.identity.name_lists import PARTICLES, word_set
from loaders.identity.names import is_person
from loaders.records import Mention

MOST_WORDS_IN_A_NAME = 5  # without particles and initials

_SEPARATOR = re.compile(r"[;|\n\t；、•]| [/+·–-] |(?<=\w\w)/(?=\w[^/]* )|(?<=\.)/|<br ?/?>")
_BETWEEN_PEOPLE = re.compile(r"[,;|\n]")
_AND = re.compile(r",? (?:and|AND|&|und|et|with) ")
_IBERIAN_AND = re.compile(r" [ey] (?=\S+ \S)")
_INITIAL = r"(?:[^\W\d_a-z][hu]?\.[ -]{0,2})+[A-Z]?|[A-Z]{1,3}"
_INITIALS = re.compile(_INITIAL)
_STARTS_SURNAME_INITIAL = re.compile(r"[^,.]+, [A-Z]\.")
_AFTER_INITIALS = re.compile(r"(?<=\b[A-Z]\.) (?=[^\W\d_]{2}[^,.]*, [A-Z]\.)")
_SUFFIX = re.compile(r", ?(?=(?:Jr|JR|Sr|II|III|IV|2nd|3rd|Filho|Junior|Júnior|Neto|Ph\.?D|M\.?D\.?$)\b)")
_OTHERS = re.compile(
    r"\[?…\]?|\. ?\. ?\.|\bet\.? ?al(?:ii|ia)?\b\.?|\b(?:and|&) (?:\d+ )?(?:others|more)\b"
    r"|^others$|\(?\+ ?\d+(?: more)?\)?$",
    re.IGNORECASE,
)
_NO_NAME = re.compile(r"\b(?:null|undefined|NULL(?=\W*(?:$|NULL)))\b|(?<![ÂÃÄÅ])[*†‡§¹²³⁰⁴-⁹]")
_NEEDS_CARE = re.compile(
    r"[^\w ,.'’-]|[¹²³\d]|\. ?\.|,.*,|null|NULL|undefined|others|^(?:Prof|Dr)|Ph\.?D| (?:and|AND|und|et|with|-) |^et"
)
_TITLES = re.compile(r"^(?:(?:Prof|Professor|Dr)\.? )+(?=\S+ \S)|(?<=\w),? Ph\.?D\.?$")
_NAME_PREFIXES = word_set("mc mac fitz mcc st van von del dela")
_PREFIXES_OR_SURNAMES = word_set("al da de di du el la le lo")
_LETTER = re.compile(r"[^\W\d_]")


def byline(mentions: Iterable[Mention], *, split: bool = True) -> tuple[tuple[Mention, ...], bool]:
    """The entries that name someone, one person each, and whether the source left any out.

    Without `split`, the source is trusted to have given each person an entry.
    """
    listed = list(mentions)
    named: list[Mention] = []
    cut = False
    for mention in listed:
        name = mention.name
        if mention.id or (name and len(listed) > 1 and not _NEEDS_CARE.search(name)):
            named.append(mention)
            continue
        # An id from the source vouches for one person, whatever it calls them.
        is_group = not is_person(name) and not _BETWEEN_PEOPLE.search(name)
        may_be_several = split and not (mention.source_ids or mention.orcid or is_group)
        names = split_names(name, alone=len(listed) == 1) if may_be_several else [_bare(name)]
        cut = cut or not all(names) or not names or bool(_OTHERS.search(name))
        names = list(filter(None, names))
        if len(names) == 1:
            mention.name = _bare(name.replace(";", ""))
            named.append(mention)
        else:
            named += [Mention(surname_first(each)) for each in names]
    return tuple(named), cut


def writes_surname_first(cells: Iterable[str]) -> bool | None:
    """Whether "Paz Luz, Ana Maria" is one person in this column, by most of the cells that show it."""
    votes = 0
    for cell in cells:
        entries = _SEPARATOR.split(_OTHERS.sub("", cell))
        split = [[part.strip() for part in entry.split(",") if part.strip()] for entry in entries]
        pairs = [parts for parts in split if len(parts) == 2]
        votes += any(len(entries) > 1 or " " not in surname or " " not in given for surname, given in pairs)
        votes -= len(split[0]) > 2 and all(" " in part for part in split[0])
    return votes > 0 if votes else None


def names_in_cell(cell: str, surname_comes_first: bool | None, glued: bool = False) -> list[str]:
    """The names in a table's cell of authors, with "" for each place that names no one."""
    names = split_names(cell, surname_comes_first=surname_comes_first, glued=glued)
    if len(names) == 1 and "," not in names[0] and (found := _IBERIAN_AND.search(names[0])):
        if " " in names[0][: found.start()] and is_person(names[0]):
            raise unclear(cell)
    elif len(names) > 1 and "," not in names[-1] and not _SEPARATOR.search(cell):
        names[-1:] = _IBERIAN_AND.split(names[-1]) if names[-1].count(" ") > 3 else names[-1:]
    return [surname_first(name) for name in names] + [""] * bool(_OTHERS.search(cell))


def split_names(
    text: str, *, alone: bool = True, surname_comes_first: bool | None = True, glued: bool = False
) -> list[str]:
    """`alone` means that the text is the whole byline, and `glued` that its source joins names with nothing."""
    text = _OTHERS.sub("", _SUFFIX.sub(" ", text.replace("，", ",")))
    entries = [entry.strip(" ,") for entry in _SEPARATOR.split(text) if entry.strip(" ,.")]
    listed = len(entries) > 1 or not alone
    names = []
    for entry in entries:
        entry = _bare(entry.removeprefix("and ").removeprefix("& "))
        parts = _AND.split(entry) if "," in entry or is_person(entry) else [entry]
        ends_given_first = len(parts) > 1 and "," not in parts[-1]  # "Ann Roe, Bo Li and Cy Poe"
        for part in parts:
            names += _split_at_commas(part, None if ends_given_first else listed or surname_comes_first)
    with_comma = [name for name in names if "," in name]
    others_are_given_first = len(names) > 2 and all(_initials_side(name) != "last" for name in names)
    if len(with_comma) == 1 and others_are_given_first and could_be_two_names(with_comma[0]):
        raise unclear(text)
    if len(names) == 1 and names[0] and not listed and "," not in names[0] and (glued or is_person(names[0])):
        return _split_run(names[0], glued)
    return names


def could_be_two_names(name: str) -> bool:
    """ "Jonna Hesk, Rui Imber" could as well be one person, written like "Paz Luz, Ana Maria"."""
    parts = [part.split() for part in name.split(",")]
    return (
        len(parts) == 2
        and min(map(len, parts)) > 1
        and parts[0][0].lower() not in PARTICLES
        and not (_INITIALS.fullmatch(parts[1][-1]) or parts[1][-1].lower() in PARTICLES)
    )


def unclear(text: str) -> InputError:
    return InputError(
        f"It is unclear where one name ends in {text!r:.80}. Put semicolons between the authors."
    )


def without_titles(name: str) -> str:
    """ "Prof. Ann Roe, PhD" is "Ann Roe". In "Roe, Ph.D." those are initials."""
    bare = _TITLES.sub("", name)
    return bare if " " in bare else name


def _bare(name: str) -> str:
    name = without_titles(plain(_NO_NAME.sub("", _OTHERS.sub("", name))).strip(" ,"))
    return name if _LETTER.search(name) else ""


def _split_at_commas(text: str, surname_comes_first: bool | None) -> list[str]:
    marked = _AFTER_INITIALS.sub(",", text) if _STARTS_SURNAME_INITIAL.match(text) else text
    parts = [part.strip() for part in marked.split(",") if _LETTER.search(part)]
    if len(parts) < 2:
        return parts or [""]
    if len(parts) % 2 == 0 and all(_INITIALS.fullmatch(part) for part in parts[1::2]):
        return [f"{surname}, {initials}" for surname, initials in zip(parts[::2], parts[1::2], strict=True)]
    whole_names = all(" " in part or _is_unspaced_name(part) for part in parts)
    # In a column of comma lists, a single word after a whole name is someone with one name.
    if surname_comes_first is False and " " in parts[0] and not any(map(_INITIALS.fullmatch, parts)):
        whole_names = True
    if len(parts) == 2:
        sides = [_initials_side(part) for part in parts]
        shows_surname = (
            text[0].islower() or sides == ["", "last"] or (parts[0].isupper() and not text.isupper())
        )
        is_two = sides[0] == sides[1] != "" or not (surname_comes_first or shows_surname)
        return parts if whole_names and is_two else [", ".join(parts)]
    if whole_names:
        return parts
    if not is_person(text):
        return [text]
    if (
        len(parts) == 3
        and surname_comes_first
        and (" " not in parts[0] or parts[0].split()[0].lower() in PARTICLES)
    ):
        return [", ".join(parts)]  # "Roe, Ann, Dr."
    raise unclear(text)


def _initials_side(name: str) -> str:
    first, *_, last = ["", ""] if " " not in name or (name.isupper() and "." not in name) else name.split()
    is_first, is_last = (
        _INITIALS.fullmatch(word) and word.lower() not in PARTICLES for word in (first, last)
    )
    return "" if bool(is_first) == bool(is_last) else "first" if is_first else "last"


def _is_unspaced_name(part: str) -> bool:
    """Chinese, Japanese and Korean names are written whole, without a space."""
    return len(part) > 1 and part[0] >= "\u3040"


def _split_run(text: str, glued: bool) -> list[str]:
    """Names with no mark between them: "Ann RoeBo Li", "Roe A Li B" or "王伟 李娜"."""
    tokens = text.split()
    if len(tokens) > 2 and all(map(_is_unspaced_name, tokens)):
        return tokens
    if len(tokens) > 3 and len(tokens) % 2 == 0 and not text.isupper():
        are_initials = [bool(_INITIALS.fullmatch(token)) for token in tokens]
        if all(are_initials[1::2]) and not any(are_initials[::2]):
            return [" ".join(pair) for pair in zip(tokens[::2], tokens[1::2], strict=True)]
    if glued and text.isupper() and len(tokens) > 3:
        raise unclear(text)
    names: list[list[str]] = [[tokens[0]]]
    for token in tokens[1:-1]:
        if seam := _seam(token, glued):
            names[-1].append(token[:seam])
            names.append([])
        names[-1].append(token[seam:])
    names[-1] += tokens[1:][-1:]
    for name in names:
        long_words = [
            word for word in name if not _INITIALS.fullmatch(word) and word.lower() not in PARTICLES
        ]
        if len(long_words) > MOST_WORDS_IN_A_NAME and is_person(" ".join(name)):
            raise unclear(text)
    return [" ".join(name) for name in names]


def _seam(token: str, glued: bool) -> int:
    """Where a surname ends and the next person's name begins within one word, or 0."""
    joints = [
        position
        for position in range(1, len(token))
        if token[position].isupper()
        and (token[position - 1].islower() or (glued and token[position + 1 : position + 3].islower()))
        and token[position - 1] not in "-‐'’"
    ]
    heads = {end: re.split(r"[-‐]", token[start:end])[-1].lower() for start, end in pairwise([0, *joints])}
    possible = [end for end, head in heads.items() if head not in _NAME_PREFIXES]
    sure = [end for end in possible if heads[end] not in _PREFIXES_OR_SURNAMES]
    # A given name in two parts, as "JongHyun", begins with one syllable. A longer piece ends the surname.
    while len(sure) > 1 and len(re.findall(r"[aeiouy]+", fold(heads[sure[1]]))) > 1:
        del sure[0]
    return next(iter(sure or (possible if glued else ())), 0)
