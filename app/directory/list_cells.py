"""Finds the people in a list's cells, where a comma may stand within a name, between two, or before an address."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from app.directory.list_headings import heading_of
from app.directory.list_matching import Knowledge, Mention
from app.directory.list_pieces import (
    Piece,
    core_words,
    is_acronym,
    is_empty,
    is_like_a_name,
    is_suffix,
    pieces_of,
)
from app.directory.name_fit import Fit
from loaders.addresses import names_institution
from loaders.countries import country_code, country_named
from loaders.files.text import fold, words
from loaders.identifiers import clean_orcid
from loaders.identity.likeness import without_titles
from loaders.identity.name_lists import GENERATIONS
from loaders.identity.names import is_person

_EMAIL = re.compile(r"[\w.+'-]{1,64}@[\w.-]+")
_LETTER = re.compile(r"[^\W\d]\.?")
_INITIALS = re.compile(r"(?:[^\W\d_]\.[ -]?)+[^\W\d_]?|[A-Z]{1,3}")


@dataclass
class Found:
    people: list[Mention] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    institution: str = ""  # one that stands before any person


def people_in(cells: Sequence[str], known: Knowledge, *, all_are_people: bool = False) -> Found:
    """With `all_are_people`, whatever is no known context is taken for a person, loaded or not."""
    pieces = [piece for cell in cells if not is_empty(cell) for piece in pieces_of(cell, known)]
    found = _Reader(pieces, known, all_are_people).read()
    emails = [
        email for cell in cells if "@" in cell and not known.ids(cell) for email in _EMAIL.findall(cell)
    ]
    if surplus := max(len(emails) - len(found.people), 0):
        # An address that is no named person's stands for someone else.
        named = {word for one in found.people for word in words(one.name) if len(word) > 2}
        strays = [
            email for email in emails if not any(word in fold(email.partition("@")[0]) for word in named)
        ]
        found.people += [Mention(email) for email in strays[-surplus:]]
    return found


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
        text, link, _ = self._pieces[0]
        in_address, self._in_address = self._in_address, False
        if link == "aside" and self._read_aside():
            return
        if self._known.ids(text) or clean_orcid(text):
            self._ids.append((len(self._found.people), text))
        elif name := self._known_name():
            self._add(*name)
            return
        elif not self._read_context(in_address):
            if name := self._unknown_name():
                self._add(*name)
                return
            is_label = not (self._found.people or self._ids or self._found.labels)
            (self._found.labels if is_label else self._found.unused).append(text)
        del self._pieces[0]

    def _read_aside(self) -> bool:
        """Lays open brackets that hold a role, an id or a person among other things."""
        text = self._pieces[0].text
        inner = pieces_of(text, self._known)
        if len(inner) < 2 or not any(
            self._known.fit(one.text) >= Fit.CLOSE
            or clean_orcid(one.text)
            or heading_of(one.text).meaning == "person"
            for one in inner
        ):
            return False
        self._pieces[:1] = [inner[0]._replace(link="mark"), *inner[1:]]
        return True

    def _read_context(self, in_address: bool) -> bool:
        """Whether the next piece is a place, a role, a title or the like. It is then put where it belongs."""
        text, link, before = self._pieces[0]
        found, heading = self._found, heading_of(text)
        country = country_named(text) or (
            country_code(text) if text.isupper() and not is_suffix(text) else ""
        )
        if in_address and link in ("comma", "word", "particle", "cell") and self._goes_on_with_address():
            self._place(before or ", ", text)
        elif heading.is_certain and not self._starts_name():
            # All that follows "Partners:" is people.
            is_role = heading.meaning == "person" and [one.before for one in self._pieces[1:2]] == [": "]
            self._all_are_people |= is_role
            found.labels += [text] if heading.meaning == "label" and re.search(r"\d", text) else []
        elif found.people and country and not self._is_pair():
            found.people[-1].country = found.people[-1].country or country
        elif count := self._institution_pieces():
            self._place("", text + "".join(piece.before + piece.text for piece in self._pieces[1:count]))
            del self._pieces[1:count]
        elif found.people and link == "comma" and _LETTER.fullmatch(text):
            pass  # the last initial of "Gerasimov, Dmitriy, V"
        elif not is_person(text):
            found.unused.append(text)  # "et al."
        else:
            return without_titles(f"{text} A Name") == "A Name" or is_suffix(text)
        return True

    def _add(self, name: str, pieces: int) -> None:
        self._was_pair = pieces > 1
        self._found.people.append(Mention(name, name if self._is_name(name) else ""))
        del self._pieces[:pieces]

    @staticmethod
    def _is_name(text: str) -> bool:
        return bool(re.search(r"[^\W\d]", text)) and not re.fullmatch(r"\S*\d\S*", text)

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
        best = (fit(text), text, 1)
        for count in (2, 3) if self._may_be_in_three() else (2,):
            for name in self._joined(count):
                if fit(name) < self._floor(name, count):
                    continue
                apart = max(map(self._fit_apart, pieces[1:count]))
                if fit(name) in (Fit.MISPRINT, Fit.SLIP) and self._follows_surname(pieces[1]):
                    apart = Fit.NONE
                if count == 2 and core_words(text) == 1 and Fit.INITIALS <= fit(name) < apart:
                    return name, 1  # "Coulon, Arthur Paul" is one loaded person, and its second half another
                must_beat = best[2] == count or (count == 2 and not is_suffix(pieces[1].text))
                if fit(name) >= max(apart, best[0] + must_beat):
                    best = (fit(name), name, count)
        if best[0] < Fit.MISPRINT:
            return None
        is_weak = best[2] == 1 and best[0] < Fit.CLOSE
        return None if is_weak and (heading_of(text).is_certain or self._institution_pieces()) else best[1:]

    def _floor(self, name: str, count: int) -> Fit:
        """How well joined pieces must fit, lest one person's name swallow the next as a middle name."""
        pieces = self._pieces[:count]
        are_words = all(core_words(piece.text) == 1 for piece in pieces)
        if pieces[1].link != "particle" and not are_words and (pieces[1].link == "gap" or "," not in name):
            return Fit.SAME
        has_context = any(heading_of(piece.text).is_certain or is_suffix(piece.text) for piece in pieces)
        return Fit.INITIALS if core_words(pieces[0].text) > 1 or has_context else Fit.MISPRINT

    def _fit_apart(self, piece: Piece) -> Fit:
        """After "Hadow,", "Scott D." is given names, even where a D. Scott is known."""
        fit = self._known.fit(piece.text)
        return Fit.NONE if self._follows_surname(piece) and fit < Fit.SAME else fit

    def _follows_surname(self, piece: Piece) -> bool:
        return piece.link == "comma" and core_words(self._pieces[0].text) == 1

    def _may_be_in_three(self) -> bool:
        """ "Ada;M.;Okafor", "Okafor, Ada, Jr." and "Silva e Costa, Ana"."""
        middle = self._pieces[1:3]
        return len(middle) == 2 and (
            any(piece.link == "particle" or piece.text.rstrip(".").lower() in GENERATIONS for piece in middle)
            or (_LETTER.fullmatch(middle[1].text) is not None and middle[1].link == "comma")
            or (_LETTER.fullmatch(middle[0].text) is not None and middle[1].link == "cell")
        )

    def _starts_name(self) -> bool:
        """ "Grant, Mary" starts with a word that is also a heading."""
        text = self._pieces[0].text
        is_name = self._is_pair() or (self._all_are_people and is_like_a_name(text))
        return is_name and text.istitle() and not heading_of(text).speaks_of_people

    def _is_pair(self) -> bool:
        """Whether the next two pieces look like "Surname, Given"."""
        if not self._joined(2) or self._pieces[1].link == "particle":
            return False
        first, second = (piece.text for piece in self._pieces[:2])
        known = self._known
        if (
            self._fit_apart(self._pieces[1]) > Fit.PART
            or known.is_institution(second)
            or second[0].islower() != first.islower()
        ):
            return (
                core_words(first) > 1 and first[0].islower() and second.istitle() and core_words(second) == 1
            )
        if self._pieces[1].link == "comma":
            if _INITIALS.fullmatch(second) and (core_words(first) == 1 or not heading_of(second).is_certain):
                return not (core_words(first) > 1 and country_code(second))
            is_all = len(self._pieces) == 2 and not self._found.people
            is_context = heading_of(second).is_certain or known.is_place(second)
            if core_words(first) == 1:
                return not (self._found.people and is_context and known.is_place(first))
            return not is_context and (is_all or core_words(second) == 1)
        may_follow = not self._found.people or (self._was_pair and not known.is_place(first))
        is_context = heading_of(second).is_certain or bool(country_named(second))
        in_one_cell = self._all_are_people and self._pieces[1].link != "cell"
        return (
            may_follow
            and core_words(first) == 1
            and core_words(second) < 3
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

    def _institution_pieces(self) -> int:
        """How many of the next pieces make one institution's name, which was cut at "and" as two people are."""
        known, text = self._known, self._pieces[0].text
        joined, longest = text, 0
        for count, piece in enumerate(self._pieces[1:5], 2):
            if piece.link not in ("word", "particle") or known.is_person(piece.text):
                break
            joined += piece.before + piece.text
            if known.wholes(joined) or (known.is_institution(joined) and not is_like_a_name(text)):
                longest = count
        first_word = text.partition(" ")[0]
        is_short = is_acronym(first_word) and (first_word == text or bool(known.resembled(text)))
        is_aside = self._pieces[0].link == "aside" and bool(known.wholes(text))
        follows_person = bool(self._found.people or self._ids) and not (
            first_word == text and self._is_pair()
        )
        is_known = known.is_institution(text) or (
            is_short and bool(known.wholes(text)) and not self._is_pair()
        )
        # Some institutions are named after people, so where a person is due, a name is one.
        is_due = not follows_person or (self._all_are_people and self._pieces[0].link in ("gap", "word"))
        if is_due and is_like_a_name(text) and not (is_short or names_institution(joined)):
            return 0
        return longest or int(is_known or (follows_person and (is_short or is_aside)))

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
