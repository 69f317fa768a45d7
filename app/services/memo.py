"""A bounded, thread-safe cache that builds each value once."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from threading import RLock
from typing import Any, TypeVar, cast

T = TypeVar("T")


@dataclass
class _Slot:
    lock: RLock = field(default_factory=RLock)
    built: bool = False
    value: Any = None


class Memo:
    """Keeps the `size` most recently used values. Building one holds up only those who want the same."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._slots: OrderedDict[Hashable, _Slot] = OrderedDict()
        self._lock = RLock()

    def get(self, key: Hashable, build: Callable[[], T]) -> T:
        with self._lock:
            slot = self._slots.setdefault(key, _Slot())
            self._slots.move_to_end(key)
            if len(self._slots) > self._size:
                self._slots.popitem(last=False)
        with slot.lock:
            if not slot.built:
                slot.value, slot.built = build(), True
        return cast(T, slot.value)
