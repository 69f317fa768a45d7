"""Other records that may be the same person as a listed one, and so hold some of their ties."""

import polars as pl

from app.directory.lists import Listed
from app.workspace.caches import per_version
from app.workspace.snapshot import Snapshot
from loaders.identity.names import may_be_same_person


def _name_parts(people: pl.DataFrame) -> pl.DataFrame:
    """Adds the surname's last word, the first given name (null for initials) and its initial."""
    plain = pl.col("name").str.normalize("NFKD").str.replace_all(r"[\p{Mn}'’]", "")
    ordered = plain.str.replace(r"^([^,]+?)\s+(\p{Lu}{1,3})$", "$1, $2").str.replace(
        r"^([^,]+)\s([^,\s]+)$", "$2, $1"
    )
    parts = pl.col("name").str.extract_groups(r"(?<surname>\w+)[^\w,]*,\W*(?<given>\w+)")
    given = pl.col("given").str.to_lowercase()
    return (
        people.with_columns(name=ordered)
        .with_columns(parts.struct.unnest())
        .with_columns(
            block=pl.col("surname").str.to_lowercase() + given.str.head(1),
            given=pl.when(~pl.col("given").str.contains(r"^(\w|\p{Lu}{2,3})$")).then(given),
        )
        .drop("name", "surname")
    )


@per_version
def _everyones_name_parts(snapshot: Snapshot) -> pl.DataFrame:
    authors = snapshot.authors.select("name", "orcid").with_row_index("author")
    return _name_parts(authors.cast({"author": pl.Int32}))


def lookalikes(snapshot: Snapshot, entries: list[Listed]) -> pl.DataFrame:
    """The columns entry and author: a quick first cut, to be confirmed by `is_lookalike`."""
    everyone = _everyones_name_parts(snapshot)
    listed = pl.DataFrame(
        {"author": [one.author for one in entries], "name": [one.name for one in entries]},
        {"author": pl.Int32, "name": pl.String},
    ).with_row_index("entry")
    known = listed.drop_nulls("author")
    unknown = listed.filter(pl.col("author").is_null())
    parts = known.select("entry").hstack(everyone[known["author"]])
    if len(unknown):
        parts = pl.concat([parts, _name_parts(unknown)], how="diagonal")
    return (
        parts.join(everyone, "block")
        .filter(
            pl.col("author").ne_missing(pl.col("author_right")),
            pl.col("orcid").is_null() | pl.col("orcid_right").is_null(),
            (pl.col("given") == pl.col("given_right")).fill_null(True),
        )
        .select("entry", author="author_right")
    )


def is_lookalike(snapshot: Snapshot, entry: Listed, author: int) -> bool:
    names = snapshot.authors["name"]
    return may_be_same_person(entry.name if entry.author is None else names[entry.author], names[author])
