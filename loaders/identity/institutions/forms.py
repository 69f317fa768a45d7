"""The distinct ways in which institutions are written, and who writes them.

A *form* is one name in one country. Where other cities may have the same name, it is one name in one city.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import polars as pl

from loaders.identity.institutions.ids import institution_id
from loaders.identity.institutions.names import Name, place_words, read_name, state_in
from loaders.identity.institutions.vocabulary import DEDICATIONS, NATIONAL_WORDS, STATES_WITH_SYSTEMS
from loaders.records import Affiliation

Place = frozenset[str]  # the words of a city's name
NOWHERE: Place = frozenset()
_Key = tuple[tuple[str, ...], str]  # a name's words, and a country
# A name is a system's when names that add a city to it are used this often beside it.
_CAMPUS_SHARE = 0.3


class Sharing(NamedTuple):
    """The people who write two forms."""

    in_turn: int = 0  # never on one paper, which suggests one institution
    at_once: int = 0  # side by side, which suggests two


@dataclass(eq=False, slots=True)
class Form:
    name: Name
    country: str
    source_id: str
    local: bool  # one city's alone
    uses: dict[Affiliation, int] = field(default_factory=dict)  # the papers and CVs that give each address
    weight: int = 0
    number: int = 0  # its place in the order in which forms are joined
    city: Place = NOWHERE  # the commonest
    cities: dict[Place, int] = field(default_factory=dict)  # with their weights
    state: str = ""
    regulars: int = 0  # its people who give an address more than once, and so could have written another
    sharing: dict[int, Sharing] = field(default_factory=dict)  # with earlier forms, by number
    plain_ids: list[str] = field(default_factory=list)  # those of its addresses, by their own text
    unified: str = ""  # Web of Science's name for it
    listed_as: str = ""  # the one that its papers list for it, where the two have no word in common


def forms_of(
    addresses: Sequence[Affiliation], uses: pl.DataFrame, unified: Iterable[str]
) -> tuple[list[Form], pl.DataFrame]:
    """The forms in order, and `uses` (address, paper, entry and person) with each one's `form`."""
    counted = uses.select("address", "paper").unique()["address"].to_numpy()
    weights = np.bincount(counted, minlength=len(addresses)).tolist()
    names = [read_name(address.name) for address in addresses]
    local = _local_names(addresses, names, weights, unified)
    found: dict[tuple[_Key, Place, str], Form] = {}
    of_address = []
    for address, name, weight in zip(addresses, names, weights, strict=True):
        key = name.words, address.country
        is_local = key in local and not address.source_id
        site = key, place_words(address.city) if is_local else NOWHERE, address.source_id
        if (form := found.get(site)) is None:
            form = found[site] = Form(name, address.country, address.source_id, is_local)
        form.uses[address] = weight
        of_address.append(form)
    for form in found.values():
        _describe(form)
    # A form that names no place could be any of several, so it comes last and chooses one.
    forms = sorted(
        found.values(),
        key=lambda form: (not form.country or (form.local and not form.city), -form.weight, min(form.uses)),
    )
    for number, form in enumerate(forms):
        form.number = number
    numbers = pl.Series([form.number for form in of_address], dtype=pl.UInt32)
    uses = uses.with_columns(form=numbers.gather(uses["address"]))
    _count_people(forms, uses.drop_nulls("person"))
    return forms, uses


def _describe(form: Form) -> None:
    if len(form.uses) > 1:
        form.uses = dict(sorted(form.uses.items(), key=lambda use: (use[0].name.isupper(), -use[1], use[0])))
        form.name = read_name(next(iter(form.uses)).name)
    cities = form.cities
    for address, weight in form.uses.items():
        form.weight += weight
        if city := place_words(address.city):
            cities[city] = cities.get(city, 0) + weight
    form.plain_ids = list(map(institution_id, form.uses))
    form.state = next(iter(form.uses)).state
    form.city = max(cities, key=cities.__getitem__, default=NOWHERE)


def _is_anywheres(name: Name, country: str) -> bool:
    """Whether a name's own words show that other cities may have it too."""
    if name.is_generic and name.word_set.isdisjoint(NATIONAL_WORDS):
        return True
    if name.kind == "university":
        return country == "US" and name.words[0] == "univ" and state_in(name) in STATES_WITH_SYSTEMS
    if name.kind == "institute":
        return (
            country == "IN"
            and name.words[0] in ("indian", "natl")
            and name.words[-1] in ("technol", "management")
        )
    return (
        name.kind in ("hospital", "school")
        and len(name.words) < 5
        and not name.word_set.isdisjoint(DEDICATIONS)
    )


def _local_names(
    addresses: Sequence[Affiliation], names: list[Name], weights: list[int], unified: Iterable[str]
) -> set[_Key]:
    """The names that may be another institution in another city."""
    local = set()
    weight_of: dict[_Key, int] = defaultdict(int)
    campuses: dict[_Key, Counter[Place]] = defaultdict(Counter)
    unified_words = {
        (name.words[:-length], frozenset(name.words[-length:]))
        for name in map(read_name, unified)
        for length in (1, 2)
    }
    unified_campuses: dict[_Key, set[Place]] = defaultdict(set)
    for address, name, weight in zip(addresses, names, weights, strict=True):
        key = name.words, address.country
        if key not in weight_of and _is_anywheres(name, address.country):
            local.add(key)
        weight_of[key] += weight
        city = place_words(address.city)
        if (name.words, city) in unified_words:
            unified_campuses[key].add(city)
        if city and name.words and name.words[-1] in city and city == frozenset(name.words[-len(city) :]):
            campuses[name.words[: -len(city)], address.country][city] += weight
    # A name that is given with several cities added to it is a system's.
    local.update(key for key, cities in unified_campuses.items() if len(cities) > 1)
    local.update(
        key
        for key, cities in campuses.items()
        if len(cities) > 1 and cities.total() >= _CAMPUS_SHARE * weight_of.get(key, 0) and key[0]
    )
    # So may be the bare beginning of several commoner names.
    continuations: dict[_Key, set[str]] = defaultdict(set)
    for (words, country), weight in weight_of.items():
        for length in range(1, len(words)) if weight > 1 else ():
            if 0 < weight_of.get((words[:length], country), 0) < weight:
                continuations[words[:length], country].add(words[length][:4])
    return local.union(key for key, following in continuations.items() if len(following) > 1)


def _count_people(forms: list[Form], uses: pl.DataFrame) -> None:
    written = uses.select("person", "entry", "form").unique()
    regulars = written.filter(pl.col("entry").n_unique().over("person") > 1).select("person", "form").unique()
    for number, count in regulars["form"].value_counts().iter_rows():
        forms[number].regulars = count

    def pairs(rows: pl.DataFrame, *within: str) -> pl.DataFrame:
        both = rows.join(rows, list(within), suffix="_earlier").filter(
            pl.col("form") > pl.col("form_earlier")
        )
        return both.select("person", "form", "form_earlier").unique()

    at_once = pairs(written, "person", "entry").with_columns(at_once=True)
    counts = (
        pairs(regulars, "person")
        .join(at_once, ["person", "form", "form_earlier"], "full", coalesce=True)
        .group_by("form", "form_earlier")
        .agg(in_turn=pl.col("at_once").null_count(), at_once=pl.col("at_once").count())
        .sort("in_turn", "form_earlier", descending=[True, False])
    )
    for number, earlier, in_turn, together in counts.iter_rows():
        forms[number].sharing[earlier] = Sharing(in_turn, together)
