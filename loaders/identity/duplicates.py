"""Blocks of names, within which to look for two records of one person."""

import polars as pl

from loaders.identity.likeness import likely_initials
from loaders.identity.names import Name, parse_name

_END = 3  # letters; a misprint leaves one end of a surname as it was


def name_blocks(spellings: pl.Series) -> pl.DataFrame:
    """A row for each spelling (`name`) and `block`. Like names share a block, and are near in order of `key`.

    In a block `for_misprints`, only keys a letter or two apart are worth comparing. `stem` is the surname
    and initial.
    """
    names = list(map(parse_name, spellings.to_list()))
    table = pl.DataFrame(
        {
            "name": spellings,
            "is_full": pl.Series([name.is_full for name in names], dtype=pl.Boolean),
            "key": pl.Series([name.key for name in names], dtype=pl.String),
            "stem": pl.Series([f"{name.solid_surname} {name.key[:1]}" for name in names], dtype=pl.String),
            "block": pl.Series(["\n".join(_blocks(name)) for name in names], dtype=pl.String).str.split("\n"),
        }
    )
    return table.explode("block").with_columns(
        pl.col("block", "stem").rank("dense"), for_misprints=pl.col("block").str.starts_with("~")
    )


def _blocks(name: Name) -> set[str]:
    blocks, surname = name.blocks(), name.solid_surname
    if name.is_full:
        blocks.add("/".join(sorted([surname, "".join(name.given)])))  # either way round
    if name.given and not name.is_crowded:
        blocks.update(f"{surname} {initial}" for initial in (likely_initials(name) if name.is_full else ()))
        blocks.update((f"~{name.key[0]} {surname[:_END]}-", f"~{name.key[0]} -{surname[-_END:]}"))
    return blocks
