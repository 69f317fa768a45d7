"""Finds the people in a list's cells, where a comma may stand within a name, between two, or before an address."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from app.directory.list_headings import heading_of
from app.directory.list_matching import Knowledge, Mention
from app.directory.name_fit import Fit
from loaders.countries import country_code, country_named
from loaders.files.text import without_emails, words
from loaders.identifiers import clean_orcid
from loaders.identity.likeness import without_titles
from loaders.identity.name_lists import GENERATIONS, PARTICLES
from loaders.identity.names import is_person

MAX_NAME_WORDS = 5
_BULLET = re.compile(r"^(?:[-*•–·#>]+\s*|\(?\d{1,5}[.)]\s+)+")
_ORCID = re.compile(r"(?i)(?:orcid(?: id)?:? ?|(?:https?://)?orcid\.org/)?(?:\d{4}[- ]?){3}\d{3}[\dx]")
_CUTS = re.compile(
    r"(?P<aside>\([^()]*\)|\[[^\[\]]*\])|(?P<comma>[,，])|(?P<gap>[;；、|\t]|\s{2,})"
    r"|(?P<word>\s(?:and|AND|&|\+|und|et(?!\.? al)|with)\s)|(?P<particle>\s(?:e|y|i|en|og|och)\s)"
    r"|(?P<mark>:\s|\s[-–—/]\s|(?<=[^\W\d]{2})/(?=[^\W\d]{2})|\s(?=\d{1,2}[.)]\s)|\s(?=et\.? al\b))"
)
_NOTHING = re.compile(r"(?i)[\W_]*(n/?a|none|nil|null|tb[acd]|unknown)?[\W_]*")
_INITIALS = re.compile(r"(?:[^\W\d_]\.[ -]?)+[^\W\d_]?|[A-Z]{1,3}")

Link = Literal["cell", "aside", "comma", "gap", "word", "particle", "mark"]


class Piece(NamedTuple):
    text: str
    link: Link  # what stands before it
    before: str = ""  # the same, as written


@dataclass
class Found:
    people: list[Mention] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    institution: str = ""  # one that stands before any person


def is_empty(cell: str) -> bool:
    return _NOTHING.fullmatch(cell) is not None


def is_like_a_name(text: str) -> bool:
    """Two to five words that start with capitals, but for particles."""
    name = without_titles(text)
    core = [word for word in name.replace(",", " ").split() if word.lower() not in PARTICLES]
    is_written_so = not any(word[0].islower() and "'" not in word for word in core) and not re.search(
        r"\d", name
    )
    return (1 < len(core) <= MAX_NAME_WORDS or name != text) and is_written_so


def people_in(cells: Sequence[str], known: Knowledge, *, all_are_people: bool = False) -> Found:
    """With `all_are_people`, whatever is no known context is taken for a person, loaded or not."""
    pieces = [piece for cell in cells if not is_empty(cell) for piece in _pieces(cell, known)]
    return _Reader(pieces, known, all_are_people).read()


def _pieces(cell: str, known: Knowledge) -> list[Piece]:
    if known.ids(cell) and not clean_orcid(cell):
        return [Piece(cell, "cell")]
    if "lattes.cnpq.br" not in cell:
        cell = _ORCID.sub(lambda orcid: f"({orcid[0]})", without_emails(cell)).replace("((", "(")
    pieces: list[Piece] = []
    link: Link = "cell"
    start, before = 0, ""
    for cut in [*_CUTS.finditer(cell), None]:
        text = cell[start : cut.start() if cut else None].strip(' "<>)')
        text = text if known.ids(text) else _BULLET.sub("", text)
        if not is_empty(text):
            pieces.append(Piece(text, link, before))
            link = "aside"
        if cut:
            start, before, link = cut.end(), cut[0], cut.lastgroup  # type: ignore[assignment]
            if link == "aside" and not is_empty(cut[0]):
                pieces.append(Piece(cut[0][1:-1].strip("() "), "aside"))
                link, before = "gap", " "
    return pieces


class _Reader:
    def __init__(self, pieces: list[Piece], known: Knowledge, all_are_people: bool) -> None:
        self._pieces, self._known, self._all_are_people = pieces, known, all_are_people
        self._found = Found()
        self._ids: list[tuple[int, str]] = []  # each with the number of people before it
        self._was_pair = self._in_address = False

    def read(self) -> Found:
        while self._pieces:
            self._read_piece()
        self._attach_ids()
        return self._found

    def _read_piece(self) -> None:
        text, link, before = self._pieces[0]
        found, known = self._found, self._known
        last = found.people[-1] if found.people else None
        in_address, self._in_address = self._in_address, False
        if known.ids(text) or clean_orcid(text):
            self._ids.append((len(found.people), text))
        elif link == "aside" and not is_like_a_name(text) and last and self._is_within_name(last):
            return
        elif (
            link == "aside"
            and len(inner := people_in([text], known).people) > 1
            and known.is_person(inner[0].name)
        ):
            found.people += inner
        elif name := self._known_name():
            self._add(*name)
            return
        elif in_address and link in ("comma", "word", "particle", "cell") and self._goes_on_with_address():
            self._place(before or ", ", text)
        elif heading_of(text).is_certain and not self._starts_name():
            if re.search(r"\d", text) and heading_of(text).meaning == "label":
                found.labels.append(text)
        elif (
            last
            and (country := country_named(text) or (text.isupper() and country_code(text)))
            and not self._is_pair()
        ):
            last.country = last.country or country
        elif known.is_institution(text) or self._begins_institution() or (last and _is_acronym(text)):
            self._place("", text)
        elif not is_person(text):
            found.unused.append(text)
        elif not without_titles(f"{text} A Name").removesuffix("A Name").strip() or _is_suffix(text):
            pass  # a title in a cell of its own, or a degree
        elif name := self._unknown_name():
            self._add(*name)
            return
        else:
            is_label = not (last or self._ids or found.labels)
            (found.labels if is_label else found.unused).append(text)
        del self._pieces[0]

    def _add(self, name: str, pieces: int) -> None:
        self._was_pair = pieces > 1
        self._found.people.append(Mention(name, name if self._is_name(name) else ""))
        del self._pieces[:pieces]

    @staticmethod
    def _is_name(text: str) -> bool:
        return bool(re.search(r"[^\W\d]", text)) and not re.fullmatch(r"\S*\d\S*", text)

    def _is_within_name(self, last: Mention) -> bool:
        """Reads "Robert (Bob) Smith" as one name."""
        following = self._pieces[1] if len(self._pieces) > 1 else None
        if not following or following.before != " " or len(words(without_titles(last.name))) > 1:
            return False
        last.name = last.text = f"{last.name} {following.text}"
        del self._pieces[:2]
        return True

    def _joined(self, count: int) -> list[str]:
        """The ways to write the next pieces as one name."""
        pieces = self._pieces[:count]
        if len(pieces) < count or any(piece.link in ("aside", "word", "mark") for piece in pieces[1:]):
            return []
        texts = [piece.text for piece in pieces]
        if any(self._known.ids(text) or re.search(r"\d", text) for text in texts):
            return []
        if any(piece.link == "particle" for piece in pieces[1:]):
            rest = ((piece.before if piece.link == "particle" else ", ") + piece.text for piece in pieces[1:])
            return [texts[0] + "".join(rest)]
        as_written = f"{texts[0]}, {' '.join(texts[1:])}"
        return [as_written] if count == 2 and pieces[1].link == "comma" else [as_written, " ".join(texts)]

    def _known_name(self) -> tuple[str, int] | None:
        """The next one to three pieces, where they are a loaded person's name and no better one when apart."""
        fit, pieces = self._known.fit, self._pieces
        text = pieces[0].text
        alone = fit(text)
        best = (alone, text, 1)
        for count in (2, 3):
            if count == 3 and not self._may_be_in_three():
                break
            for name in self._joined(count):
                apart = max(fit(piece.text) for piece in pieces[1:count])
                floor = Fit.INITIALS if _core_words(text) > 1 or self._in_address else Fit.MISPRINT
                is_addition = count == 2 and alone > Fit.PART and not _is_suffix(pieces[1].text)
                if fit(name) >= max(floor, apart, best[0] + (is_addition or best[2] == count)):
                    best = (fit(name), name, count)
        is_context = best[2] == 1 and (self._known.is_institution(text) or heading_of(text).is_certain)
        return best[1:] if best[0] >= (Fit.CLOSE if is_context else Fit.MISPRINT) else None

    def _may_be_in_three(self) -> bool:
        """ "Ada;M.;Okafor", "Okafor, Ada, Jr." and "Silva e Costa, Ana"."""
        middle = self._pieces[1:3]
        return len(middle) == 2 and (
            any(piece.link == "particle" or piece.text.rstrip(".").lower() in GENERATIONS for piece in middle)
            or (re.fullmatch(r"\w\.?", middle[0].text) is not None and middle[1].link == "cell")
        )

    def _starts_name(self) -> bool:
        """ "Grant, Mary" starts with a word that is also a heading."""
        text = self._pieces[0].text
        return self._is_pair() and text.istitle() and heading_of(text).meaning != "person"

    def _is_pair(self) -> bool:
        """Whether the next two pieces look like "Surname, Given"."""
        if not self._joined(2) or self._pieces[1].link == "particle":
            return False
        first, second = (piece.text for piece in self._pieces[:2])
        known = self._known
        if (
            known.fit(second) > Fit.PART
            or known.is_institution(second)
            or second[0].islower() != first.islower()
        ):
            return (
                _core_words(first) > 1
                and first[0].islower()
                and second.istitle()
                and _core_words(second) == 1
            )
        if self._pieces[1].link == "comma":
            if _INITIALS.fullmatch(second) and (_core_words(first) == 1 or not heading_of(second).is_certain):
                return not (_core_words(first) > 1 and country_code(second))
            is_all = len(self._pieces) == 2 and not self._found.people
            is_context = heading_of(second).is_certain or known.is_place(second)
            if _core_words(first) == 1:
                return not (self._found.people and is_context and known.is_place(first))
            return not is_context and (is_all or _core_words(second) == 1)
        may_follow = not self._found.people or (self._was_pair and not known.is_place(first))
        is_context = heading_of(second).is_certain or bool(country_named(second))
        in_one_cell = self._all_are_people and self._pieces[1].link != "cell"
        return (
            may_follow
            and _core_words(first) == 1
            and _core_words(second) < 3
            and not (is_context or in_one_cell)
        )

    def _unknown_name(self) -> tuple[str, int] | None:
        text, link, _ = self._pieces[0]
        if link == "aside":
            return None
        if self._is_pair():
            return self._joined(2)[0], 2
        has_person = bool(self._found.people or self._ids)
        if has_person and self._known.is_place(text):
            return None
        is_lone_surname = has_person and text.istitle() and self._known.is_surname(text)
        return (text, 1) if self._all_are_people or is_like_a_name(text) or is_lone_surname else None

    def _begins_institution(self) -> bool:
        """ "Centers for Disease Control and Prevention" is cut at "and", as two people would be."""
        following = self._pieces[1:2]
        is_cut = bool(following) and following[0].link in ("word", "particle")
        return (
            is_cut
            and self._known.is_institution(following[0].text)
            and not is_like_a_name(self._pieces[0].text)
        )

    def _goes_on_with_address(self) -> bool:
        text, link, _ = self._pieces[0]
        if (
            heading_of(text).is_certain
            or country_named(text)
            or (link == "cell" and not self._known.is_place(text))
        ):
            return False
        is_place = self._known.is_place(text) or any(
            self._known.is_place(one.text) for one in self._pieces[1:2]
        )
        return is_place or self._known.is_institution(text) or not (is_like_a_name(text) or self._is_pair())

    def _place(self, joint: str, text: str) -> None:
        """Adds to the institution of the last person, or with a `joint` goes on with it."""
        self._in_address = True
        people = self._found.people
        holder: Mention | Found = people[-1] if people else self._found
        if joint or not holder.institution:
            holder.institution += joint.replace(",", ", ").replace("  ", " ") + text
        else:
            holder.institution += f"; {text}"

    def _attach_ids(self) -> None:
        """An id belongs to the name beside it, unless it is plainly someone else's."""
        found, known = self._found, self._known
        named = list(found.people)
        for added, (place, text) in enumerate(self._ids):
            beside = [one for one in named[max(place - 1, 0) : place + 1] if one.name and not one.id]
            is_sole_orcid = clean_orcid(text) and len(named) == 1 == len(self._ids)
            owner = next((one for one in beside if is_sole_orcid or known.goes_by(text, one.name)), None)
            if owner is None and clean_orcid(text) and not known.ids(text) and beside:
                owner = beside[0]
            if owner:
                owner.id = text
            elif text.isdigit() and len(text) < 16 and named:
                found.labels.append(text)  # the row's number, which happens to be an id too
            else:
                found.people.insert(place + added, Mention(text, id=text))
        if found.people and not found.people[0].institution:
            found.people[0].institution, found.institution = found.institution, ""


def _core_words(text: str) -> int:
    return sum(word.lower() not in PARTICLES for word in without_titles(text).split()) or 1


def _is_acronym(text: str) -> bool:
    return re.fullmatch(r"[A-Z]{3,}[A-Za-z-]{0,8}", text) is not None and not _is_suffix(text)


def _is_suffix(text: str) -> bool:
    return without_titles(f"A Name, {text}") == "A Name" or text.rstrip(".").lower() in GENERATIONS
