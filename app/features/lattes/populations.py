"""The periods, rosters and networks that a request of the Lattes study means."""

from collections.abc import Sequence

import polars as pl

from app.contracts.errors import RequestError
from app.contracts.filters import PeopleFilter
from app.core.arrays import Ints, Mask
from app.core.classification.features import among
from app.core.layers.corpus import UNKNOWN, Period
from app.core.layers.network import Network
from app.directory.filters import filter_notes, select
from app.directory.places import main_addresses
from app.features.lattes.models.populations import PopulationRequest
from app.workspace.periods import periods_of
from app.workspace.scoring import network_of
from app.workspace.snapshot import Snapshot

_CONDITION_NAMES = {
    "phd": "PhD holders",
    "cv_owners": "CV owners",
    "active_within": "active in the last {} years",
    "min_career_age": "career age {} or more",
    "max_career_age": "career age {} or less",
    "only": "the people listed",
    "exclude": "less the people left out",
}


def population_names(filters: Sequence[PeopleFilter]) -> list[str]:
    names = []
    for people in filters:
        parts = [
            _CONDITION_NAMES[field].format(value)
            if field in _CONDITION_NAMES
            else f"{field} {' or '.join(value)}"
            for field, value in people.conditions().items()
        ]
        names.append(", ".join(parts if _is_named(people) else ["all researchers", *parts]))
    if len(set(names)) < len(names):
        return [f"{name} ({which})" for name, which in zip(names, ("first", "second"), strict=True)]
    return names


def _is_named(people: PeopleFilter) -> bool:
    return bool(people.conditions().keys() - {"exclude"})


def list_notes(snapshot: Snapshot, filters: Sequence[PeopleFilter]) -> list[str]:
    return list(dict.fromkeys(note for people in filters for note in filter_notes(snapshot, people)))


def networks_of(
    snapshot: Snapshot, request: PopulationRequest, people: PeopleFilter, as_of: Period, *, with_cv: bool
) -> tuple[list[Network], Mask | None]:
    """Each period's network among the people who pass by the end of `as_of`, and their roster if it is fixed."""
    periods = periods_of(snapshot, request.periods)
    networks = [network_of(snapshot, period, request.max_team_size, request.venues) for period in periods]
    if not people.conditions():
        return networks, None
    members = select(snapshot, people, Period(periods[0].first, as_of.last), with_cv=with_cv)
    if not members.any():
        raise RequestError(f"No one passes all of the filters by {as_of.last}. Leave one out.")
    corpus = among(snapshot.corpus, members)
    subgraphs = [Network(corpus, whole.period, whole.max_team_size, whole.venues) for whole in networks]
    return subgraphs, members if _is_named(people) else None


def place_codes(snapshot: Snapshot, period: Period, *, with_cv: bool) -> Ints:
    """Authors x city, state and institution. Two countries' places of one name are two places."""

    def code(field: str) -> pl.Expr:
        key = pl.concat_str(pl.col("country").fill_null(""), pl.col(field).str.to_lowercase(), separator="/")
        return key.rank("dense").alias(field)

    addresses = main_addresses(snapshot, period.last, with_cv=with_cv)
    return (
        addresses.select(code("city"), code("state"), "institution")
        .cast(pl.Int32)
        .fill_null(UNKNOWN)
        .to_numpy()
    )
