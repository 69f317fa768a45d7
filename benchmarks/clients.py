"""Light HTTP clients, so that the service is what gets measured."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from http.client import HTTPConnection
from urllib.parse import quote

import numpy as np

from app.directory.search import directory_of
from app.workspace.snapshot import Snapshot
from benchmarks.clocks import duration


@dataclass(frozen=True)
class Reply:
    path: str
    status: int
    body: bytes
    seconds: float


def ask(port: int, paths: Iterable[str]) -> list[Reply]:
    """GET each path in turn over one loopback connection."""
    connection, replies = HTTPConnection("127.0.0.1", port), []
    for path in paths:
        started = time.perf_counter()
        connection.request("GET", path)
        response = connection.getresponse()
        replies.append(Reply(path, response.status, response.read(), time.perf_counter() - started))
    connection.close()
    return replies


def percentile(replies: Sequence[Reply], rank: int) -> str:
    return duration(float(np.percentile([reply.seconds for reply in replies], rank)))


def some_authors(snapshot: Snapshot, count: int) -> list[str]:
    """Ids drawn with a fixed seed from those with two papers or more."""
    people = directory_of(snapshot).table
    ids = people.filter(people["papers"] >= 2)["id"]
    return ids.sample(count, with_replacement=count > len(ids), shuffle=True, seed=0).to_list()


def suggestions_path(author: str, query: str = "") -> str:
    return f"/api/v1/authors/{quote(author, safe='')}/suggestions?{query}"
