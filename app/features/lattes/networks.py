"""The Lattes study's networks by period: their sizes, their regions and their drawings."""

import numpy as np
import polars as pl

from app.contracts.filters import PeopleFilter
from app.core.arrays import Ints, Mask
from app.core.classification.evolution import best_connected, group_sizes, links_among
from app.core.communities.layout import layout
from app.core.layers.corpus import Period
from app.core.layers.network import Network
from app.directory.places import main_addresses
from app.directory.search import directory_of
from app.features.lattes.models.networks import (
    DrawnResearcher,
    Networks,
    NetworksRequest,
    PeriodNetwork,
    PopulationNetworks,
    RegionSize,
)
from app.features.lattes.populations import list_notes, networks_of, population_names
from app.workspace.periods import periods_of
from app.workspace.snapshot import Snapshot
from app.workspace.workspace import Workspace
from loaders.countries import country_name

NO_REGION = "Unknown"


def networks(workspace: Workspace, request: NetworksRequest) -> Networks:
    snapshot, filters = workspace.snapshot(), request.populations()
    periods = periods_of(snapshot, request.periods)
    populations: list[PopulationNetworks] = []
    for people, name in zip(filters, population_names(filters), strict=True):
        workspace.progress("Measuring and laying out the networks", len(populations), len(filters))
        populations.append(_population(snapshot, request, people, name, periods[-1]))
    limit, corpus = request.max_team_size or snapshot.settings.max_team_size, snapshot.corpus
    notes = list_notes(snapshot, filters)
    if large := sum(
        np.count_nonzero(period.holds(corpus.year) & ~corpus.small_teams(limit)) for period in periods
    ):
        notes.append(
            f"Papers with more than {limit} authors are left out: {large:,} of all loaded in these periods."
        )
    return Networks(
        populations=populations,
        notes=notes,
        provenance=snapshot.provenance(request, ",".join(map(str, periods)), max_team_size=limit),
    )


def _regions(snapshot: Snapshot, period: Period) -> pl.Series:
    addresses = main_addresses(snapshot, period.last, with_cv=True)
    names = {code: country_name(code) for code in addresses["country"].drop_nulls().unique()}
    country = pl.col("country").replace(names | {"BR": "Brazil, state unknown"})
    return addresses.select(pl.coalesce("region", country, pl.lit(NO_REGION))).to_series()


def _population(
    snapshot: Snapshot, request: NetworksRequest, people: PeopleFilter, name: str, last: Period
) -> PopulationNetworks:
    by_period, roster = networks_of(snapshot, request, people, last, with_cv=True)
    linked = [best_connected(network, directory_of(snapshot).visible) for network in by_period]
    drawn = np.unique(np.concatenate([authors[: request.max_drawn] for authors in linked]))
    shown = [np.searchsorted(drawn, authors[: request.max_drawn]) for authors in linked]
    links = [here[links_among(network, drawn[here])] for network, here in zip(by_period, shown, strict=True)]
    links = [np.unique(np.sort(ends, axis=1), axis=0) for ends in links]
    places = layout(len(drawn), np.unique(np.concatenate(links), axis=0)).round(4).tolist()
    researchers = snapshot.authors.select("id", "name", region=_regions(snapshot, last))[drawn]
    return PopulationNetworks(
        population=name,
        periods=[
            _period(snapshot, network, network.active if roster is None else roster, here, drawn_links)
            for network, here, drawn_links in zip(by_period, shown, links, strict=True)
        ],
        drawn=[
            DrawnResearcher(**row, x=x, y=y)
            for row, (x, y) in zip(researchers.iter_rows(named=True), places, strict=True)
        ],
        linked_researchers=len(np.unique(np.concatenate(linked))),
    )


def _period(
    snapshot: Snapshot, network: Network, members: Mask, drawn: Ints, drawn_links: Ints
) -> PeriodNetwork:
    regions = _regions(snapshot, network.period)
    names = regions.unique().sort()
    sizes = group_sizes(network, members, names.search_sorted(regions).to_numpy(), len(names))
    [whole] = group_sizes(network, members, np.zeros(len(members), np.int32), 1)
    largest = sorted(zip(names, sizes, strict=True), key=lambda region: -region[1].researchers)
    return PeriodNetwork(
        period=str(network.period),
        researchers=whole.researchers,
        active=network.node_count,
        papers=whole.papers,
        joint_papers=whole.joint_papers,
        links=whole.links_within,
        mean_degree=whole.mean_degree,
        density=whole.mean_degree / max(whole.researchers - 1, 1),
        regions=[
            RegionSize(region=name, mean_degree=size.mean_degree, **size._asdict())
            for name, size in largest
            if size.researchers
        ],
        drawn=drawn.tolist(),
        drawn_links=drawn_links.tolist(),
    )
