"""The pairs of names, among very many, that may be one person's."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from rapidfuzz.distance import OSA
from rapidfuzz.process import cpdist

from loaders.identity.likeness import Likeness, likely_initials, likeness
from loaders.identity.names import Name, parse_name, rotated, transposed

_NEIGHBOURS = 16  # in order of name; all pairs would make a block of namesakes quadratic
_END = 3  # letters; a misprint leaves one end of a surname as it was
_FOR_MISPRINTS = "~"


def like_names(spellings: Sequence[str]) -> dict[str, NDArray[Any]]:
    """Numbers only, which name nobody.

    For each spelling: the `name` that it is read as, whether that `is_full`, and its surname and initial as `stem`.
    For each pair of like names, and each name with itself: `first`, `second` and `likeness`.
    """
    read = list(map(parse_name, spellings))
    names = sorted(set(read))
    numbers = {name: number for number, name in enumerate(names)}
    first, second = _near(names)
    found = np.array(
        [_likeness(names[a], names[b]) for a, b in zip(first.tolist(), second.tolist(), strict=True)],
        np.int32,
    )
    everyone, alike = np.arange(len(names)), found > Likeness.NONE
    stems = pl.Series([f"{name.solid_surname} {name.key[:1]}" for name in read], dtype=pl.String)
    return {
        "name": np.array([numbers[name] for name in read], np.int64),
        "is_full": np.array([name.is_full for name in read], bool),
        "stem": stems.rank("dense").to_numpy(),
        "first": np.concatenate([first[alike], everyone]),
        "second": np.concatenate([second[alike], everyone]),
        "likeness": np.concatenate([found[alike], np.full(len(names), Likeness.SAME, np.int32)]),
    }


def _near(names: list[Name]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The pairs that are worth comparing."""
    blocks = pl.Series(["\n".join(_blocks(name)) for name in names], dtype=pl.String).str.split("\n")
    rows = pl.DataFrame({"block": blocks}).with_row_index("name").explode("block").sort("block", "name")
    block, name = rows["block"].rle_id().to_numpy(), rows["name"].to_numpy().astype(np.int64)
    for_misprints = rows["block"].str.starts_with(_FOR_MISPRINTS).to_numpy()
    surnames = np.array([one.solid_surname for one in names], object)[name]
    pairs = [np.zeros(0, np.int64)]
    for step in range(1, _NEIGHBOURS + 1):
        row = np.flatnonzero(block[step:] == block[:-step])
        doubtful = row[for_misprints[row]]
        edits = cpdist(surnames[doubtful], surnames[doubtful + step], scorer=OSA.distance, score_cutoff=1)
        row = np.concatenate([row[~for_misprints[row]], doubtful[edits.ravel() == 1]])
        pairs.append(name[row] << 32 | name[row + step])
    distinct = pl.Series(np.concatenate(pairs)).unique().sort().to_numpy()
    return distinct >> 32, distinct & 0xFFFFFFFF


def _blocks(name: Name) -> set[str]:
    blocks, surname = name.blocks(), name.solid_surname
    if name.is_full:
        blocks.add("/".join(sorted([surname, "".join(name.given)])))  # either way round
        blocks.add("/".join(sorted([*name.surname, *name.given])))
    if name.given and not name.is_crowded:
        blocks.update(f"{surname} {initial}" for initial in (likely_initials(name) if name.is_full else ()))
        start = _FOR_MISPRINTS + name.given[0][0]
        blocks.update((f"{start} {surname[:_END]}-", f"{start} -{surname[-_END:]}"))
    return blocks


def _likeness(a: Name, b: Name) -> Likeness:
    return likeness(a, b) or (Likeness.COMPATIBLE if transposed(a, b) or rotated(a, b) else Likeness.NONE)
