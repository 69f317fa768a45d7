"""Which institutions are one, who was at them, and which of them a typed name means.

Institutions are row numbers of the snapshot's table. A *whole* is one that is no part of another, and two
people are at the same institution when their wholes are equal.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np
import polars as pl

from app.core.arrays import Ints
from app.core.layers.corpus import UNKNOWN
from app.workspace.caches import per_version
from app.workspace.snapshot import Snapshot
from loaders.addresses import parse_address
from loaders.identity.institutions import name_key


class Institutions:
    def __init__(self, table: pl.DataFrame) -> None:
        self.table = table
        self.names = table["name"]
        self.whole: Ints = np.where(self.names.is_null(), UNKNOWN, np.arange(len(table), dtype=np.int32))

    def label(self, row: int) -> str:
        """The name, and for a part that of its whole."""
        whole = int(self.whole[row])
        return (
            self.names[row] if whole in (row, UNKNOWN) else f"{self.names[row]} (part of {self.names[whole]})"
        )

    def rows_named(self, text: str) -> list[int]:
        """The institutions with this id or name."""
        return self._by_key.get(text.strip()) or self._by_key.get(name_key(text), [])

    def named(self, text: str, country: str = "") -> list[int]:
        """The wholes that a name or a full address stands for. `country` chooses among namesakes."""
        address = parse_address(text)
        rows = self.rows_named(text) or (self.rows_named(address.name) if address else [])
        rows = [row for row in rows if self.table["country"][row] == country] or rows
        return sorted({int(self.whole[row]) for row in rows})

    def matching(self, text: str) -> list[int]:
        """The institutions so named, or else all whose names hold the words; each with its parts."""
        wanted = set(name_key(text).split("-"))
        rows = self.rows_named(text) or [
            row for key, rows in self._by_key.items() if wanted <= set(key.split("-")) for row in rows
        ]
        return sorted({*rows, *np.flatnonzero(np.isin(self.whole, rows)).tolist()})

    @cached_property
    def _by_key(self) -> dict[str, list[int]]:
        rows = defaultdict(list)
        for row, (id, name) in enumerate(self.table.select("id", "name").iter_rows()):
            for key in {id, name_key(name)} if name else ():
                rows[key].append(row)
        return dict(rows)


@per_version
def institutions_of(snapshot: Snapshot) -> Institutions:
    return Institutions(snapshot.institutions)


def same_name(a: str, b: str) -> bool:
    """Whether two typed names are spellings of one, for institutions that are not loaded."""
    return name_key(a) == name_key(b) != ""


def stays(
    snapshot: Snapshot, first_year: int, last_year: int, authors: Ints | Sequence[int] | None = None
) -> pl.DataFrame:
    """A row for each author, named institution and year: author, institution (the whole), unit and year."""
    found = snapshot.tables["AFFILIATED_WITH"].filter(pl.col("year").is_between(first_year, last_year))
    if authors is not None:
        found = found.filter(pl.col("source").is_in(np.asarray(authors).tolist()))
    wholes = pl.Series(institutions_of(snapshot).whole[found["target"].to_numpy()])
    return (
        found.select(author="source", institution=wholes, unit="target", year="year")
        .filter(pl.col("institution") != UNKNOWN)
        .unique(maintain_order=True)
    )
