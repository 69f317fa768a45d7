"""Running one function over many blocks that share their read-only inputs."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Protocol, TypeVar

Shared = TypeVar("Shared")
Item = TypeVar("Item")
Result = TypeVar("Result")

MAX_THREADS = 8  # each holds a block in memory


class BlockMap(Protocol):
    """Gives `function(shared, block)` once for each block, in any order. All three can be pickled."""

    def __call__(
        self, function: Callable[[Shared, Item], Result], shared: Shared, blocks: Sequence[Item], /
    ) -> Iterable[Result]: ...


def thread_map(
    function: Callable[[Shared, Item], Result], shared: Shared, blocks: Sequence[Item], /
) -> Iterator[Result]:
    """In order, and only a little ahead of the reader, so that few results wait in memory."""
    threads = min(os.cpu_count() or 1, MAX_THREADS)
    running: deque[Future[Result]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for block in blocks:
            running.append(pool.submit(function, shared, block))
            if len(running) > threads:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
