"""Each address's institution: forms are joined by analysts' word, then by sources' ids, then by the rules."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from loaders.countries import country_name
from loaders.files.text import words
from loaders.identity.institutions.forms import Form, forms_of
from loaders.identity.institutions.ids import UNNAMED
from loaders.identity.institutions.joining import Groups, join_by_rules
from loaders.identity.institutions.names import abbreviates, difference
from loaders.identity.institutions.rulings import Rulings
from loaders.identity.institutions.unified import read_unified_names
from loaders.ledger.corrections import Correction
from loaders.records import Affiliation

_ABBREVIATED = re.compile(
    r"\b(?:Univ|Inst|Ist|Natl|Nacl|Ctr|Acad|Hosp|Coll|Sch|Dept|Fac|Res|Sci|Minist|Fdn)\b"
)
_SHORTEST_CUT = 40
_NEARLY_ALL = 0.9


class Institution(NamedTuple):
    id: str
    name: str | None
    city: str | None
    state: str | None
    country: str | None
    parent: str | None
    name_variants: list[str]
    former_ids: list[str]
    lookalikes: list[str]


class Resolution:
    """`uses` has a row each time that one of the `addresses` is given: address, paper, entry and person.

    `organisations` are each paper's unified names. Only the first `given` addresses are anyone's.
    """

    def __init__(
        self,
        addresses: Sequence[Affiliation],
        given: int,
        uses: pl.DataFrame,
        organisations: Sequence[Sequence[str]],
        corrections: Sequence[Correction],
    ) -> None:
        # An exported record names a whole that no address of its own need give.
        wholes = {one: _whole_of(one) for one in sorted(one for one in addresses if one.parent_id)}
        forms, uses = forms_of(
            [*addresses, *set(wholes.values()).difference(addresses)], uses, set().union(*organisations)
        )
        self._forms, self._ids = forms, _form_ids(forms)
        self._form_of = {address: form for form in forms for address in form.uses}
        unified_parts = read_unified_names(forms, uses, organisations)
        rulings = Rulings(forms, self._ids, corrections)
        self._groups = groups = Groups(forms)
        preferred = rulings.apply(groups)
        groups.parts += [(self._form_of[part], self._form_of[whole]) for part, whole in wholes.items()]
        groups.parts += unified_parts
        join_by_rules(forms, groups)

        self._members: dict[int, list[Form]] = defaultdict(list)
        bearers: dict[str, int] = {}
        for form in forms:
            self._members[group := groups.of(form)].append(form)
            # A form that an analyst has set apart gives up the unified name too.
            if bearers.setdefault(form.unified, group) != group:
                form.unified = ""
        self._chosen = {groups.of(form): (form, text) for form, text in reversed(preferred)}
        self._id = self._group_ids()
        self._whole = groups.wholes()
        in_use = {groups.of(self._form_of[address]) for address in addresses[:given]}
        self._in_use = in_use | {self._whole[group] for group in in_use if group in self._whole}

    def id_of(self, address: Affiliation) -> str:
        return self._id[self._groups.of(self._form_of[address])]

    def _group_ids(self) -> dict[int, str]:
        """An id needs no place where nearly all who write its name mean one institution."""
        shares: dict[str, Counter[int]] = defaultdict(Counter)
        for form in self._forms:
            if self._ids[form.number] != form.plain_ids[0]:
                shares[form.plain_ids[0]][self._groups.of(form)] += form.weight
        namesakes = {group: self._namesake(group) for group in self._members}
        ids = {group: self._ids[form.number] for group, form in namesakes.items()}
        taken = set(ids.values())
        for plain, weights in shares.items():
            [(group, weight)] = weights.most_common(1)
            if (
                weight > _NEARLY_ALL * weights.total()
                and namesakes[group].plain_ids[0] == plain
                and plain not in taken
            ):
                ids[group] = plain
        return ids

    def _namesake(self, group: int) -> Form:
        """The form whose id a group takes: an analyst's choice, else a source's id, else the commonest."""
        if group in self._chosen:
            return self._chosen[group][0]
        members = self._members[group]
        if len(members) == 1:
            return members[0]
        return min(members, key=lambda form: (not form.source_id, -form.weight, form.number))

    def institutions(self) -> list[Institution]:
        """In order of id."""
        groups, ids = self._groups, self._id
        lookalikes: dict[int, set[str]] = defaultdict(set)
        for a, b in groups.lookalikes:
            first, second = groups.of(a), groups.of(b)
            are_one = self._whole.get(first, first) == self._whole.get(second, second)
            is_settled = are_one or groups.are_apart(a, b) or groups.ids_differ(a, b)
            if not is_settled and {first, second} <= self._in_use:
                lookalikes[first].add(ids[second])
                lookalikes[second].add(ids[first])
        former = self._former_ids()
        rows = []
        for group in self._in_use:
            members = self._members[group]
            chosen, text = self._chosen.get(group, (None, ""))
            name = text or _readable_name(members, chosen)
            variants = {address.name for form in members for address in form.uses}
            variants.update(form.unified for form in members)
            city, state, country = _place(members) if name else ("", "", "")
            rows.append(
                Institution(
                    ids[group],
                    name or None,
                    city or None,
                    state or None,
                    country or None,
                    ids[self._whole[group]] if group in self._whole else None,
                    sorted(variants - {""}),
                    sorted(former.get(group, ())),
                    sorted(lookalikes.get(group, ())),
                )
            )
        weights = {ids[group]: sum(form.weight for form in self._members[group]) for group in self._in_use}
        return _told_apart(sorted(rows), weights)

    def _former_ids(self) -> dict[int, list[str]]:
        """Every id that a group's addresses have by themselves. One that two groups share leads to the commoner."""
        holders: dict[str, int] = {}
        for form in reversed(self._forms):
            if (group := self._groups.of(form)) in self._in_use:
                for id in (self._ids[form.number], *form.plain_ids):
                    holders[id] = group
        current = {self._id[group] for group in self._in_use}
        former = defaultdict(list)
        for id, group in holders.items():
            if id not in current:
                former[group].append(id)
        return former


def _whole_of(address: Affiliation) -> Affiliation:
    return Affiliation(address.parent_name, country=address.country, source_id=address.parent_id)


def _form_ids(forms: list[Form]) -> list[str]:
    """Each form's id by its own text, with its place where other forms are written alike."""
    plain = [form.plain_ids[0] for form in forms]
    counts = Counter(plain)
    taken = Counter({form.source_id for form in forms})
    ids = []
    for form, id in zip(forms, plain, strict=True):
        if not form.source_id and id != UNNAMED:
            if counts[id] > 1:
                country = form.country.lower()
                city = words(next(iter(form.uses)).city) if form.local else ()
                id = "-".join(filter(None, (id.removesuffix(f"-{country}"), *city, country)))
            taken[id] += 1
            id = f"{id}~{taken[id]}" if taken[id] > 1 else id
        ids.append(id)
    return ids


def _place(members: list[Form]) -> tuple[str, str, str]:
    counts: dict[tuple[str, str, str], int] = {}
    for form in members:
        for address, weight in form.uses.items():
            place = address.city, address.state, address.country
            counts[place] = counts.get(place, 0) + weight
    if len(counts) == 1:
        return next(iter(counts))
    return min(counts, key=lambda place: (not place[0], not any(place), -counts[place], place))


def _readable_name(members: list[Form], chosen: Form | None) -> str:
    """A source's own name for the institution, else the fullest way in which its commonest form is written."""
    head = chosen or max(members, key=lambda form: (bool(form.source_id), form.weight, -form.number))
    if head.source_id:
        own = [use for form in members if form.source_id == head.source_id for use in form.uses.items()]
        return min(own, key=lambda use: (not use[0].name, -use[1], use[0]))[0].name
    if unified := head.unified or next((form.unified for form in members if form.unified), ""):
        return unified
    if len(members) == 1 and len(head.uses) == 1:
        return next(iter(head.uses)).name
    weights: dict[str, int] = defaultdict(int)
    for form in members:
        is_whole = (
            form is head or abbreviates(head.name, form.name) or not difference(head.name, form.name).only_a
        )
        is_longer = len(form.name.words) > len(head.name.words)
        if is_whole and (not is_longer or head.name.cut or head.name.is_acronym):
            for address, weight in form.uses.items():
                weights[address.name] += weight

    best = min(
        weights, key=lambda text: (text.isupper(), bool(_ABBREVIATED.search(text)), -weights[text], text)
    )
    continued = [text for text in weights if text.startswith(best) and len(best) >= _SHORTEST_CUT]
    return max(continued, key=lambda text: (len(text), text), default=best)


def _told_apart(rows: list[Institution], weights: dict[str, int]) -> list[Institution]:
    """Namesakes get their place in their names, so that a name on a screen means one institution."""
    namesakes: dict[str, list[int]] = defaultdict(list)
    for number, row in enumerate(rows):
        if row.name:
            namesakes[row.name.lower()].append(number)
    for numbers in namesakes.values():
        if len(numbers) > 1:
            countries = Counter(rows[number].country for number in numbers)
            total = sum(weights[rows[number].id] for number in numbers)
            for number in numbers:
                row = rows[number]
                place = country_name(row.country or "") if countries[row.country] == 1 else row.city
                if place and weights[row.id] <= _NEARLY_ALL * total:
                    rows[number] = row._replace(name=f"{row.name} ({place})")
    return rows
