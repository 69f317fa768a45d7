"""How long computations say where they are."""

from collections.abc import Callable
from typing import TypeAlias

# Called with a stage in plain words, the steps done and the steps in all (0 when not known).
Progress: TypeAlias = Callable[[str, int, int], None]


def silent(stage: str, done: int, total: int) -> None:
    """Report to no one."""
