"""Whether a programme's grantees made more new ties than was to be expected."""

from pydantic import Field

from app.contracts.answers import Answer, Model, PaperSummary, Person, Table, counted
from app.contracts.charts import BarChart, Chart, Line, LineChart
from app.contracts.filters import LIST_HELP, PeopleList
from app.contracts.lists import COLUMNS_HELP
from app.contracts.requests import Request, Years

SELECTION = (
    "This is a comparison, not an experiment. People who win grants may differ from their matches in ways "
    "that papers do not show, so selection can still explain a difference."
)
ALIKE = 1.15  # the most that the years before may differ by, to be called alike
PAIRS_SHOWN = 25


class ImpactRequest(Request):
    cohort: PeopleList = Field(description=f"The grantees: {LIST_HELP}")
    columns: str = Field("", max_length=2000, description=COLUMNS_HELP)
    train: Years = Field(description="The years before the programme")
    test: Years = Field(description="The later years in which it could have made ties")


class TieCount(Model):
    observed: int = Field(description="Pairs whose first joint paper is in the test years")
    expected: float
    ratio: float | None = Field(
        description="Observed over expected; None where less than one tie is expected"
    )
    low: float | None = Field(description="Of the ratio's 95% interval")
    high: float | None


class KindOfTie(TieCount):
    kind: str = Field(examples=["among"])
    title: str = Field(examples=["Among the cohort"])


class YearOfTies(Model):
    """New co-authors a person, newcomers to the field included."""

    year: int
    cohort: float
    matched: float


class NewPair(Model):
    a: Person = Field(description="Of the cohort")
    b: Person
    both_in_cohort: bool
    distance: str = Field(description="At the start", examples=["Across countries"])
    papers: list[PaperSummary] = Field(description="Their joint papers of the test years, the first first")


class LeftOut(Model):
    entry: str
    reason: str


class Impact(TieCount, Answer):
    """The figures are of ties with people who had published in the training years."""

    train: str
    test: str
    people: int = Field(description="Of the cohort, who are counted")
    members: list[Person]
    left_out: list[LeftOut]
    expected_by_forecast: float
    expected_by_matching: float
    matched_cohorts: int
    max_team_size: int = Field(description="A paper with more authors makes no tie in the comparison")
    other_ties: int = Field(description="Not compared: with newcomers, or through larger papers alone")
    kinds: list[KindOfTie]
    years: list[YearOfTies]
    before: float | None = Field(
        description="The cohort's new co-authors over the matched cohorts', before the start"
    )
    pairs: list[NewPair]
    notes: list[str]

    def sentences(self) -> list[str]:
        matched = (
            "a matched cohort" if self.matched_cohorts == 1 else f"{self.matched_cohorts} matched cohorts"
        )
        return [
            f"In {self.test}, the {self.people:,} people counted made {counted(self.observed, 'new tie')}, where "
            f"{self.expected:,.0f} were to be expected. {_verdict(self)}",
            *(
                f"Among themselves they made {kind.observed:,}, against {kind.expected:,.1f}. {_verdict(kind)}"
                for kind in self.kinds
                if kind.kind == "among"
            ),
            f"A new tie is a pair's first joint paper in the loaded data, with at most {self.max_team_size} authors, "
            f"where both had published in {self.train}. The cohort made {counted(self.other_ties, 'further tie')}, "
            "with people who had not, or only through larger papers, which are not compared.",
            f"The expectation is the mean of the forecast at the start ({self.expected_by_forecast:,.0f}) and of "
            f"{matched} ({self.expected_by_matching:,.0f}): people not on the list who were about as active, and where "
            "possible of the same research community and country.",
            *self._check(),
            SELECTION,
            *(
                [f"Entries of the list that are not counted: {len(self.left_out):,}."]
                if self.left_out
                else []
            ),
            *self.notes,
        ]

    def _check(self) -> list[str]:
        if self.before is None:
            return ["The years before the start hold too few new co-authors to check the match."]
        last = int(self.train[-4:])
        found = f"In {self.years[0].year}-{last}, the cohort gained {self.before:.2f} times its matches' new co-authors"
        if 1 / ALIKE <= self.before <= ALIKE:
            return [f"{found}, so the two were alike before the start, as the matching intends."]
        return [f"{found}. The two differed before the start, so read the result with care."]

    def tables(self) -> list[Table]:
        def rounded(count: TieCount) -> list[float | None]:
            ends = (
                None if value is None else round(value, 2) for value in (count.ratio, count.low, count.high)
            )
            return [count.observed, round(count.expected, 1), *ends]

        pair_columns = (
            "of the cohort", "new partner", "partner in the cohort", "distance", "year", "first joint paper",
            "joint papers", "dois", "id", "partner's id",
        )  # fmt: skip
        pairs = [
            (
                one.a.name, one.b.name, one.both_in_cohort, one.distance, one.papers[0].year, one.papers[0].title,
                len(one.papers), "; ".join(paper.doi for paper in one.papers if paper.doi), one.a.id, one.b.id,
            )
            for one in self.pairs
        ]  # fmt: skip
        return [
            Table(
                "ties",
                "New ties, against those expected",
                ("ties", "observed", "expected", "ratio", "low", "high"),
                [("All", *rounded(self)), *((kind.title, *rounded(kind)) for kind in self.kinds)],
                "Low and high bound the ratio with 95% confidence, allowing for papers that make many ties at "
                "once. Institutions and countries are those at the start.",
            ),
            Table(
                "left-out",
                "Listed, but not counted",
                ("entry", "reason"),
                [(one.entry, one.reason) for one in self.left_out],
            ),
            Table(
                "first-pairs",
                "New pairs",
                pair_columns[:6],
                [row[:6] for row in pairs[:PAIRS_SHOWN]],
                f"{min(len(pairs), PAIRS_SHOWN):,} of {len(pairs):,}, those within the cohort first. "
                "The workbook has all.",
            ),
            Table("pairs", "Every new pair", pair_columns, pairs, file_only=True),
            Table(
                "years",
                "New co-authors a person",
                ("year", "cohort", "matched cohorts"),
                [(one.year, one.cohort, one.matched) for one in self.years],
                file_only=True,
            ),
            Table(
                "cohort",
                "Who was counted",
                ("id", "name", "institution", "country"),
                [(one.id, one.name, one.institution, one.country) for one in self.members],
                file_only=True,
            ),
        ]

    def charts(self) -> list[Chart]:
        rows = {"All": self, **{kind.title: kind for kind in self.kinds if kind.ratio is not None}}
        years = [one.year for one in self.years]
        return [
            BarChart(
                name="ratios",
                title=f"New ties in {self.test}, over those expected",
                caption="A line that crosses 1 is a result that chance could give.",
                x_label="Observed over expected, with its 95% interval",
                categories=list(rows),
                series={"Ratio": [one.ratio or 0 for one in rows.values()]},
                intervals={"Ratio": [(one.low or 0, one.high or 0) for one in rows.values()]},
                marked_x=1,
            ),
            LineChart(
                name="years",
                title="New co-authors a person, before and after",
                caption="Newcomers to the field count here. The dashed line is the start of the years assessed.",
                y_label="New co-authors a person",
                lines=[
                    Line("Cohort", years, [one.cohort for one in self.years]),
                    Line("Matched cohorts", years, [one.matched for one in self.years]),
                ],
                markers=True,
                marked_x=int(self.test[:4]) - 0.5,
            ),
        ]


def _verdict(count: TieCount) -> str:
    if count.ratio is None or count.low is None or count.high is None:
        return "That is too few to compare."
    figure = f"That is {count.ratio:.2f} times as many (95% interval {count.low:.2f} to {count.high:.2f})"
    if count.low <= 1 <= count.high:
        return f"{figure}, which chance could explain."
    return f"{figure}: {'more' if count.low > 1 else 'fewer'} than chance is likely to explain."
