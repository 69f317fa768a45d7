"""The tables that people are searched in, made once for a data version."""

import re

import polars as pl

from cypher.schema import Graph
from loaders.files.text import fold
from loaders.identity.names import Name, parse_name

TABLE_NAMES = ("aliases", "surnames", "words", "people")


def name_words(name: str) -> list[str]:
    """Blind to accents, case and punctuation. "O'Neill" is one word, and "Smith-Jones" two."""
    return re.findall(r"[a-z0-9]+", fold(re.sub(r"['’]", "", name)))


def surname_keys(name: Name) -> set[str]:
    """Two names whose surnames agree share one of these."""
    return {block.partition(" ")[0] for block in name.blocks()}


def directory_tables(graph: Graph) -> Graph:
    """The indexes that `Directory` searches, made once for a data version."""
    authors = graph["Author"].with_columns(author=pl.int_range(pl.len(), dtype=pl.Int32))
    orcid = pl.col("orcid").str.replace_all("-", "")
    former = pl.element().filter(pl.element().str.starts_with("orcid:"))
    other_orcids = pl.col("former_ids").list.eval(former.str.strip_prefix("orcid:").str.replace_all("-", ""))
    aliases = (
        authors.select("author", key=pl.concat_list("former_ids", orcid, other_orcids))
        .explode("key")
        .unique()
    )
    names = (
        authors.select("author", name=pl.concat_list("name", "name_variants")).explode("name").drop_nulls()
    )
    spellings = names["name"].unique()
    words = pl.DataFrame(
        {"name": spellings, "key": [" ".join(name_words(name)) for name in spellings]},
        schema={"name": pl.String, "key": pl.String},
    )
    return {
        "aliases": aliases.drop_nulls().sort("key", "author"),
        "surnames": _surnames(names),
        "words": names.join(words, "name")
        .select("author", pl.col("key").str.split(" "))
        .explode("key")
        .unique()
        .sort("key", "author"),
        "people": _people(authors, graph),
    }


def _surnames(names: pl.DataFrame) -> pl.DataFrame:
    """Each author's spellings, under every key of their surname."""
    # Far fewer surnames than names have to be parsed.
    names = names.unique().with_columns(stem=pl.col("name").str.replace(r",.*", ", A"))
    stems = names["stem"].unique()
    keys = pl.DataFrame(
        {"stem": stems, "key": [list(surname_keys(parse_name(stem))) for stem in stems]},
        schema={"stem": pl.String, "key": pl.List(pl.String)},
    )
    return names.join(keys, "stem").explode("key").select("key", "author", "name").drop_nulls().sort(pl.all())


def _people(authors: pl.DataFrame, graph: Graph) -> pl.DataFrame:
    institutions = graph["Institution"]
    careers = (
        graph["AUTHORED"]
        .select(author="source", year=graph["Paper"]["year"].gather(graph["AUTHORED"]["target"]))
        .group_by("author")
        .agg(papers=pl.len(), first_year=pl.min("year"), last_year=pl.max("year"))
    )
    latest = (
        graph["AFFILIATED_WITH"]
        .with_columns(institution=institutions["name"].gather(graph["AFFILIATED_WITH"]["target"]))
        .with_columns(
            named=pl.col("institution").is_not_null(), years_there=pl.len().over("source", "target")
        )
        .sort("named", "year", "years_there", "target", "country")
        .unique("source", keep="last")
        .select("institution", "country", author="source")
    )
    return (
        authors.join(careers, "author", "left")
        .join(latest, "author", "left")
        .join(institutions.select(cv_institution="id", address="name"), "cv_institution", "left")
        .sort("author")
        .select(
            "id",
            "name",
            "orcid",
            "first_year",
            "last_year",
            papers=pl.col("papers").fill_null(0).cast(pl.Int32),
            institution=pl.coalesce("address", "institution"),
            country=pl.coalesce("cv_country", "country"),
        )
    )
