"""Where people were at the end of a period, and which places and institutions a typed name means."""

from collections.abc import Sequence
from typing import NoReturn

import numpy as np
import polars as pl

from app.contracts.errors import RequestError
from app.core.arrays import Mask
from app.core.layers.corpus import UNKNOWN, Period
from app.directory.institutions import institutions_of
from app.workspace.caches import per_version
from app.workspace.snapshot import Snapshot
from loaders.countries import country_code, country_name, state_code
from loaders.files.text import words

FIELDS = ("institution", "city", "state", "country")
# Each of Brazil's regions: its Portuguese name and its states.
BRAZIL_REGIONS = {
    "North": ("Norte", "AC AM AP PA RO RR TO"),
    "Northeast": ("Nordeste", "AL BA CE MA PB PE PI RN SE"),
    "Central-West": ("Centro-Oeste", "DF GO MS MT"),
    "Southeast": ("Sudeste", "ES MG RJ SP"),
    "South": ("Sul", "PR RS SC"),
}
_REGION_OF = {state: region for region, (_, states) in BRAZIL_REGIONS.items() for state in states.split()}
CHOICES_SHOWN = 8


def reaches_present(snapshot: Snapshot, period: Period) -> bool:
    """Whether a CV's current address, which has no date, can stand for the period's end."""
    return period.last >= (snapshot.latest_year or 0)


@per_version
def addresses(snapshot: Snapshot, until: int, *, with_cv: bool = False) -> pl.DataFrame:
    """Each author's addresses in their last dated year up to `until`, the one held longest first.

    The columns are author, institution (the row number of the whole), unit (that of the institution as
    written), city, state, country and region, null where unknown.
    With `with_cv`, the current address on a CV replaces its owner's dated ones.
    """

    dated = (
        snapshot.tables["AFFILIATED_WITH"]
        .filter(pl.col("year") <= until)
        .rename({"source": "author", "target": "institution"})
        .with_columns(years_there=pl.len().over("author", "institution"))
        .filter(pl.col("year") == pl.max("year").over("author"))
        .sort("years_there", "institution", "country", "state", "city", descending=True, nulls_last=True)
        .select("author", *FIELDS)
    )
    if with_cv:
        current = _cv_addresses(snapshot).cast(dated.schema)
        dated = pl.concat([current, dated.join(current, "author", "anti", maintain_order="left")])
    wholes = pl.Series(snapshot.wholes[dated["institution"].to_numpy()]).replace(UNKNOWN, None)
    region = pl.col("state").replace_strict(_REGION_OF, default=None, return_dtype=pl.String)
    return dated.with_columns(
        institution=wholes,
        unit=pl.when(wholes.is_not_null()).then("institution"),
        region=pl.when(pl.col("country") == "BR").then(region),
    ).sort("author", maintain_order=True)


@per_version
def main_addresses(snapshot: Snapshot, until: int, *, with_cv: bool = False) -> pl.DataFrame:
    """The first of `addresses` for every author, in the authors' order."""

    known = addresses(snapshot, until, with_cv=with_cv).unique("author", keep="first")
    everyone = pl.select(author=pl.int_range(len(snapshot.authors), dtype=pl.Int32))
    return everyone.join(known, "author", "left", maintain_order="left")


def _cv_addresses(snapshot: Snapshot) -> pl.DataFrame:
    numbers = snapshot.institutions.select(cv_institution="id").with_row_index("institution")
    return (
        snapshot.authors.select("^cv_.*$")
        .with_row_index("author")
        .join(numbers, "cv_institution", maintain_order="left")
        .select("author", "institution", city="cv_city", state="cv_state", country="cv_country")
    )


def mask_of(snapshot: Snapshot, authors: pl.Series) -> Mask:
    mask = np.zeros(len(snapshot.authors), np.bool_)
    mask[authors.to_numpy()] = True
    return mask


def require_known(known: pl.DataFrame, field: str) -> None:
    if known[field].null_count() == len(known):
        raise RequestError(
            f"No one's {field} is known by the end of these years: the loaded records do not give it. "
            "Load records with addresses, or do without it."
        )


def at_place(snapshot: Snapshot, known: pl.DataFrame, field: str, texts: Sequence[str]) -> pl.Expr:
    """Picks the rows of `addresses` whose country, state, region or institution is one of the texts."""
    require_known(known, field)
    conditions = []
    for text in texts:
        condition = _MEANINGS[field](snapshot, text)
        if known.filter(condition).is_empty():
            values = known[field].drop_nulls()
            refuse(
                f"No one has the {field} '{text}' in their latest address of these years.",
                field,
                snapshot.institutions["name"].gather(values) if field == "institution" else values,
            )
        conditions.append(condition)
    return pl.any_horizontal(conditions)


def refuse(cause: str, field: str, values: pl.Series) -> NoReturn:
    counts = values.alias("value").value_counts().sort("count", "value", descending=[True, False])
    commonest = counts["value"][:CHOICES_SHOWN]
    choices = "; ".join(map(country_name, commonest) if field == "country" else commonest)
    raise RequestError(f"{cause} The commonest are: {choices}.")


def _country(snapshot: Snapshot, text: str) -> pl.Expr:
    return pl.col("country") == country_code(text)


def _state(snapshot: Snapshot, text: str) -> pl.Expr:
    """A name means one country's state, but a code may be several countries' unless one follows: "PA, BR"."""
    state, _, country = text.rpartition(",")
    if state and (code := country_code(country)):
        return _state(snapshot, state) & (pl.col("country") == code)
    condition = pl.col("state").str.to_lowercase() == text.strip().lower()
    for country in ("BR", "US", "CA", "AU"):
        if code := state_code(country, text):
            condition |= (pl.col("country") == country) & (pl.col("state") == code)
    return condition


def _region(snapshot: Snapshot, text: str) -> pl.Expr:
    def key(name: str) -> str:
        return "".join(words(name))

    named = [name for name, (other, _) in BRAZIL_REGIONS.items() if key(text) in (key(name), key(other))]
    return pl.col("region").is_in(named)


def _institution(snapshot: Snapshot, text: str) -> pl.Expr:
    return pl.col("unit").is_in(institutions_of(snapshot).matching(text))


_MEANINGS = {"country": _country, "state": _state, "region": _region, "institution": _institution}
PLACE_FIELDS = tuple(_MEANINGS)
