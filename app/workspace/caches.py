"""Bounded, thread-safe caches that build each value once.

A cached function is its own key, so a value's type is that function's and two features cannot collide.
"""

from collections import Counter
from collections.abc import Callable, Hashable
from functools import wraps
from threading import Condition, Lock
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar, cast

from cachetools import LRUCache, cached

from app.contracts.errors import BusyError

VALUES_PER_VERSION = 128
VALUES_PER_PERIOD = 32
VALUES_PER_QUESTION = 64
T = TypeVar("T")
P = ParamSpec("P")
K = TypeVar("K", bound=Hashable)


class Cache:
    """Keeps the `size` most recently used values. Building one holds up only those who want the same."""

    def __init__(self, size: int) -> None:
        self.values: LRUCache[Hashable, Any] = LRUCache(size)
        once = cached(self.values, key=lambda key, build: key, condition=Condition())
        self._get = once(lambda key, build: build())

    def get(self, key: Hashable, build: Callable[[], T]) -> T:
        return cast(T, self._get(key, build))


class PeriodCache:
    """Values by period. Old periods make room for new, but no more are built at once than can be kept."""

    def __init__(self, periods: int) -> None:
        self._limit = periods
        self._periods = Cache(periods)
        self._building: Counter[Hashable] = Counter()
        self._lock = Lock()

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
            if period not in self._periods.values and len(self._building) >= self._limit:
                raise BusyError(
                    f"{self._limit} other periods are being prepared, which is the limit. Try again shortly."
                )
            values = self._periods.get(period, lambda: Cache(VALUES_PER_PERIOD))
        return values.get(key, counted_build)


class Caches:
    """One data version's values, apart so that a run of different filters cannot push out a layer."""

    def __init__(self, periods: int) -> None:
        self.version = Cache(VALUES_PER_VERSION)
        self.periods = PeriodCache(periods)
        self.questions = Cache(VALUES_PER_QUESTION)


class Cached(Protocol):
    caches: Caches


S = TypeVar("S", bound=Cached)


def per_version(build: Callable[Concatenate[S, P], T]) -> Callable[Concatenate[S, P], T]:
    """Keep what a function of a snapshot gives for as long as the snapshot."""
    return _cached_in(lambda caches: caches.version, build)


def per_question(build: Callable[Concatenate[S, P], T]) -> Callable[Concatenate[S, P], T]:
    """As `per_version`, for a function of what users type."""
    return _cached_in(lambda caches: caches.questions, build)


def per_period(build: Callable[Concatenate[S, K, P], T]) -> Callable[Concatenate[S, K, P], T]:
    """Keep what a function of a snapshot and a period gives, until other periods need the room."""

    @wraps(build)
    def get(snapshot: S, period: K, /, *args: P.args, **options: P.kwargs) -> T:
        key = _key(build, args, options)
        return snapshot.caches.periods.get(period, key, lambda: build(snapshot, period, *args, **options))

    return get


def _cached_in(
    cache_of: Callable[[Caches], Cache], build: Callable[Concatenate[S, P], T]
) -> Callable[Concatenate[S, P], T]:
    @wraps(build)
    def get(snapshot: S, /, *args: P.args, **options: P.kwargs) -> T:
        key = _key(build, args, options)
        return cache_of(snapshot.caches).get(key, lambda: build(snapshot, *args, **options))

    return get


def _key(build: object, args: tuple[object, ...], options: dict[str, object]) -> Hashable:
    """The keyword `progress` changes no value, so it is no part of a key."""
    return build, args, frozenset(item for item in options.items() if item[0] != "progress")
