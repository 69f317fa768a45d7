"""The kinds of array that the core takes and gives."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.integer]
Floats: TypeAlias = NDArray[np.floating]
Mask: TypeAlias = NDArray[np.bool_]
Arrays: TypeAlias = dict[str, NDArray[Any]]
Rows: TypeAlias = tuple[Ints, Ints, Floats]  # a CSR matrix as compiled loops take it: starts, columns, values
Ranked: TypeAlias = tuple[Ints, Floats]  # authors, best first, and their scores
# Gives the arrays of that name, computing them only if it does not hold them.
ArrayCache: TypeAlias = Callable[[str, Callable[[], Arrays]], Arrays]


def uncached(name: str, compute: Callable[[], Arrays]) -> Arrays:
    return compute()
