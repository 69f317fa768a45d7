"""How often each method's suggestions would have come true."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from app.contracts.answers import Answer, Interval, Model, Table, counted
from app.contracts.charts import BarChart, Chart, Line, LineChart
from app.contracts.filters import PeopleFilter
from app.contracts.methods import ETA_HELP, EtaText, MethodName
from app.contracts.requests import Request, Years, split_at_commas
from app.features.suggestions.models import Scope

ANYONE = "anyone"
BASELINES = ("popularity", "random")
DEFAULT_METHODS = ("ranker", "maa", "aa_c")
FEWEST_HITS = 50  # under which the ratio of stated chances to hits is mostly chance
FEWEST_DRAWN = 50  # the share that happened of fewer suggestions is mostly chance


class BacktestChoice(Request):
    train: Years = Field(description="The years that suggestions are made from")
    test: Years = Field(description="The later years that show which came true")
    top: int = Field(10, ge=1, le=200, description="Suggestions for each asker")
    methods: Annotated[list[Literal[MethodName, "popularity"]], BeforeValidator(split_at_commas)] = Field(
        [],
        max_length=100,
        description=f"Methods to set beside popularity and random. Default: {', '.join(DEFAULT_METHODS)}",
    )
    eta: EtaText | None = Field(None, description=ETA_HELP)
    max_askers: int = Field(
        5000, ge=1, le=100_000, description="Where there are more askers, take a fixed sample of this many"
    )


class BacktestRequest(PeopleFilter, Scope, BacktestChoice):
    """The filters narrow down who may be suggested, by every method alike, and which new links count."""


class Part(Model):
    """The suggestions to one kind of asker, or of one kind of pair."""

    suggestions: int
    new_links: int
    hits: int
    hit_rate: float | None = Field(description="Hits over suggestions")
    recall: float | None = Field(description="Hits over new links")


class Concentration(Model):
    people: int = Field(description="Who were suggested at all")
    top_share: float = Field(description="Of all suggestions, to the most suggested 1% of candidates")
    gini: float = Field(description="0 if all candidates are suggested equally often, near 1 if few ever are")


class BacktestResult(Model):
    title: str = Field(examples=["Learned ranker"])
    suggestions: int = Field(description="A method may leave a list short")
    hits: int
    precision: float = Field(description="Hits over askers times the length of a list")
    recall: float = Field(description="Hits over new links")
    mrr: float = Field(description="Mean reciprocal rank, over the askers who have a new link")
    ndcg: float = Field(description="Over the askers who have a new link")
    hits_interval: Interval = Field(description="95%, from resampling the askers, as are the others")
    precision_interval: Interval
    recall_interval: Interval
    mrr_interval: Interval
    ndcg_interval: Interval
    ratio_to_maa: float | None = Field(description="Of hits, where MAA is tested and has some")
    ratio_to_maa_interval: Interval | None
    by_career_stage: dict[str, Part] = Field(description="By the years since the asker's first loaded paper")
    by_institution: dict[str, Part] = Field(description="Whether the two shared one in the training years")
    concentration: Concentration


class ChanceBin(Model):
    suggestions: int
    stated: float = Field(description="Their mean chance")
    happened: float
    happened_interval: Interval


class RankerCheck(Model):
    candidate_recall: float = Field(description="The share of new links that were in the asker's shortlist")
    horizon: int = Field(description="The years that the ranker's chances are for")
    reliability: list[ChanceBin] = Field(description="Empty unless the test years cover the horizon")
    expected_hits: float | None = Field(
        description="The sum of the stated chances; null as `reliability` is empty"
    )
    hits: int | None = Field(description="Those that happened within the horizon")


class Backtest(Answer):
    train: str
    test: str
    top: int
    scope: str = Field(description="Who could be suggested", examples=["people at other institutions"])
    askers: int
    candidates: int
    new_links: int = Field(description="From an asker to a candidate; a link between two askers counts twice")
    years_ahead: int = Field(description="From the end of the training years to the last test year loaded")
    methods: dict[str, BacktestResult]
    ranker: RankerCheck | None
    notes: list[str] = []

    def sentences(self) -> list[str]:
        sentences = [
            f"{counted(self.askers, 'author')} each asked for {counted(self.top, 'suggestion')} on the last day "
            f"of {self.train[-4:]}. In {self.test} they formed {counted(self.new_links, 'new link')} with the "
            f"{self.candidates:,} authors of {self.train}."
        ]
        if self.scope != ANYONE:
            sentences.append(f"Every method, and the count of new links, is held to {self.scope}.")
        for method, one in self.methods.items():
            if method not in BASELINES and one.suggestions:
                sentence = (
                    f"{one.title}: of 100 suggestions, {100 * one.hits / one.suggestions:.1f} "
                    f"happened within {counted(self.years_ahead, 'year')}"
                )
                if one.ratio_to_maa_interval and method != "maa":
                    low, high = one.ratio_to_maa_interval
                    sentence += (
                        f", {one.ratio_to_maa:.2f} times MAA's hits (95% interval {low:.2f}-{high:.2f})"
                    )
                sentences.append(f"{sentence}.")
        if self.ranker:
            sentences.append(
                f"The ranker's shortlists held {self.ranker.candidate_recall:.0%} of the new links."
            )
        if self.ranker and self.ranker.hits is not None:
            sentences.append(
                f"Its chances added up to {self.ranker.expected_hits:,.0f} hits within "
                f"{counted(self.ranker.horizon, 'year')}, and {self.ranker.hits:,} happened"
                + ("." if self.ranker.hits >= FEWEST_HITS else ", which is too few to judge them by.")
            )
        return [*sentences, *self.notes]

    def tables(self) -> list[Table]:
        tables = [
            self._method_table(),
            self._part_table("career_stage", "By the asker's career stage", "career stage"),
            Table(
                "concentration",
                "How concentrated the suggestions are",
                ["method", "people suggested", "share to the top 1%", "Gini"],
                [(method, *dict(one.concentration).values()) for method, one in self.methods.items()],
                "The top 1% are the candidates whom that method suggests most often.",
            ),
        ]
        if any(one.by_institution for one in self.methods.values()):
            caption = (
                "Same: the two shared an institution in any training year. Cross: they are known not to have."
            )
            tables.insert(
                2, self._part_table("institution", "Within and across institutions", "institutions", caption)
            )
        if self.ranker and self.ranker.reliability:
            tables.append(
                Table(
                    "reliability",
                    f"The ranker's chances for {counted(self.ranker.horizon, 'year')}, and what happened",
                    ["suggestions", "stated chance", "happened", "low", "high"],
                    [
                        (one.suggestions, one.stated, one.happened, *one.happened_interval)
                        for one in self.ranker.reliability
                    ],
                    "Low and high bound the 95% interval of the share that happened.",
                )
            )
        return tables

    def _method_table(self) -> Table:
        metrics = {"hits": "hits", "precision": "precision", "recall": "recall", "mrr": "MRR", "ndcg": "nDCG"}
        bounds = [f"{label} {end}" for label in metrics.values() for end in ("low", "high")]
        return Table(
            "methods",
            f"Back-test of the top {self.top}",
            ["method", "suggestions", *metrics.values(), "times MAA", *bounds],
            [
                (
                    *(
                        method,
                        one.suggestions,
                        *(getattr(one, metric) for metric in metrics),
                        one.ratio_to_maa,
                    ),
                    *(bound for metric in metrics for bound in getattr(one, f"{metric}_interval")),
                )
                for method, one in self.methods.items()
            ],
            "A hit is a suggested person who wrote a first paper with the asker in the test years. "
            "Files add 95% intervals, from low to high.",
            file_only_columns=bounds,
        )

    def _part_table(self, name: str, title: str, kind: str, caption: str = "") -> Table:
        rows = [
            (label, method, *dict(part).values())
            for method, one in self.methods.items()
            for label, part in getattr(one, f"by_{name}").items()
        ]
        labels = [row[0] for row in rows]
        rows.sort(key=lambda row: labels.index(row[0]))
        return Table(
            name,
            title,
            [kind, "method", "suggestions", "new links", "hits", "hit rate", "recall"],
            rows,
            caption,
        )

    def charts(self) -> list[Chart]:
        ranked = sorted(self.methods, key=lambda method: -self.methods[method].hits)
        charts: list[Chart] = [
            BarChart(
                name="hits",
                title=f"Top-{self.top} suggestions that happened in {self.test}",
                caption="Whiskers are 95% intervals.",
                x_label="hits",
                categories=[self.methods[method].title for method in ranked],
                series={"hits": [self.methods[method].hits for method in ranked]},
                intervals={"hits": [self.methods[method].hits_interval for method in ranked]},
            )
        ]
        bins = (
            [one for one in self.ranker.reliability if one.suggestions >= FEWEST_DRAWN] if self.ranker else []
        )
        if self.ranker and bins:
            charts.append(
                LineChart(
                    name="reliability",
                    title=f"Reliability of the ranker's chances for {counted(self.ranker.horizon, 'year')}",
                    caption="Above the diagonal, more suggestions happened than the ranker said would. "
                    f"Each point stands for at least {FEWEST_DRAWN} suggestions.",
                    x_label="stated chance",
                    y_label="share that happened",
                    lines=[Line("ranker", [one.stated for one in bins], [one.happened for one in bins])],
                    diagonal="as stated",
                    markers=True,
                )
            )
        return charts
