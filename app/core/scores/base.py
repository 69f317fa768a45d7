"""The one interface of every score."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from typing import TypeVar, cast

import numpy as np

from app.core.arrays import Floats, Ints, Mask, Ranked
from app.core.kernels.bits import LANES
from app.core.layers import ties
from app.core.layers.layer import numbers

Shared = TypeVar("Shared")

BLOCK_WIDTH = LANES


class Block:
    """Any number of authors against at most BLOCK_WIDTH others, with the work that scorers share."""

    def __init__(self, rows: Ints, columns: Ints) -> None:
        self.rows = numbers(rows)
        self.columns = numbers(columns)
        self._shared: dict[Hashable, object] = {}

    def shared(self, key: Hashable, compute: Callable[[], Shared]) -> Shared:
        if key not in self._shared:
            self._shared[key] = compute()
        return cast(Shared, self._shared[key])


class Scorer(ABC):
    """A subclass needs only `pairs`; it overrides the rest where it knows a quicker way."""

    layers: tuple[str, ...] = ()  # those that the score draws on
    gains_from_threads = True

    @abstractmethod
    def pairs(self, u: Ints, v: Ints) -> Floats:
        """The score of each pair of different authors."""

    def against(self, author: int, others: Ints) -> Floats:
        return self.pairs(np.full(len(others), author), others)

    def block(self, block: Block) -> Floats:
        """Rows x columns, not to be written to. An author's entry against themself means nothing."""
        return np.column_stack([self.against(column, block.rows) for column in block.columns])

    def top(self, author: int, count: int, allowed: Mask) -> Ranked:
        """The best allowed others whose score is above 0, with their scores. Ties go by author number."""
        others = np.flatnonzero(allowed)
        others = others[others != author]
        return ties.best(others, self.against(author, others), count)
