"""How well each method would have foreseen the Core's new links."""

from collections.abc import Sequence
from textwrap import fill
from typing import Annotated

from pydantic import BeforeValidator, Field

from app.contracts.answers import Answer, Curve, Interval, Model, Table
from app.contracts.charts import BarChart, Chart, Line, LineChart
from app.contracts.methods import ETA_HELP, EtaText, MethodName
from app.contracts.requests import PaperChoice, Years, split_at_commas
from app.features.multiplex.models.terms import TERMS

LEGEND_WIDTH = 26
# The figures that draw methods together.
FAMILIES = {
    "multiplex": ("MAA and single layers", ("maa", "aa_c", "aa_r", "aa_k", "aa_aggregated", "ranker")),
    "direct": ("citation and keyword scores", ("mc", "nmc", "ck", "nck")),
    "classic": ("classic co-authorship scores", ("cn", "jc", "ra", "pa", "sp")),
}


class SplitRequest(PaperChoice):
    train: Years = Field(description="The years that scores are computed from")
    test: Years = Field(description="The later years that show which links formed")
    k_min: int = Field(3, ge=1, le=10**6, description="Co-authors that a Core author has in each period")


class EvaluateRequest(SplitRequest):
    methods: Annotated[list[MethodName], BeforeValidator(split_at_commas)] = Field(
        [], max_length=100, description="Methods to compare, by default all but the ranker"
    )
    eta: EtaText | None = Field(None, description=ETA_HELP)


class MethodResult(Model):
    title: str = Field(examples=["Multiplex Adamic-Adar"])
    precision: float = Field(description="The hit rate among as many top pairs as there are new links")
    auc: float
    auc_worst: float = Field(description="The lowest AUC of any score that is 0 for the same pairs")
    auc_best: float
    average_precision: float
    precision_interval: Interval = Field(description="95%, as are the other intervals")
    auc_interval: Interval
    average_precision_interval: Interval
    roc: Curve = Field(description="False against true positive rate, thinned for drawing")
    precision_recall: Curve = Field(description="Recall against precision, thinned for drawing")


class LayerSize(Model):
    name: str = Field(examples=["citation"])
    linked_authors: int
    links: int
    mean_degree: float = Field(description="Over all of the period's authors, isolated ones too")


class TriadResult(Model):
    name: str = Field(examples=["co-authorship and citation"])
    score_share: float = Field(description="Of MAA's total over the new links")
    link_share: float = Field(description="New links that close at least one such triad")


class SplitAnswer(Answer):
    train: str
    test: str
    k_min: int
    authors: int = Field(description="In the training network")
    core: int
    candidate_pairs: int
    new_links: int
    base_rate: float = Field(description="The share of candidate pairs that became links")
    notes: list[str] = []

    @property
    def core_name(self) -> str:
        return f"Core of {self.k_min}+ co-authors"

    def sentences(self) -> list[str]:
        return [
            f"Of {self.authors:,} authors in {self.train}, {self.core:,} form the Core: they have {self.k_min} "
            f"or more co-authors both then and in {self.test}. Of their {self.candidate_pairs:,} candidate "
            f"pairs, {self.new_links:,} became new links (1 in {1 / self.base_rate:,.0f}).",
            *self.notes,
        ]


class Evaluation(SplitAnswer):
    eta: dict[str, float]
    methods: dict[str, MethodResult]
    layers: dict[str, LayerSize]
    triads: dict[str, TriadResult] = Field(description="By the two layers that reach the middle author")

    def _label(self, method: str) -> str:
        return self.methods[method].title

    def sentences(self) -> list[str]:
        precise = max(self.methods, key=lambda method: self.methods[method].precision)
        ordering = max(self.methods, key=lambda method: self.methods[method].auc)
        precision, auc = self.methods[precise].precision, self.methods[ordering].auc
        return [
            *super().sentences(),
            f"{self._label(precise)} has the best precision: {precision:.1%} of its top {self.new_links:,} pairs "
            f"became links, {precision / self.base_rate:,.1f} times as many as by chance.",
            f"{self._label(ordering)} ranks all pairs best: it puts a new link above another pair {auc:.0%} of the "
            f"time (AUC {auc:.4f}).",
        ]

    def tables(self) -> list[Table]:
        return [self.method_table(), self.layer_table(), self.triad_table(), TERMS, self._curve_table()]

    def method_table(self) -> Table:
        intervals = [f"{metric} {end}" for metric in ("precision", "AUC", "AP") for end in ("low", "high")]
        return Table(
            "methods",
            f"Precision and AUC of each method, {self.core_name}",
            ["method", "name", "precision", "AUC", "AUC worst", "AUC best", "AP", *intervals],
            [
                (
                    *(method, one.title, one.precision, one.auc, one.auc_worst, one.auc_best),
                    *(one.average_precision, *one.precision_interval, *one.auc_interval),
                    *one.average_precision_interval,
                )
                for method, one in self.methods.items()
            ],
            f"Precision is the share of the top {self.new_links:,} pairs that became links, AUC how often a new link "
            "outranks another pair, and AP the average precision. "
            "Worst and best bound the AUC of any score that is 0 for the same pairs. "
            "Files add 95% intervals, from low to high.",
            file_only_columns=intervals,
        )

    def layer_table(self) -> Table:
        return Table(
            "layers",
            f"Layers of {self.train}",
            ["layer", "name", "linked authors", "links", "mean degree"],
            [(code, *dict(layer).values()) for code, layer in self.layers.items()],
        )

    def triad_table(self) -> Table:
        return Table(
            "triads",
            f"MAA by type of triad, {self.core_name}",
            ["triad", "layers", "share of score", "share of new links"],
            [(code, *dict(triad).values()) for code, triad in self.triads.items()],
            "Each type's share of MAA's total over the new links, and the new links that close such a triad.",
        )

    def _curve_table(self) -> Table:
        rows = [
            (method, name, *point)
            for method, one in self.methods.items()
            for name, curve in (("roc", one.roc), ("precision_recall", one.precision_recall))
            for point in zip(curve.x, curve.y, strict=True)
        ]
        return Table("curves", "Points of the curves", ["method", "curve", "x", "y"], rows, file_only=True)

    def charts(self) -> list[Chart]:
        charts = [
            self._bars(
                "precision", "Precision", "The share of each method's top pairs who did write together."
            ),
            self._bars("auc", "AUC", "How often a new link is ranked above another pair; guessing gets 0.5."),
        ]
        for family, (title, members) in FAMILIES.items():
            if shown := [method for method in members if method in self.methods]:
                charts += self._curves(family, f"{title}, {self.core_name}", shown)
        if self.triads:
            triads = self.triads.values()
            charts.append(
                BarChart(
                    name="triads",
                    title=self.triad_table().title,
                    caption="Which kinds of indirect tie lay behind the new links. In a triad, two authors each "
                    "reach the same middle author through one layer.",
                    x_label="share",
                    categories=[triad.name for triad in triads],
                    series={
                        "of MAA's score": [triad.score_share for triad in triads],
                        "of new links": [triad.link_share for triad in triads],
                    },
                )
            )
        return charts

    def _bars(self, metric: str, label: str, meaning: str) -> Chart:
        ranked = sorted(self.methods, key=lambda method: -getattr(self.methods[method], metric))
        return BarChart(
            name=metric,
            title=f"{label} of each method, {self.core_name}",
            caption=f"{meaning} Whiskers are 95% intervals.",
            x_label=label,
            categories=list(map(self._label, ranked)),
            series={label: [getattr(self.methods[method], metric) for method in ranked]},
            intervals={label: [getattr(self.methods[method], f"{metric}_interval") for method in ranked]},
        )

    def _curves(self, family: str, title: str, methods: Sequence[str]) -> list[Chart]:
        results = {fill(self._label(method), LEGEND_WIDTH): self.methods[method] for method in methods}
        chance = Line("Random", [0.0, 1.0], [self.base_rate] * 2)
        return [
            LineChart(
                name=f"roc-{family}",
                title=f"ROC curves of {title}",
                caption="The nearer a curve is to the top left, the better it tells future partners from other "
                "pairs; the area under it is the AUC. It runs straight where only tied pairs are left.",
                x_label="share of the other pairs taken (false positive rate)",
                y_label="share of the new links found (true positive rate)",
                lines=[Line(name, one.roc.x, one.roc.y) for name, one in results.items()],
                diagonal="Random",
            ),
            LineChart(
                name=f"precision-recall-{family}",
                title=f"Precision and recall of {title}",
                caption="How many of the top pairs are right, as more of the new links are found.",
                x_label="recall",
                y_label="precision",
                lines=[*(Line(name, **dict(one.precision_recall)) for name, one in results.items()), chance],
                log_y=True,
            ),
        ]
