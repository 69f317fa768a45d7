"""A population's co-authorship network, period by period."""

from pydantic import Field

from app.contracts.answers import Answer, Model, Table
from app.contracts.charts import BarChart, Chart, NetworkDrawing
from app.features.lattes.models.populations import ComparisonRequest

REGIONS_SHOWN = 7


class NetworksRequest(ComparisonRequest):
    max_drawn: int = Field(
        600, ge=0, le=3000, description="The most researchers in a period's drawing: its best connected"
    )


class RegionSize(Model):
    region: str = Field(description="One of Brazil's five regions, else a country, else Unknown")
    researchers: int
    papers: int = Field(description="With an author from the region")
    joint_papers: int
    links_within: int
    links_out: int = Field(description="To researchers of other regions")
    mean_degree: float


class PeriodNetwork(Model):
    period: str = Field(examples=["2013-2018"])
    researchers: int = Field(description="The whole roster, or without one those active in the period")
    active: int = Field(description="Those of them with a paper in the period")
    papers: int
    joint_papers: int = Field(description="By two or more of the researchers: the paper's 'collaborations'")
    links: int = Field(description="Pairs who wrote together")
    mean_degree: float
    density: float
    regions: list[RegionSize] = Field(description="The most researchers first")
    drawn: list[int] = Field(description="Its best connected first, as positions in the population's `drawn`")
    drawn_links: list[tuple[int, int]] = Field(description="Positions in the population's `drawn`")


class DrawnResearcher(Model):
    id: str
    name: str
    region: str = Field(description="At the end of the last period")
    x: float = Field(description="From -1 to 1, the same in every period")
    y: float


class PopulationNetworks(Model):
    population: str = Field(examples=["area Biology, PhD holders"])
    periods: list[PeriodNetwork]
    drawn: list[DrawnResearcher]
    linked_researchers: int = Field(description="Those with a link in some period, drawn or not")


class Networks(Answer):
    populations: list[PopulationNetworks]
    notes: list[str]

    def sentences(self) -> list[str]:
        return [
            *(
                f"Among {one.population}, links by period: "
                + ", ".join(f"{network.links:,} in {network.period}" for network in one.periods)
                + "."
                for one in self.populations
            ),
            *self.notes,
        ]

    def tables(self) -> list[Table]:
        networks = [(one.population, network) for one in self.populations for network in one.periods]
        unseen = ["population"] if len(self.populations) == 1 else []
        sizes = [
            name for name in PeriodNetwork.model_fields if name not in ("regions", "drawn", "drawn_links")
        ]
        by_region = _headings(["period", *RegionSize.model_fields])
        regions = [
            (rank, [population, network.period, *dict(region).values()])
            for population, network in networks
            for rank, region in enumerate(network.regions)
        ]
        return [
            Table(
                "networks",
                "The network in each period",
                _headings(sizes),
                [
                    [population, *(getattr(network, name) for name in sizes)]
                    for population, network in networks
                ],
                "A joint paper has two or more of these researchers. A link is a pair who wrote together.",
                unseen,
            ),
            Table(
                "largest-regions",
                "The largest regions",
                by_region,
                [row for rank, row in regions if rank < REGIONS_SHOWN],
                "A paper or a link counts for each region that it has an author in. regions.csv has every region.",
                unseen,
            ),
            Table("regions", "Every region", by_region, [row for _, row in regions], file_only=True),
        ]

    def charts(self) -> list[Chart]:
        charts = []
        for one, suffix in zip(self.populations, ("", "-versus"), strict=False):
            charts.append(_region_chart(one, suffix))
            charts += [_drawing(one, network, suffix) for network in one.periods if network.drawn]
        return charts


def _headings(fields: list[str]) -> list[str]:
    return ["population", *(name.replace("_", " ") for name in fields)]


def _region_chart(population: PopulationNetworks, suffix: str) -> Chart:
    papers = {one.period: {size.region: size.papers for size in one.regions} for one in population.periods}
    regions = {
        region: sum(one.get(region, 0) for one in papers.values())
        for one in papers.values()
        for region in one
    }
    largest = sorted(regions, key=lambda region: -regions[region])[:REGIONS_SHOWN]
    return BarChart(
        name=f"regions{suffix}",
        title=f"Papers by region: {population.population}",
        caption="A paper counts for each region that it has an author in.",
        x_label="Papers",
        categories=largest,
        series={period: [one.get(region, 0) for region in largest] for period, one in papers.items()},
    )


def _drawing(population: PopulationNetworks, network: PeriodNetwork, suffix: str) -> Chart:
    drawn = [population.drawn[place] for place in network.drawn]
    row = {place: row for row, place in enumerate(network.drawn)}
    return NetworkDrawing(
        name=f"network-{network.period}{suffix}",
        title=f"Co-authorships in {network.period}: {population.population}",
        caption=f"The {len(drawn):,} best connected of the period's {network.active:,} active researchers. "
        "Each has the same place in every period.",
        positions=[(one.x, one.y) for one in drawn],
        groups=[one.region for one in drawn],
        names=[one.name for one in drawn],
        links=[(row[a], row[b]) for a, b in network.drawn_links],
    )
