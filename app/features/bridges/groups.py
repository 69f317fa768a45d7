"""The groups that people are in, and those that typed words mean."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from app.contracts.errors import RequestError
from app.core.arrays import Ints, Mask
from app.core.layers.corpus import UNKNOWN, Period
from app.core.selection.suggesting import Memberships
from app.directory import filters, places
from app.directory.communities import communities_of
from app.directory.institutions import institutions_of
from app.features.bridges.models import Grouping, Match
from app.workspace.caches import per_period
from app.workspace.snapshot import Snapshot
from loaders.countries import country_name, country_named

MATCHES_LISTED = 5


@dataclass(frozen=True, eq=False)
class Groups:
    """`rows` has the columns author and group, which is a name. Each author's main group comes first."""

    rows: pl.DataFrame
    author_count: int

    @cached_property
    def names(self) -> list[str]:
        return self.rows["group"].unique().sort().to_list()

    @cached_property
    def memberships(self) -> Memberships:
        shape = self.author_count, len(self.names)
        ends = self.rows["author"].to_numpy(), self._numbers
        return Memberships(csr_array((np.ones(len(self.rows), np.bool_), ends), shape))

    @cached_property
    def main(self) -> Ints:
        """Each author's main group, or UNKNOWN."""
        main = np.full(self.author_count, UNKNOWN)
        authors, first = np.unique(self.rows["author"].to_numpy(), return_index=True)
        main[authors] = self._numbers[first]
        return main

    @cached_property
    def _numbers(self) -> Ints:
        return self.rows["group"].cast(pl.Enum(self.names)).to_physical().cast(pl.Int32).to_numpy()

    def name_of(self, author: int) -> str | None:
        return None if self.main[author] == UNKNOWN else self.names[self.main[author]]

    def regrouped(self, named: dict[str, Mask]) -> "Groups":
        """With one named group, those outside it keep their groups. With two, no other group remains."""
        rows = [
            pl.DataFrame({"author": np.flatnonzero(members), "group": name}, self.rows.schema)
            for name, members in named.items()
        ]
        if len(named) == 1:
            rows.append(self.rows.filter(~next(iter(named.values()))[self.rows["author"].to_numpy()]))
        return Groups(pl.concat(rows), self.author_count)


@per_period
def groups_of(snapshot: Snapshot, period: Period, by: Grouping) -> Groups:
    """Someone with several current addresses, or several areas, is in the group of each."""
    if by == "community":
        found = communities_of(snapshot, period)
        authors = np.flatnonzero(found.of_author != UNKNOWN)
        names = pl.Series(found.names, dtype=pl.String).gather(found.of_author[authors])
        rows = pl.DataFrame({"author": authors, "group": names})
    elif by == "area":
        links = snapshot.tables["WORKS_IN"]
        rows = links.select(author="source", group=snapshot.tables["Area"]["name"].gather(links["target"]))
    else:
        known = places.addresses(snapshot, period.last, with_cv=places.reaches_present(snapshot, period))
        rows = known.select("author", group=_place_names(snapshot, known, by))
    rows = rows.drop_nulls().unique(maintain_order=True).cast({"author": pl.Int64})
    return Groups(rows, len(snapshot.authors))


def _place_names(snapshot: Snapshot, known: pl.DataFrame, by: Grouping) -> pl.Series:
    if by == "institution":
        return snapshot.institutions["name"].gather(known[by])
    if by == "state":
        return known.select(
            pl.concat_str("state", pl.col("country").fill_null("?"), separator=", ")
        ).to_series()
    codes = known[by].drop_nulls().unique() if by == "country" else ()
    return known[by].replace({code: country_name(code) for code in codes})


def named_group(snapshot: Snapshot, period: Period, by: Grouping, text: str) -> tuple[Match, Mask]:
    """What a typed name means, and the people in it. A group's own name means that group and no more."""
    groups = groups_of(snapshot, period, by)
    if by == "community":
        found = communities_of(snapshot, period)
        text_meant = found.names[found.meant(text)]
    else:
        text_meant = text.strip()
    rows = groups.rows.filter(pl.col("group") == text_meant)
    if rows.is_empty():
        try:
            rows = _rows_meant(snapshot, period, by, text)
        except RequestError as error:
            raise RequestError(" ".join([str(error), *_other_way(snapshot, by, text)])) from None
    counts = (
        rows.group_by("group").agg(pl.n_unique("author")).sort("author", "group", descending=[True, False])
    )
    names = counts["group"].to_list()
    match = Match(
        text=text,
        name=names[0] if len(names) == 1 else f"“{text}”",
        total=len(names),
        groups=names[:MATCHES_LISTED],
        is_country=by != "country" and bool(country_named(text)) and text_meant not in names,
    )
    return match, places.mask_of(snapshot, rows["author"])


def _rows_meant(snapshot: Snapshot, period: Period, by: Grouping, text: str) -> pl.DataFrame:
    if by == "area":
        names = snapshot.tables["Area"]["name"].gather(filters.areas_meant(snapshot, text))
        return groups_of(snapshot, period, by).rows.filter(pl.col("group").is_in(names.implode()))
    known = places.addresses(snapshot, period.last, with_cv=places.reaches_present(snapshot, period))
    known = known.filter(places.at_place(snapshot, known, by, [text]))
    if by == "institution":
        # A hospital or school that is named without its whole goes by its own name.
        meant = institutions_of(snapshot).matching(text)
        known = known.with_columns(institution=pl.when(pl.col(by).is_in(meant)).then(by).otherwise("unit"))
    return known.select("author", group=_place_names(snapshot, known, by))


def _other_way(snapshot: Snapshot, by: Grouping, text: str) -> list[str]:
    if by != "country" and country_named(text):
        return [f"To compare countries such as {country_name(country_named(text))}, group people by country."]
    if by != "institution" and institutions_of(snapshot).rows_named(text):
        return ["To compare institutions, group people by institution."]
    return []
