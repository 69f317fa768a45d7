"""Whether two forms are one institution, by their names, their places and their people."""

from enum import IntEnum
from functools import cache

from loaders.countries import country_name
from loaders.identity.institutions.forms import NOWHERE, Form, Sharing
from loaders.identity.institutions.names import (
    Difference,
    Name,
    abbreviates,
    difference,
    place_words,
    state_in,
)
from loaders.identity.institutions.vocabulary import (
    GENERIC_WORDS,
    KIND_WORDS,
    OPTIONAL_WORDS,
    TYPE_WORDS,
    UNIT_WORDS,
)
from loaders.identity.name_lists import word_set

_NOBODY = Sharing()
_INITIALS = frozenset("abcdfghijklmopqrtuvxyz")
# A college that bears its university's name is a university itself, unless the other is far larger.
_FAR_LARGER = 10
_SUBJECTS = word_set("agr art arts med new sci vet")


class Verdict(IntEnum):
    """What a form is to an earlier one. The higher, the surer."""

    UNRELATED = 0
    LOOKALIKE = 1
    WHOLE = 2
    PART = 3
    SAME_PEOPLE = 4
    UNIT = 5  # such as "Univ Oxford Merton Coll", which with a comma would be read as the university
    SHORTENED = 6  # by the name alone, so it counts only if no other institution fits as well
    SIMILAR = 7
    EQUAL = 8


@cache
def _country_words(country: str) -> frozenset[str]:
    return place_words(country_name(country))


class Pair:
    """A form `a`, and an earlier and usually commoner one `b`. `common` words tell no institution from another.

    `share` is that of the rarer form's people who write the other on other papers. People also move, so
    the less two names have in common, the more of them it takes: `some`, `many` or `most`.
    """

    __slots__ = ("a", "b", "common", "many", "most", "near", "people", "share", "some")

    def __init__(self, a: Form, b: Form, common: frozenset[str]) -> None:
        self.a, self.b, self.common = a, b, common
        in_turn, at_once = a.sharing.get(b.number, _NOBODY)
        self.people = in_turn
        self.share = in_turn / (min(a.regulars, b.regulars) or 1) if in_turn >= at_once else 0
        self.some = self.share >= 0.15
        self.many = in_turn >= 2 and self.share >= 0.25
        self.most = in_turn >= 3 and self.share >= 0.5
        # A campus outside the city still bears its name. Miami University, in Ohio, is no such campus.
        is_suburb = b.city and b.city <= a.name.word_set and (a.country != "US" or a.state == b.state)
        self.near = a.city in b.cities or b.city in a.cities or bool(is_suburb)

    def verdict(self, x: Name, y: Name) -> Verdict:
        """`x` is a name of `a`, and `y` one of `b`."""
        a, b = self.a, self.b
        if a.country and b.country and a.country != b.country:
            return self._abroad(x) if x.words == y.words else Verdict.UNRELATED
        found = difference(x, y)
        shared, only_a, only_b = found
        if not only_a and not only_b:
            return self._equal(x, y)
        if abbreviates(x, y) or abbreviates(y, x):
            short = min(x.words, y.words, key=len)[0]
            if self.some or (self.near and len(short) > 2):
                return Verdict.SIMILAR if self.some else Verdict.SHORTENED
            return Verdict.LOOKALIKE
        if not shared <= KIND_WORDS:
            only_a, only_b = self._telling(x, y, found)
            if b.local and not self.near:
                return self._by_people(self.most)
            if not only_a and not only_b and (self.near or self.some or self._is_distinctive(shared)):
                return Verdict.SIMILAR if self.some else Verdict.SHORTENED
            if not only_a or not only_b:
                return self._within(x, y, Difference(shared, only_a, only_b))
        return self._different(x, y, Difference(shared, only_a, only_b))

    def _abroad(self, name: Name) -> Verdict:
        """Two countries may each have a University of York, but a firm is one firm."""
        if name.is_generic:
            return Verdict.UNRELATED
        is_firm = not name.kind and not name.is_acronym and not self.a.local
        return Verdict.EQUAL if is_firm or self.share >= 0.5 else Verdict.LOOKALIKE

    def _by_people(self, are_enough: bool) -> Verdict:
        return Verdict.SAME_PEOPLE if are_enough else Verdict.LOOKALIKE if self.some else Verdict.UNRELATED

    def _equal(self, x: Name, y: Name) -> Verdict:
        a, b = self.a, self.b
        is_unplaced = not (a.city and b.city)
        if self.near:
            return Verdict.EQUAL
        if x.is_generic and (a.local or b.local):
            return self._by_people(self.many or self.share >= 0.5)
        if a.local or b.local:
            if self.most or (self.share >= 0.5 and x.kind != "university"):
                return Verdict.SAME_PEOPLE
            return Verdict.EQUAL if is_unplaced else Verdict.LOOKALIKE
        if "".join(x.words) == "".join(y.words):
            return Verdict.EQUAL
        # Washington University is not the University of Washington.
        if state_in(x):
            return Verdict.LOOKALIKE
        is_reordered = x.word_set == y.word_set and (is_unplaced or x.kind != "university")
        return (
            Verdict.EQUAL
            if self.some or is_reordered or self._is_distinctive(y.word_set)
            else Verdict.LOOKALIKE
        )

    def _telling(self, x: Name, y: Name, found: Difference) -> tuple[frozenset[str], frozenset[str]]:
        """The words of each name alone, less initials, an acronym, and the place where the other is."""
        a, b = self.a, self.b
        shared, only_a, only_b = found
        country = _country_words(a.country or b.country)
        # China Agricultural University, in Beijing, is not Beijing University of Agriculture.
        if only_a and only_b and shared <= GENERIC_WORDS:
            return only_a, only_b
        only_a, only_b = only_a - _INITIALS - country, only_b - _INITIALS - country
        # The University of Santiago de Chile is not the University of Chile, in Santiago.
        if not (x.kind == "university" and shared - KIND_WORDS <= country):
            only_a -= a.city if a.city in b.cities and not a.city.isdisjoint(only_a) else b.city
            only_b -= a.city
        for name, other, extra in ((x, y, only_a), (y, x, only_b)):
            if extra and not (only_a and only_b):
                is_acronym = len(shared) > 1 and len(extra) == 1 and extra <= name.acronyms
                is_own_acronym = is_acronym and (name.kind != "university" or "u" in min(extra))
                if is_own_acronym or (other.cut and extra == frozenset(name.words[-len(extra) :])):
                    return NOWHERE, NOWHERE
        return only_a, only_b

    def _has_own_word(self, shared: frozenset[str], name: Name) -> bool:
        """Whether two names share more than kinds, subjects and places."""
        own = shared - self.common - _country_words(self.b.country)
        return bool(own) and not state_in(name)

    def _is_distinctive(self, shared: frozenset[str]) -> bool:
        """Whether these words name one body wherever in its country they are written."""
        is_long = len(shared) > 3 and len(shared - GENERIC_WORDS) > 1
        return is_long and not self.b.local and self.b.name.kind != "university"

    def _within(self, x: Name, y: Name, found: Difference) -> Verdict:
        """One name is the other and some more words."""
        shared, only_a, only_b = found
        extra = only_a or only_b
        short, long = (y, x) if only_a else (x, y)
        is_unplaced_university = short.kind == "university" and not (
            (self.a.city and self.b.city) or short.is_generic
        )
        if not (self.near or self.some or self._is_distinctive(shared) or is_unplaced_university):
            return Verdict.UNRELATED
        if short.kind == "university":
            if long.kind == "hospital":
                return Verdict.PART if only_a else Verdict.WHOLE
            if not extra.isdisjoint(UNIT_WORDS):
                is_plain = extra <= GENERIC_WORDS and extra.isdisjoint(TYPE_WORDS - _SUBJECTS)
                return self._unit(extra) if only_a or self.some or is_plain else Verdict.LOOKALIKE
            # A member may put its federation's name before its own.
            if self.near and long.words.count("univ") > 1 and long.words[-len(short.words) :] == short.words:
                return Verdict.SHORTENED
            return self._universities(short, shared, extra)
        if short.is_acronym:
            is_member = long.kind == "university" or "coll" in extra
            return self._by_people(self.share >= 0.5 and not is_member)
        is_own = self._has_own_word(shared, short)
        # The Academy of Social Sciences is not the Academy of Sciences.
        is_narrowed = (
            bool(extra & GENERIC_WORDS - OPTIONAL_WORDS) and long.words[: len(short.words)] != short.words
        )
        is_dwarfed = (
            _FAR_LARGER * self.a.weight <= self.b.weight and self.near and self._is_distinctive(shared)
        )
        if self.many or self.share >= 0.5 or (is_own and self.some and not is_narrowed):
            return Verdict.SIMILAR
        if (
            is_own
            and x.kind == y.kind
            and not is_narrowed
            and (only_b or extra <= OPTIONAL_WORDS or is_dwarfed)
        ):
            return Verdict.SHORTENED
        return Verdict.LOOKALIKE if is_own or self.some else Verdict.UNRELATED

    def _universities(self, short: Name, shared: frozenset[str], extra: frozenset[str]) -> Verdict:
        """More words may be a patron's name (Bari Aldo Moro) or make another university (Oxford Brookes)."""
        is_own = self._has_own_word(shared, short)
        is_long = is_own and len(shared) > 2
        if not extra.isdisjoint(TYPE_WORDS):
            return self._by_people(self.most or (is_long and self.some))
        if self.many or (is_own and self.some):
            return Verdict.SIMILAR
        return Verdict.SHORTENED if is_long else Verdict.LOOKALIKE

    def _unit(self, extra: frozenset[str]) -> Verdict:
        if not extra.isdisjoint(TYPE_WORDS - _SUBJECTS) and not self.some:
            return Verdict.LOOKALIKE
        if self.b.local and not extra <= self.common:
            return Verdict.LOOKALIKE
        is_college = not extra.isdisjoint({"coll", "sch"}) and not extra <= GENERIC_WORDS
        if is_college and self.b.weight < _FAR_LARGER * self.a.weight and not self.most:
            return Verdict.LOOKALIKE
        return Verdict.UNIT

    def _different(self, x: Name, y: Name, found: Difference) -> Verdict:
        """Each name has words that the other lacks."""
        shared, only_a, only_b = found
        for unit, university, rest, verdict in ((x, y, only_b, Verdict.PART), (y, x, only_a, Verdict.WHOLE)):
            if university.kind == "university" and self._is_named_after(unit, university, shared, rest):
                return verdict
        if not self.near or not self.people:
            return Verdict.UNRELATED
        if x.kind == "department" and self.share >= 0.5:
            return Verdict.SAME_PEOPLE
        if (x.kind == "university") != (y.kind == "university") and not self._may_abbreviate(x, y):
            is_unit = self.most and y.kind == "university" and x.kind != "agency" and self._is_in_one_city()
            return Verdict.PART if is_unit else Verdict.LOOKALIKE if self.most else Verdict.UNRELATED
        if y.is_acronym and not self._may_abbreviate(x, y) and self.b.weight < _FAR_LARGER * self.a.weight:
            return Verdict.LOOKALIKE if self.many else Verdict.UNRELATED
        is_same_kind = x.kind == y.kind or not x.kind or not y.kind
        if is_same_kind and self._has_own_word(shared, y) and (self.many or self.share >= 0.5):
            return Verdict.SIMILAR
        if self.most and is_same_kind and (self._is_in_one_city() or shared or self._may_abbreviate(x, y)):
            return Verdict.SAME_PEOPLE
        if self.most and self._is_in_one_city() and x.kind in ("institute", "museum", "school"):
            return Verdict.PART
        is_alike = is_same_kind and self.share >= 0.5 and not shared <= KIND_WORDS
        return Verdict.LOOKALIKE if self.many or is_alike else Verdict.UNRELATED

    def _is_in_one_city(self) -> bool:
        """A body that is also elsewhere is not the one whose people name it here."""
        return self.a.cities.get(self.a.city, 0) >= 0.8 * sum(self.a.cities.values())

    @staticmethod
    def _may_abbreviate(x: Name, y: Name) -> bool:
        """An acronym in another language still shares most of its letters with the name's initials."""
        for short, full in ((x, y), (y, x)):
            if short.is_acronym and (full.kind != "university" or "u" in short.words[0]):
                letters = set(short.words[0])
                return 2 * len(letters & set(full.initials)) >= len(letters)
        return False

    def _is_named_after(
        self, unit: Name, university: Name, shared: frozenset[str], rest: frozenset[str]
    ) -> bool:
        """As Harvard Medical School is, or a "University Hospital" in a university's own city."""
        if unit.kind == "hospital" and "univ" in shared and self.near:
            return rest <= self.a.city | self.b.city and (bool(rest) or not university.is_generic)
        is_school = unit.kind != "university" and not unit.word_set.isdisjoint({"sch", "fac"})
        if rest != {"univ"} or not (is_school or unit.kind == "hospital"):
            return False
        place = self.a.city | self.b.city | _country_words(self.b.country)
        if shared - GENERIC_WORDS - place and not state_in(university):
            return self.near or self.some or (is_school and unit.words[0] in shared)
        return self.near and (self.most or "fac" in unit.word_set)
