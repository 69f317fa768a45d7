"""What every benchmark shares: inputs, clocks and the table of results."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any

import msgspec

from app.workspace.snapshot import Snapshot
from benchmarks.clocks import Cost, duration, process_cost
from loaders.synthetic.corpus import synthetic_records
from tests.neo4j_server import Neo4jServer
from tests.product import COMMAND, Product

# Each real corpus's path under COLLABCAST_TEST_DATA, its history and its future.
CORPORA = {
    "ieee-vis": ("corpora/ieee-vis.jsonl.gz", "1990-2010", "2011-2015"),
    "acl-aan": ("corpora/acl-aan.jsonl.gz", "1995-2008", "2009-2011"),
    "wos-veterinary": ("corpora/wos-veterinary", "2008-2018", "2019-2022"),
    "wos-archaeology": ("corpora/wos-archaeology", "2000-2016", "2017-2021"),
}


class MissingInputError(Exception):
    """The rest of a benchmark cannot run."""


@dataclass
class Bench:
    """Given to each module's `run`. Results are printed as Markdown as they come."""

    folder: Path
    sizes: Sequence[int]
    corpora: Sequence[str]
    stores: Sequence[str]
    skipped: Sequence[str]
    _columns: Sequence[str] = ()

    def corpus_path(self, name: str) -> Path:
        if not (folder := os.environ.get("COLLABCAST_TEST_DATA")):
            raise MissingInputError("set COLLABCAST_TEST_DATA to the folder of real corpora")
        return Path(folder) / CORPORA[name][0]

    def input_path(self, corpus: str | int) -> Path:
        """A real corpus by name, or a synthetic one of that many authors as native records."""
        if isinstance(corpus, str):
            return self.corpus_path(corpus)
        path = self.folder / f"synthetic-{corpus}.jsonl"
        if not path.exists():
            with path.open("wb") as file:
                for record in synthetic_records(corpus):
                    fields = msgspec.to_builtins(record)
                    del fields["type"], fields["source"]
                    file.write(msgspec.json.encode(fields) + b"\n")
        return path

    def product(self, corpus: str | int) -> Product:
        """The embedded store with that corpus loaded, shared by all benchmarks: never change its data."""
        product = Product(self.folder / f"loaded-{corpus}")
        if not product.home.exists():
            self.command(product, "load", self.input_path(corpus))
        return product

    def snapshot(self, corpus: str | int) -> Snapshot:
        with self.product(corpus).workspace() as workspace:
            return workspace.snapshot()

    @contextmanager
    def empty_product(self, store: str = "embedded") -> Iterator[Product]:
        with TemporaryDirectory(dir=self.folder) as folder:
            if store == "neo4j":
                self.neo4j.empty()
            yield Product(folder, **(self.neo4j.settings if store == "neo4j" else {}))

    @cached_property
    def neo4j(self) -> Neo4jServer:
        server = Neo4jServer(mkdtemp(dir=self.folder), heap="4g", page_cache="2g")
        server.start()
        return server

    def close(self) -> None:
        if "neo4j" in self.__dict__:
            self.neo4j.__exit__()

    def command(self, product: Product, *arguments: object) -> Cost:
        """A whole `collabcast` command as a new process."""
        return process_cost([COMMAND, *map(str, arguments)], product.process_environment)

    def row(self, **cells: Any) -> None:
        """Print a row, under a new header if its columns differ from the last row's."""
        if list(cells) != self._columns:
            self._columns = list(cells)
            print(f"\n| {' | '.join(name.replace('_', ' ') for name in cells)} |\n{'|---' * len(cells)}|")
        print(f"| {' | '.join(map(str, cells.values()))} |", flush=True)

    def heading(self, text: str) -> None:
        self._columns = ()
        print(f"\n## {text}", flush=True)

    def versus(self, what: str, ours: float, peer: str, theirs: float, target: str = "") -> None:
        """Two times in seconds, and how many times faster ours is."""
        ratio = theirs / ours
        self.row(
            measure=what,
            Collabcast=duration(ours),
            peer=peer,
            its_time=duration(theirs),
            ratio=f"{ratio:,.0f}×" if ratio >= 100 else f"{ratio:.3g}×",
            target=target,
        )

    def figure(self, what: str, value: str, target: str = "") -> None:
        self.row(measure=what, value=value, target=target)
