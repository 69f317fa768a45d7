"""Bounded, thread-safe caches that build each value once."""

from __future__ import annotations

from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from threading import RLock
from typing import Any, TypeVar, cast

from app.services.errors import BusyError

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

    def __contains__(self, key: Hashable) -> bool:
        return key in self._slots

    def peek(self, key: Hashable) -> Any:
        """The value if it is built, else None. It never waits."""
        with self._lock:
            if slot := self._slots.get(key):
                self._slots.move_to_end(key)
        return slot and slot.value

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


class PeriodMemo:
    """Values by period. Old periods make room for new, but no more are built at once than can be kept."""

    def __init__(self, periods: int, values_per_period: int) -> None:
        self._limit = periods
        self._values_per_period = values_per_period
        self._periods = Memo(periods)
        self._building: Counter[Hashable] = Counter()
        self._lock = RLock()

    def peek(self, period: Hashable, key: Hashable) -> Any:
        values = self._periods.peek(period)
        return values and values.peek(key)

    def get(self, period: Hashable, key: Hashable, build: Callable[[], T]) -> T:
        def counted_build() -> T:
            with self._lock:
                self._building[period] += 1
            try:
                return build()
            finally:
                with self._lock:
                    self._building -= Counter([period])

        with self._lock:
            if period not in self._periods and len(self._building) >= self._limit:
                raise BusyError(
                    f"{self._limit} other periods are being prepared, which is the limit. Try again shortly."
                )
            values = self._periods.get(period, lambda: Memo(self._values_per_period))
        return values.get(key, counted_build)
