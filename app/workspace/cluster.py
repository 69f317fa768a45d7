"""Chooses where blocks of work run: on this machine's threads, or on a Dask cluster."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from app.contracts.errors import RequestError
from app.core.mapping import BlockMap, Item, Result, Shared, thread_map
from app.workspace.settings import Settings

CONNECT_SECONDS = 5
WORKER_WAIT_SECONDS = 30


@contextmanager
def block_map(settings: Settings) -> Iterator[BlockMap]:
    if settings.dask_scheduler is None:
        yield thread_map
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
