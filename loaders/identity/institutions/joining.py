"""Joins forms into institutions.

Forms are taken from the commonest down, and each joins at most one earlier form by the rules. So a rare form
that resembles two institutions cannot make them one.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable
from itertools import chain, islice, pairwise

from loaders.identity.institutions.forms import Form
from loaders.identity.institutions.ids import UNNAMED
from loaders.identity.institutions.names import Name, place_words, read_name
from loaders.identity.institutions.verdicts import Pair, Verdict
from loaders.identity.institutions.vocabulary import GENERIC_WORDS, KIND_WORDS

# How many earlier forms are tried for each word, and for the people in common.
_TRIED = 4
_MANY_COUNTRIES = 6
_UNIFIED = "unified"


class Groups:
    """A partition of the forms, with what forbids joining two of its groups."""

    def __init__(self, forms: list[Form]) -> None:
        self._leader = list(range(len(forms)))
        self._ids: dict[int, dict[str, str]] = {}  # by scheme
        self._apart: dict[int, list[Form]] = defaultdict(list)
        self._ruled_parts: list[tuple[Form, Form]] = []
        self.parts: list[tuple[Form, Form]] = []  # a part and its whole, the surest first
        self.lookalikes: list[tuple[Form, Form]] = []
        for form in forms:
            ids = {form.source_id.rpartition(":")[0]: form.source_id, _UNIFIED: form.unified}
            if form.source_id or form.unified:
                self._ids[form.number] = {scheme: id for scheme, id in ids.items() if id}

    def of(self, form: Form) -> int:
        """The number of the earliest form in its group."""
        leader, number = self._leader, form.number
        while leader[number] != number:
            leader[number] = number = leader[leader[number]]
        return number

    def keep_apart(self, a: Form, b: Form) -> None:
        """Neither one institution nor a whole and its part, unless a later ruling has made them so."""
        if self.of(a) != self.of(b) and {(a, b), (b, a)}.isdisjoint(self._ruled_parts):
            self._apart[self.of(a)].append(b)
            self._apart[self.of(b)].append(a)

    def make_part(self, part: Form, whole: Form) -> None:
        """By an analyst's word. The two stay distinct, however alike."""
        if not self.are_apart(part, whole):
            self.keep_apart(part, whole)
            self._ruled_parts.append((part, whole))

    def wholes(self) -> dict[int, int]:
        """The topmost group that each part belongs to."""
        above: dict[int, int] = {}

        def top(group: int) -> int:
            while group in above:
                group = above[group]
            return group

        allowed = [pair for pair in self.parts if not self.are_apart(*pair)]
        for part, whole in (*self._ruled_parts, *allowed):
            lower, upper = self.of(part), self.of(whole)
            if lower not in above and top(upper) != lower:
                above[lower] = upper
        return {group: top(group) for group in above}

    def are_apart(self, a: Form, b: Form) -> bool:
        """By an analyst's word."""
        others = self._apart.get(self.of(a))
        return others is not None and self.of(b) in map(self.of, others)

    def ids_differ(self, a: Form, b: Form) -> bool:
        """By a source's word."""
        mine, theirs = self._ids.get(self.of(a)), self._ids.get(self.of(b))
        return bool(mine and theirs and any(theirs.get(scheme, id) != id for scheme, id in mine.items()))

    def join(self, a: Form, b: Form) -> None:
        first, second = sorted((self.of(a), self.of(b)))
        if first == second or self.are_apart(a, b):
            return
        self._leader[second] = first
        if second in self._ids:
            self._ids[first] = self._ids.pop(second) | self._ids.get(first, {})
        if second in self._apart:
            self._apart[first] += self._apart.pop(second)


def join_by_rules(forms: list[Form], groups: Groups) -> None:
    heads: dict[str, Form] = {}
    for form in forms:
        if not form.name.words and not form.source_id:
            groups.join(form, heads.setdefault(UNNAMED, form))
        if form.source_id:
            groups.join(form, heads.setdefault(form.source_id, form))
        if form.unified:
            groups.join(form, heads.setdefault(form.unified, form))
    common = _common_words(forms)
    index = _Index()
    names: list[list[Name]] = []
    for form in forms:
        own = [form.name]
        if form.unified and heads[form.unified] is form and read_name(form.unified).words != form.name.words:
            own.append(read_name(form.unified))
        names.append(own)
        if not form.name.words:
            continue
        verdicts = []
        # A form that a source has already given to an earlier one needs no rule.
        is_settled = (form.unified or form.source_id) and groups.of(form) != form.number
        candidates = index.add(form, own)
        for number in () if is_settled else candidates:
            other = forms[number]
            if groups.ids_differ(form, other) and not _may_be_part(form, other):
                continue
            pair = Pair(form, other, common)
            if verdict := max([pair.verdict(x, y) for x in own for y in names[number]]):
                verdicts.append((verdict, pair.share, -number))
        if verdicts:
            verdicts.sort(reverse=True)
            _act(form, [(verdict, forms[-number]) for verdict, _, number in verdicts], groups)
    for form in forms:
        head = heads.get(form.listed_as)
        if head and groups.of(form) == form.number and not groups.ids_differ(form, head):
            groups.join(form, head)


def _common_words(forms: list[Form]) -> frozenset[str]:
    """The generic ones, those of places, and those that different names in many countries have."""
    places = {city for form in forms for city in form.cities} | {place_words(form.state) for form in forms}
    by_country: dict[str, set[str]] = defaultdict(set)
    for words, country in {form.name.words: form.country for form in reversed(forms)}.items():
        by_country[country].update(words)
    countries = Counter(chain.from_iterable(by_country.values()))
    return GENERIC_WORDS.union(
        *places, (word for word, count in countries.items() if count >= _MANY_COUNTRIES)
    )


def _may_be_part(a: Form, b: Form) -> bool:
    return {a.name.kind, b.name.kind} in ({"university", "hospital"}, {"university", "school"})


def _act(form: Form, verdicts: list[tuple[Verdict, Form]], groups: Groups) -> None:
    """Follow the surest verdict that nothing forbids."""
    verdicts = [(verdict, other) for verdict, other in verdicts if not groups.are_apart(form, other)]
    # Only a group's commonest form can make it a part, since a rare spelling may have been joined in error.
    groups.parts += [
        (other, form)
        for verdict, other in verdicts
        if verdict is Verdict.WHOLE and groups.of(other) == other.number
    ]
    for verdict, other in verdicts:
        if verdict is Verdict.PART and groups.of(form) == form.number:
            groups.parts.append((form, other))
            return
        if verdict in (Verdict.PART, Verdict.WHOLE) or groups.ids_differ(form, other):
            continue
        has_rival = verdict is Verdict.SHORTENED and any(
            also is verdict and groups.of(rival) != groups.of(other) and 2 * rival.weight > other.weight
            for also, rival in verdicts
        )
        if verdict is Verdict.LOOKALIKE or has_rival:
            groups.lookalikes.append((form, other))
        else:
            groups.join(form, other)
        return


class _Index:
    """The earlier forms that are worth comparing with a form."""

    def __init__(self) -> None:
        self._forms: dict[Hashable, list[int]] = {}

    def add(self, form: Form, names: list[Name]) -> set[int]:
        """Returns the earlier forms that share a spelling, a telling word in one place, or people."""
        own: list[Hashable] = []  # both looked up and added
        sought: list[Hashable] = []
        offered: list[Hashable] = []
        place = form.city or form.country
        for name in names:
            telling = [word for word in name.words if word not in GENERIC_WORDS]
            # A variant is likely to keep the beginning of a telling word, or of the acronym.
            words = (*(telling or name.word_set - KIND_WORDS), *name.acronyms, name.initials)
            marks = {word[:4] for word in words if len(word) > 2}
            own += ["".join(name.words), name.word_set, *[(place, mark) for mark in marks]]
            offered += [(city, mark) for city in form.cities if city != place for mark in marks]
            if name.kind == "university":
                offered += [("university", word) for word in telling if len(name.words) < 4]
                sought += [("unit", word) for word in telling if len(name.words) < 4]
                continue
            if len(name.words) > 3:
                own += [(form.country, first[:4], second[:4]) for first, second in pairwise(telling)]
            if name.kind in ("school", "hospital", "department"):
                sought += [("university", word) for word in telling]
                offered += [("unit", word) for word in telling]
            if name.kind == "hospital":
                own += [(place, word[:4]) for word in form.city]
        found = {number for number, sharing in islice(form.sharing.items(), _TRIED) if sharing.in_turn}
        for key in sought:
            found.update(self._forms.get(key, ()))
        for key in own:
            found.update(listed := self._forms.setdefault(key, []))
            if len(listed) < _TRIED:
                listed.append(form.number)
        for key in offered:
            if len(listed := self._forms.setdefault(key, [])) < _TRIED:
                listed.append(form.number)
        return found - {form.number}
