"""The graph's labels, relationships and properties: the one description that both stores are built from."""

from __future__ import annotations

from dataclasses import dataclass
from hashlib import sha256
from typing import TYPE_CHECKING, Literal, TypeAlias

if TYPE_CHECKING:
    import polars as pl

Kind: TypeAlias = Literal["STRING", "INT64", "BOOLEAN", "STRING[]", "INT64[]"]
Columns: TypeAlias = dict[str, Kind]
# One table for each label and relationship type. Unknown values are null; lists and flags never are.
Graph: TypeAlias = "dict[str, pl.DataFrame]"


@dataclass(frozen=True)
class Relationship:
    source: str
    target: str
    properties: Columns


NODES: dict[str, Columns] = {
    "Paper": {
        "id": "STRING",
        "year": "INT64",
        "date": "STRING",  # "2004-03" or "2004-03-17"
        "title": "STRING",
        "doi": "STRING",
        "venue": "STRING",
        "author_count": "INT64",
        "byline_cut": "BOOLEAN",
        "source_ids": "STRING[]",
        # A hash of each reference as it was written, whether or not the cited work is loaded.
        "reference_hashes": "INT64[]",
        "abstract": "STRING",
        "type": "STRING",  # such as "article" or "review"
        "accepted": "BOOLEAN",  # accepted for publication, and not yet published
        # Parallel lists, one entry an award, with "" for a part that is not known.
        "funders": "STRING[]",
        "grants": "STRING[]",
    },
    "Author": {
        "id": "STRING",
        "name": "STRING",
        "name_variants": "STRING[]",
        "former_ids": "STRING[]",  # every other id that resolves to this person
        "orcid": "STRING",  # hyphenated
        "phd_year": "INT64",
        "has_cv": "BOOLEAN",
        "hidden": "BOOLEAN",
        # The current address on their CV. It has no date, so no layer or forward test may use it.
        "cv_institution": "STRING",  # an Institution's id
        "cv_city": "STRING",
        "cv_state": "STRING",
        "cv_country": "STRING",
        "distinct_from": "STRING[]",  # the ids of those whom a split parted them from
    },
    "Keyword": {"id": "STRING", "name": "STRING"},
    "Institution": {
        "id": "STRING",
        "name": "STRING",
        "city": "STRING",
        "state": "STRING",
        "country": "STRING",
        "parent": "STRING",  # the id of the topmost whole that a school, hospital or branch is part of
        "name_variants": "STRING[]",
        "former_ids": "STRING[]",
        "lookalikes": "STRING[]",  # the ids of those that may be this one, and that no analyst parted from it
    },
    "Area": {"id": "STRING", "name": "STRING"},
}

RELATIONSHIPS: dict[str, Relationship] = {
    # Positions count from 1. `uncorrected` is who the author would be without analysts' merges and splits.
    "AUTHORED": Relationship("Author", "Paper", {"position": "INT64", "uncorrected": "STRING"}),
    "CITES": Relationship("Paper", "Paper", {}),
    "HAS_KEYWORD": Relationship("Paper", "Keyword", {}),
    # The place is the one written in that year, so that later papers cannot move it.
    "AFFILIATED_WITH": Relationship(
        "Author",
        "Institution",
        {
            "year": "INT64",
            "city": "STRING",
            "state": "STRING",
            "country": "STRING",
            "uncorrected": "STRING[]",
        },
    ),
    "SUPERVISED": Relationship(
        "Author", "Author", {"year": "INT64", "level": "STRING", "first_year": "INT64", "ongoing": "BOOLEAN"}
    ),
    "WORKS_IN": Relationship("Author", "Area", {}),
}

# A relationship's table starts with the ids of its two ends.
STORED: dict[str, Columns] = NODES | {
    name: {"source": "STRING", "target": "STRING", **relationship.properties}
    for name, relationship in RELATIONSHIPS.items()
}
SCHEMA_DIGEST = sha256(repr(STORED).encode()).hexdigest()[:6]


def polars_schema(columns: Columns) -> pl.Schema:
    import polars as pl

    types: dict[Kind, pl.DataType] = {
        "STRING": pl.String(),
        "INT64": pl.Int64(),
        "BOOLEAN": pl.Boolean(),
        "STRING[]": pl.List(pl.String),
        "INT64[]": pl.List(pl.Int64),
    }
    return pl.Schema({name: types[kind] for name, kind in columns.items()})


def in_schema(name: str, table: pl.DataFrame) -> pl.DataFrame:
    """A table in exactly the schema's columns. One that it lacks, as in an older graph, is unknown throughout."""
    import polars as pl

    blanks: dict[Kind, object] = {"BOOLEAN": False, "STRING[]": [], "INT64[]": []}
    types = polars_schema(STORED[name])
    columns = []
    for column, kind in STORED[name].items():
        values = table.get_column(column, default=pl.repeat(None, len(table), eager=True))
        values = values.cast(types[column]).alias(column)
        if kind in blanks and values.has_nulls():
            values = values.fill_null(pl.lit(blanks[kind], types[column]))
        columns.append(values)
    return pl.DataFrame(columns)
