"""Chooses where blocks of work run: on this machine's threads or processes, or on a Dask cluster."""

import multiprocessing
import os
import pickle
import secrets
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from threading import Thread
from typing import Any

from app.contracts.errors import RequestError
from app.core.mapping import MAX_THREADS, BlockMap, Item, Result, Shared, thread_map
from app.workspace.settings import Settings

CONNECT_SECONDS = 5
WORKER_WAIT_SECONDS = 30
BLOCKS_PER_PROCESS = 16  # at the least, since starting one takes as long as several


@contextmanager
def block_map(settings: Settings, *, processes: bool = False) -> Iterator[BlockMap]:
    """`processes` is for work that holds the interpreter lock, and so gains nothing from threads."""
    if settings.dask_scheduler is None:
        yield process_map if processes else thread_map
        return
    with _connect(settings.dask_scheduler) as client:

        def cluster_map(
            function: Callable[[Shared, Item], Result], shared: Shared, blocks: Sequence[Item], /
        ) -> Iterator[Result]:
            # Wrapped, so that Dask takes them whole instead of looking inside for tasks.
            [everywhere] = client.scatter([_Parcel(shared)], broadcast=True, hash=False)
            key = f"collabcast-{secrets.token_hex(6)}"
            futures = [
                client.submit(_run, function, everywhere, _Parcel(block), key=f"{key}-{number}")
                for number, block in enumerate(blocks)
            ]
            # In order, as threads give them, so that sums round the same way; each is let go once read.
            futures.reverse()
            while futures:
                yield futures.pop().result()

        yield cluster_map


def process_map(
    function: Callable[[Shared, Item], Result], shared: Shared, blocks: Sequence[Item], /
) -> Iterator[Result]:
    """In order. Each process gets `shared` once."""
    count = min(os.cpu_count() or 1, MAX_THREADS, len(blocks) // BLOCKS_PER_PROCESS)
    if count < 2:
        yield from (function(shared, block) for block in blocks)
        return
    # Pickled here, so that the processes import its modules side by side and not as each is started.
    work = pickle.dumps((function, shared))
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _take_work, (work,))
    try:
        yield from pool.map(_do_block, blocks)
    finally:
        pool.shutdown(cancel_futures=True)


_work: list[Any] = []  # in a pool's process: the function, and what its blocks share


def _take_work(work: bytes) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then stops the pool
    Thread(target=end_with_parent, daemon=True).start()
    _work[:] = pickle.loads(work)


def _do_block(block: Any) -> Any:
    function, shared = _work
    return function(shared, block)


def end_with_parent() -> None:
    """Waits in a thread of a child process, so that killing the parent leaves no orphan."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


class _Parcel:
    def __init__(self, content: Any) -> None:
        self.content = content


def _run(function: Callable[[Any, Any], Result], shared: _Parcel, block: _Parcel) -> Result:
    return function(shared.content, block.content)


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError as error:
        raise RequestError("COLLABCAST_DASK_SCHEDULER needs Dask: install the `cluster` extra.") from error
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        client.wait_for_workers(1, timeout=WORKER_WAIT_SECONDS)
    except (OSError, ValueError) as error:
        raise RequestError(
            f"No Dask scheduler with a worker answers at {address}. Start them, or unset COLLABCAST_DASK_SCHEDULER."
        ) from error
    return client
