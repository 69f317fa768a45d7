"""One data version, immutable: its tables, its arrays, and what has been computed from them."""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import cached_property
from typing import Any

import polars as pl

from app.contracts.answers import PaperSummary, Provenance
from app.contracts.errors import RequestError
from app.contracts.requests import Download, Request, year_range
from app.contracts.totals import Totals
from app.core.arrays import Arrays, Ints
from app.core.layers.corpus import UNKNOWN, Corpus, Links, Period
from app.core.layers.network import Network
from app.workspace.caches import Caches
from app.workspace.disk_cache import cached_arrays, cached_table
from app.workspace.extraction import EVERY_YEAR, Extent, LayerExtractor
from app.workspace.folders import lasting_folder, snapshot_folder
from app.workspace.numbering import affiliations, codes, matrix, wholes
from app.workspace.settings import Settings
from app.workspace.years import latest_year, possible_years
from cypher.schema import Graph
from cypher.stores.base import GraphState, Store

FILES_PER_PERIOD = 8


class Snapshot:
    """`tables` follows the graph schema. Nodes are sorted by id, and relationships hold their row numbers."""

    def __init__(self, tables: Graph, state: GraphState, settings: Settings, store: Store) -> None:
        self.tables = tables
        self.folder = snapshot_folder(settings, state)
        # For what is found by its content, and so outlives a version. An erasure clears it.
        self.lasting_folder = lasting_folder(settings, state)
        self.state = state
        self.settings = settings
        self.data_version = state.data_version
        self.totals = Totals.model_validate_json(state.totals)
        self.authors, self.papers = tables["Author"], tables["Paper"]
        self.keywords, self.institutions = tables["Keyword"], tables["Institution"]
        self.caches = Caches(settings.max_cached_periods)
        self.extractor = LayerExtractor(store, state, tables, self.folder, settings.max_cached_periods)

    @cached_property
    def corpus(self) -> Corpus:
        tables = self.tables
        authored, papers = tables["AUTHORED"], len(self.papers)
        return Corpus(
            year=self.papers["year"].fill_null(UNKNOWN).cast(pl.Int32).to_numpy(),
            team_size=self.papers["author_count"].fill_null(0).cast(pl.Int32).to_numpy(),
            venue=codes(self.papers["venue"].str.to_lowercase()),
            byline_cut=self.papers["byline_cut"].to_numpy(),
            bylines=matrix(
                authored, (len(self.authors), papers), authored["position"].fill_null(1)
            ).T.tocsr(),
            citations=matrix(tables["CITES"], (papers, papers)),
            keywords=matrix(tables["HAS_KEYWORD"], (papers, len(self.keywords))),
            affiliations=affiliations(tables["AFFILIATED_WITH"], self.institutions),
        )

    @cached_property
    def wholes(self) -> Ints:
        return wholes(self.institutions)

    def network(
        self, period: Period, max_team_size: int | None = None, venues: Collection[int] | None = None
    ) -> Network:
        """A period's network, whose layers come from the store. The limit defaults to the setting."""
        limit = max_team_size or self.settings.max_team_size
        return Network(self.corpus, period, limit, venues, self.lasting_arrays, self._links)

    def _links(self, period: Period, limit: int) -> Links:
        """A period that reaches an end of the papers is taken open there, so that all years hold any window."""
        loaded = self.period()
        first = EVERY_YEAR.first if period.first <= loaded.first else period.first
        last = EVERY_YEAR.last if period.last >= loaded.last else period.last
        # The store may have gone on to a later version, while an answer must keep to one.
        return self.extractor.links(Extent(first, last, limit)) or self.corpus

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

    def lasting_arrays(self, name: str, compute: Callable[[], Arrays]) -> Arrays:
        """As `cached_arrays`, for a name that is a hash of all that the arrays depend on."""
        return cached_arrays(
            self.lasting_folder / f"{name}.npz", compute, FILES_PER_PERIOD * self.settings.max_cached_periods
        )
