"""A period's links, from the store's layer queries to SciPy matrices, cached for one data version."""

from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import NamedTuple

import numpy as np
import polars as pl
from cachetools import LRUCache

from app.core.arrays import Arrays
from app.core.layers.corpus import Affiliations, Links, Period
from app.workspace.disk_cache import cached_arrays
from app.workspace.numbering import affiliations, matrix, numbered_links
from cypher.queries import ENDS, LAYERS, layer_query
from cypher.schema import Graph
from cypher.stores.base import GraphState, Store

EVERY_YEAR = Period(-(10**9), 10**9)
STAY_FIELDS = ("author", "year", "institution", "city", "country")


class Extent(NamedTuple):
    """The parameters of the layer queries."""

    first_year: int
    last_year: int
    max_team_size: int

    def covers(self, other: "Extent") -> bool:
        within = self.first_year <= other.first_year and other.last_year <= self.last_year
        return within and other.max_team_size <= self.max_team_size


class _VersionGoneError(Exception):
    pass


class LayerExtractor:
    def __init__(self, store: Store, state: GraphState, tables: Graph, folder: Path, periods: int) -> None:
        self._store = store
        self._state = state
        self._tables = tables
        self._folder = folder / "layers"
        self._periods = periods
        self._extracted: LRUCache[Extent, Links] = LRUCache(periods)
        self._lock = Lock()

    def links(self, wanted: Extent) -> Links | None:
        """Those of an extracted period that covers the wanted one, or else a new extraction.

        None if the store no longer holds this version.
        """
        with self._lock, suppress(_VersionGoneError):
            on_disk = (Extent(*map(int, file.stem.split("_"))) for file in self._folder.glob("[!.]*.npz"))
            extent = next((one for one in [*self._extracted, *on_disk] if one.covers(wanted)), wanted)
            if extent not in self._extracted:
                path = self._folder / f"{'_'.join(map(str, extent))}.npz"
                arrays = cached_arrays(path, lambda: self._query(extent), self._periods)
                self._extracted[extent] = self._links(arrays)
            return self._extracted[extent]
        return None

    def _query(self, extent: Extent) -> Arrays:
        self._check_version()
        arrays: Arrays = {}
        for layer, (source, target) in LAYERS.items():
            rows = self._store.frame(layer_query(layer), **extent._asdict())
            rows = numbered_links(rows, self._tables[source], self._tables[target])
            if layer == "affiliation":
                stays = affiliations(rows, self._tables[target])
                arrays[layer] = np.array([getattr(stays, field) for field in STAY_FIELDS], np.int32)
            else:
                arrays[layer] = np.array([rows[end].to_numpy() for end in ENDS], np.int32)
        self._check_version()
        return arrays

    def _check_version(self) -> None:
        if self._store.state() != self._state:
            raise _VersionGoneError

    def _links(self, arrays: Arrays) -> Links:
        bylines, citations, keywords = (
            matrix(
                pl.DataFrame(dict(zip(ENDS, arrays[layer], strict=True))),
                (len(self._tables["Paper"]), len(self._tables[LAYERS[layer][1]])),
            )
            for layer in ("authorship", "citation", "keyword")
        )
        return Links(bylines, citations, keywords, Affiliations(*arrays["affiliation"]))
