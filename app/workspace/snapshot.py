"""One data version, immutable: its tables, its arrays, and what has been computed from them."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from app.contracts.answers import PaperSummary, Provenance
from app.contracts.errors import RequestError
from app.contracts.requests import Download, Request, year_range
from app.contracts.totals import Totals
from app.core.arrays import Arrays, Ints
from app.core.layers.corpus import UNKNOWN, Affiliations, Corpus, Period
from app.workspace.caches import Caches
from app.workspace.disk_cache import cached_arrays, cached_table, mapped_table
from app.workspace.settings import Settings
from app.workspace.years import latest_year, possible_years
from cypher.schema import TABLES, Graph
from cypher.stores.base import GraphState

# Written last, so a folder that has it is whole.
LAST_TABLE = "Author"
FILES_PER_PERIOD = 8


class Snapshot:
    """`tables` follows the graph schema. Nodes are sorted by id, and relationships hold their row numbers."""

    def __init__(self, tables: Graph, folder: Path, state: GraphState, settings: Settings) -> None:
        self.tables = tables
        self.folder = folder
        self.state = state
        self.settings = settings
        self.data_version = state.data_version
        self.totals = Totals.model_validate_json(state.totals)
        self.authors, self.papers = tables["Author"], tables["Paper"]
        self.keywords, self.institutions = tables["Keyword"], tables["Institution"]
        self.caches = Caches(settings.max_cached_periods)

    @classmethod
    def open(cls, folder: Path, state: GraphState, settings: Settings) -> Snapshot | None:
        """Map a kept snapshot into memory, or None if there is none."""
        try:
            names = [LAST_TABLE, *(name for name in TABLES if name != LAST_TABLE)]
            return cls(
                {name: mapped_table(folder / f"{name}.arrow") for name in names}, folder, state, settings
            )
        except FileNotFoundError:
            return None

    @cached_property
    def corpus(self) -> Corpus:
        stays = self.tables["AFFILIATED_WITH"].drop_nulls("year")
        city = pl.concat_str(
            pl.col("country").fill_null(""), pl.col("city").str.to_lowercase(), separator="/"
        )
        named = self.institutions["name"].is_not_null().gather(stays["target"]).to_numpy()
        papers = len(self.papers)
        authored = self.tables["AUTHORED"]
        return Corpus(
            year=self.papers["year"].fill_null(UNKNOWN).cast(pl.Int32).to_numpy(),
            team_size=self.papers["author_count"].fill_null(0).cast(pl.Int32).to_numpy(),
            venue=_codes(self.papers["venue"].str.to_lowercase()),
            bylines=_matrix(
                authored, (len(self.authors), papers), authored["position"].fill_null(1)
            ).T.tocsr(),
            citations=_matrix(self.tables["CITES"], (papers, papers)),
            keywords=_matrix(self.tables["HAS_KEYWORD"], (papers, len(self.keywords))),
            affiliations=Affiliations(
                author=stays["source"].to_numpy(),
                year=stays["year"].cast(pl.Int32).to_numpy(),
                institution=np.where(named, stays["target"].to_numpy(), UNKNOWN),
                city=_codes(stays.select(city).to_series()),
                country=_codes(stays["country"]),
            ),
        )

    def period(self, years: str | None = None) -> Period:
        """The years asked for, or all loaded years. A period without papers is refused."""
        first, last = self.totals.first_year, self.totals.last_year
        if first is None or last is None:
            raise RequestError(
                "No loaded paper has a year, so there is no network. Load papers that have one."
            )
        last = max(possible_years(self.totals.papers_by_year))
        period = Period(*year_range(years)) if years else Period(first, last)
        if not any(period.first <= year <= period.last for year in self.totals.papers_by_year):
            raise RequestError(f"No paper is from {period}. Choose years within {first}-{last}.")
        return period

    @cached_property
    def latest_year(self) -> int | None:
        """The data's "now", from which recency is counted. None where no paper has a year."""
        return latest_year(self.totals.papers_by_year)

    def now_in(self, period: Period) -> int:
        """The year from which recency is counted within a period."""
        years = self.totals.papers_by_year
        latest = self.latest_year or period.last
        if latest < period.first:
            latest = max(years)
        return min(period.last, latest)

    @cached_property
    def _summarised(self) -> pl.DataFrame:
        return self.papers.select(list(PaperSummary.model_fields))

    def paper_summaries(self, papers: Ints) -> list[PaperSummary]:
        table = self._summarised
        fields = table.columns
        return [PaperSummary(**dict(zip(fields, table.row(paper), strict=True))) for paper in papers.tolist()]

    def provenance(
        self, request: Request, period: Period | str | None = None, method: str | None = None, **derived: Any
    ) -> Provenance:
        """`derived` adds what shaped the answer without being in the request, such as default weights."""
        given = request.model_dump(mode="json", exclude=set(Download.model_fields), exclude_none=True)
        parameters = {name: value for name, value in given.items() if value != []} | derived
        return Provenance(
            data_version=self.data_version,
            period=str(period) if period else None,
            method=method,
            parameters=parameters,
        )

    def cached_table(self, name: str, compute: Callable[[], pl.DataFrame]) -> pl.DataFrame:
        """As `cached_arrays`, for a table that is mapped into memory and stays as long as its version."""
        return cached_table(self.folder / f"{name}.arrow", compute)

    def cached_arrays(self, name: str, compute: Callable[[], Arrays]) -> Arrays:
        """Compute arrays once for this data version, whichever process asks first, and keep them on disk."""
        return cached_arrays(
            self.folder / f"{name}.npz", compute, FILES_PER_PERIOD * self.settings.max_cached_periods
        )


def _codes(texts: pl.Series) -> Ints:
    known = texts.drop_nulls().unique().sort()
    return texts.cast(pl.Enum(known)).to_physical().cast(pl.Int32).fill_null(UNKNOWN).to_numpy()


def _matrix(links: pl.DataFrame, shape: tuple[int, int], values: pl.Series | None = None) -> csr_array:
    """The links are sorted by source, so they are a CSR matrix already."""
    starts = np.searchsorted(links["source"].to_numpy(), np.arange(shape[0] + 1, dtype=np.int32)).astype(
        np.int32
    )
    data = np.ones(len(links), np.int32) if values is None else values.cast(pl.Int32).to_numpy(writable=True)
    return csr_array((data, links["target"].to_numpy(writable=True), starts), shape=shape)
