"""The map of a field: its communities, the ties between them, and the people in them."""

from pydantic import Field

from app.contracts.answers import Answer, Model, Person, Table, counted
from app.contracts.charts import Chart, CircleMap
from app.contracts.requests import AuthorQuery, Request, Years

MAX_DRAWN = 10_000
TIES_SHOWN = 10


class MapRequest(Request):
    years: Years | None = Field(None, description="The years to map. Default: all")
    forecast: bool = Field(False, description="Also count the likeliest new pairs between communities")
    people: int = Field(0, ge=0, le=MAX_DRAWN, description="Also place about so many of the most published")
    author: AuthorQuery | None = Field(None, description="Also say which community this person is in")


class Headcount(Model):
    name: str
    people: int


class RisingTopic(Model):
    topic: str
    earlier_papers: int
    recent_papers: int


class Growth(Model):
    """The period's last years against as many years before them."""

    earlier: str = Field(examples=["2012-2016"])
    recent: str = Field(examples=["2017-2021"])
    earlier_papers: int
    recent_papers: int

    @property
    def change(self) -> str:
        return f"{self.recent_papers / self.earlier_papers - 1:+.0%}" if self.earlier_papers else ""


class Community(Model):
    id: int = Field(description="From 1, the largest first. Other years or other data give other communities")
    label: str = Field(description="The terms that most set it apart", examples=["rabies, bats, lyssavirus"])
    size: int = Field(description="People")
    papers: int = Field(description="Of any size, with an author in the community")
    papers_by_year: dict[int, int]
    topics: list[str]
    rising: list[RisingTopic] = Field(description="Terms whose share of its papers rose by more than chance")
    growth: Growth | None = Field(description="None where the period is one year")
    institutions: list[Headcount] = Field(description="The commonest, by each person's last main address")
    countries: list[Headcount]
    x: float
    y: float
    radius: float = Field(description="The circle's area is in proportion to `size`")


class Tie(Model):
    a: int
    b: int
    joint_papers: int = Field(description="Of any size, with an author in each")
    closeness: float = Field(description="In topic, from 0 to 1: the cosine of what sets each apart")
    is_gap: bool = Field(description="Close in topic, with few joint papers or none")
    shared_topics: list[str] = Field(description="Given for gaps")
    likely_pairs: int | None = Field(description="With `forecast`: how many of its pairs join these two")


class Forecast(Model):
    method: str
    pairs: int = Field(description="The likeliest new pairs between communities that were counted")
    notes: list[str]


class PlacedPerson(Person):
    group: int
    papers: int
    years: list[int] = Field(description="In which they published")
    x: float
    y: float


class Whereabouts(Model):
    author: Person
    group: int | None


class FieldMap(Answer):
    groups: list[Community]
    ties: list[Tie]
    authors: int = Field(description="Everyone with a paper in the period, but hidden people")
    growth: Growth | None = Field(description="Of the whole field")
    forecast: Forecast | None
    found: Whereabouts | None = Field(description="With `author`")
    people: list[PlacedPerson]
    links: list[tuple[int, int, int]] = Field(
        description="Two positions in `people`, and the year of their first joint paper in the period. "
        "Papers above the team-size limit draw no line"
    )

    def sentences(self) -> list[str]:
        period, placed = self.provenance.period, sum(group.size for group in self.groups)
        count = f"{len(self.groups)} {'community holds' if len(self.groups) == 1 else 'communities hold'}"
        said = [f"{count} {placed:,} of the {counted(self.authors, 'author')} with a paper in {period}."]
        if placed < self.authors:
            said.append("The others are in groups too small to show, or only on papers of over 100 authors.")
        if self.growth:
            said.append(
                f"The field has {counted(self.growth.recent_papers, 'paper')} in {self.growth.recent}, "
                f"against {self.growth.earlier_papers:,} in {self.growth.earlier}."
            )
        if self.found:
            where = self._name(self.found.group) if self.found.group else None
            said.append(
                f"{self.found.author.name} is in {f'community {where}' if where else 'none of them'}."
            )
        return said + (self.forecast.notes if self.forecast else [])

    def _name(self, group: int) -> str:
        return f"{group}. {self.groups[group - 1].label}"

    def tables(self) -> list[Table]:
        def listed(counts: list[Headcount]) -> str:
            return "; ".join(f"{one.name} ({one.people:,})" for one in counts)

        rows = [
            (
                group.id, group.label, group.size, group.papers, group.growth.change if group.growth else "",
                "; ".join(one.topic for one in group.rising), listed(group.countries[:3]),
                listed(group.institutions), "; ".join(group.topics),
            )
            for group in self.groups
        ]  # fmt: skip
        columns = "id community people papers growth rising countries institutions topics".split()  # noqa: SIM905
        growth = (
            f" Growth is of papers, from {self.growth.earlier} to {self.growth.recent}."
            if self.growth
            else ""
        )
        caption = f"A paper counts for each community that it has an author in.{growth}"
        people = [
            (one.id, one.name, one.group, one.papers, one.institution, one.country) for one in self.people
        ]
        return [
            Table("communities", "Communities", columns, rows, caption, columns[-2:]),
            *self._tie_tables(),
            Table(
                "people",
                "People",
                ("id", "name", "community", "papers", "institution", "country"),
                people,
                file_only=True,
            ),
        ]

    def _tie_tables(self) -> list[Table]:
        def ends(tie: Tie) -> tuple[str, str, int]:
            return self._name(tie.a), self._name(tie.b), tie.joint_papers

        columns = ("community", "and community", "joint papers")
        gaps = sorted((tie for tie in self.ties if tie.is_gap), key=lambda tie: -tie.closeness)
        tables = [
            Table(
                "gaps",
                "Close in topic, but barely working together",
                (*columns, "both write on"),
                [(*ends(tie), "; ".join(tie.shared_topics)) for tie in gaps],
                "List their likeliest pairs with bridges, grouped by community.",
            )
        ]
        if self.forecast:
            likely = sorted(self.ties, key=lambda tie: -(tie.likely_pairs or 0))[:TIES_SHOWN]
            tables.append(
                Table(
                    "forecast",
                    "Forecast ties",
                    (*columns, "likely pairs"),
                    [(*ends(tie), tie.likely_pairs) for tie in likely if tie.likely_pairs],
                    f"Of the {counted(self.forecast.pairs, 'likeliest new pair')} found between communities.",
                )
            )
        every = [(*ends(tie), tie.closeness, tie.likely_pairs) for tie in self.ties]
        return [
            *tables,
            Table("ties", "Ties", (*columns, "closeness", "likely pairs"), every, file_only=True),
        ]

    def charts(self) -> list[Chart]:
        strongest = sorted(self.ties, key=lambda tie: -tie.joint_papers)[: 2 * len(self.groups)]
        chart = CircleMap(
            name="map",
            title=f"Research communities, {self.provenance.period}",
            caption="A circle's area shows its people. Lines join the communities with the most joint papers.",
            circles=[(group.x, group.y, group.radius) for group in self.groups],
            labels=[self._name(group.id) for group in self.groups],
            links=[(tie.a - 1, tie.b - 1, tie.joint_papers) for tie in strongest if tie.joint_papers],
        )
        return [chart] if self.groups else []
