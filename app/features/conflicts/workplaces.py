"""Who is at one institution, by the records' addresses and by what the lists say."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import polars as pl

from app.core.arrays import Ints
from app.directory import places
from app.directory.institutions import institutions_of, stays
from app.directory.list_matching import institutions_in, knowledge_of
from app.directory.lists import Listed
from app.features.conflicts.ties import WHOLE_YEAR, Span, Tie, meetings, rows_of
from app.workspace.snapshot import Snapshot
from loaders.addresses import parse_address
from loaders.identity.institutions.names import read_name, state_in

MAX_RESEMBLED = 3  # a text that resembles more institutions than this says too little
# How well a place is known.
ALIKE, PERHAPS, LAST_KNOWN, BOUNDARY, DATED, LISTED = range(6)


class Place(NamedTuple):
    author: int  # negative for a list's entry
    institution: str  # a whole's row number, or the key of a name that is not loaded
    name: str
    certainty: int
    when: str


_SCHEMA = dict(zip(Place._fields, (pl.Int32, pl.String, pl.String, pl.Int8, pl.String), strict=True))


def recorded_places(snapshot: Snapshot, authors: Ints, span: Span, settled: Ints) -> pl.DataFrame:
    """Those of the span, and for the `settled` authors the last known too: without news, people stay put."""
    dated = (
        stays(snapshot, span.first.year, span.last.year, authors)
        .with_columns(certainty=pl.when(span.contains(*WHOLE_YEAR)).then(DATED).otherwise(BOUNDARY))
        .sort("year")
        .group_by("author", "institution")
        .agg(pl.max("certainty"), when=pl.last("year").cast(pl.String))
    )
    with_cvs = snapshot.authors["cv_institution"].null_count() < len(snapshot.authors)
    last_known = [
        rows_of(places.addresses(snapshot, span.last.year, with_cv=with_cv), "author", settled)
        .drop_nulls("institution")
        .select("author", "institution", certainty=LAST_KNOWN, when=pl.lit("last known address"))
        for with_cv in {False, with_cvs}
    ]
    found = pl.concat([dated, *last_known], how="vertical_relaxed")
    named = found.with_columns(name=institutions_of(snapshot).names.gather(found["institution"]))
    return named.select(Place._fields).cast(pl.Schema(_SCHEMA))


def listed_places(snapshot: Snapshot, entries: Iterable[tuple[int, Listed]]) -> pl.DataFrame:
    """Each entry comes with the number that stands for it among authors."""
    known, names, found = knowledge_of(snapshot), institutions_of(snapshot).names, []
    for number, entry in entries:
        said = (LISTED, "as listed") if entry.is_own_place else (PERHAPS, "as listed for the row")
        for text in institutions_in(entry.institution):
            if len(wholes := known.resembled(text)) <= MAX_RESEMBLED:
                is_plain = len(known.wholes(text)) == 1
                how = said if is_plain else (PERHAPS, f"if listed as '{text}'")
                found += [Place(number, str(whole), names[whole], *how) for whole in wholes]
            if not known.wholes(text):
                address = parse_address(text)
                name = (address and address.name) or text
                how = (PERHAPS, "as listed") if known.is_vague(name) else said
                found.append(Place(number, _typed_key(name), name, *how))
    return pl.DataFrame(found, _SCHEMA, orient="row")


def _typed_key(text: str) -> str:
    """Blind to the order of words, but for the likes of Washington University and the University of Washington."""
    name = read_name(text)
    return "typed " + " ".join(name.words if state_in(name) else sorted(name.words))


def with_lookalikes(snapshot: Snapshot, found: pl.DataFrame) -> pl.DataFrame:
    """Adds, as doubtful places, the institutions that may be the same as these though nothing has joined them."""
    known = institutions_of(snapshot)
    wholes = [int(key) for key in found["institution"].unique() if key.isdigit()]
    pairs = [
        (str(whole), str(other), known.names[other]) for whole in wholes for other in known.lookalikes(whole)
    ]
    alike = pl.DataFrame(
        pairs, dict.fromkeys(["institution", "other", "other_name"], pl.String), orient="row"
    )
    doubtful = (
        found.filter(pl.col("certainty") >= BOUNDARY)
        .join(alike, "institution")
        .with_columns(
            institution="other",
            name=pl.format("{}, if that is {}", "name", "other_name"),
            certainty=pl.lit(ALIKE, pl.Int8),
        )
    )
    return pl.concat([found, doubtful.select(Place._fields)])


def shared_institutions(reviewers: pl.DataFrame, applicants: pl.DataFrame) -> Iterator[Tie]:
    left, right = (
        side.sort("certainty", "when").unique(["author", "institution"], keep="last")
        for side in (reviewers, applicants)
    )
    certainty = pl.min_horizontal("certainty", "certainty_right")
    rows = (
        meetings(left, right, "institution")
        .filter((pl.col("certainty") > ALIKE) | (pl.col("certainty_right") >= BOUNDARY))
        .with_columns(certainty=certainty)
        .sort("certainty", "when", "when_right", "name", descending=[True, True, True, False])
        .group_by("author", "author_right")
        .agg(
            pl.first("name", "when", "when_right", "certainty"), dated=(pl.col("certainty") >= BOUNDARY).sum()
        )
    )
    for reviewer, applicant, name, when, other, certainty, dated in rows.iter_rows():
        if when == other == "last known address":
            text = f"Both were last known at {name}."
        else:
            more = f", and at {dated - 1} more" if dated > 1 else ""
            both = "Both" if certainty >= BOUNDARY else "Perhaps both"
            text = f"{both} at {name} ({when if when == other else f'{when} and {other}'}){more}."
        yield Tie(reviewer, applicant, text, certainty == BOUNDARY, certainty >= BOUNDARY)
