"""How well five classifiers foresee co-authorships: on a balanced sample as published, and in life."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from app.contracts.answers import Answer, Cell, Curve, Interval, Model, Table
from app.contracts.charts import Chart
from app.contracts.requests import Request, split_at_commas
from app.features.lattes.models.classification_charts import IMPORTANCE_TITLE, charts_of
from app.features.lattes.models.populations import ComparisonRequest
from app.features.lattes.models.terms import BASELINE, FEATURE_TEXTS, TERMS, TITLES

ClassifierName = Literal["logistic_regression", "knn", "naive_bayes", "random_forest", "svm"]
ProtocolName = Literal["study", "forward"]

DEFAULT_MAX_PAIRS = 100_000
MAX_PAIRS_HELP = "The most pairs that the forward test scores. With more, it samples and reweights"


class PairChoice(Request):
    multiplex: bool = Field(False, description="Add the multiplex scores to the features")
    seed: int = Field(0, ge=0, lt=2**32, description="Decides the samples, the split and the forest")


class ClassifyRequest(PairChoice, ComparisonRequest):
    classifiers: Annotated[list[ClassifierName], BeforeValidator(split_at_commas)] = Field(
        [], max_length=20, description="Classifiers to fit, by default all"
    )
    max_pairs: int = Field(DEFAULT_MAX_PAIRS, ge=1000, le=3_000_000, description=MAX_PAIRS_HELP)


class Scores(Model):
    came_true: float = Field(description="Of the pairs predicted to write together, the share who did")
    precision: float = Field(description="study: weighted over both classes. forward: among the top n pairs")
    recall: float
    f1: float
    auc: float
    auc_interval: Interval = Field(description="95%, taking the test pairs as independent")
    roc: Curve = Field(description="False against true positive rate, thinned for drawing")


class ClassifierResult(Scores):
    importance: dict[str, float] = Field(
        description="The AUC lost when a feature is shuffled among test pairs"
    )


class StepSize(Model):
    features: str = Field(description="The period that features come from", examples=["2005-2012"])
    labels: str = Field(description="The period that shows who wrote together", examples=["2013-2018"])
    researchers: int
    candidate_pairs: int = Field(description="study: every pair. forward: those who never shared a paper")
    links: int = Field(description="Candidate pairs who wrote together in the later period")


class Protocol(Model):
    base_rate: float = Field(description="The share of links among the pairs that the figures are for")
    steps: list[StepSize]
    train_pairs: int
    test_pairs: int = Field(description="Those scored; in a sampled forward test they stand for many more")


class StudyProtocol(Protocol):
    natural_base_rate: float = Field(description="Before under-sampling")
    repeat_share: float = Field(
        description="Of the links, those who already wrote together in the feature period"
    )


class ForwardProtocol(Protocol):
    new_links: int = Field(description="The n of the top n")
    sampled: bool = Field(description="Whether the test pairs are a reweighted sample")


class Protocols(Model):
    study: StudyProtocol
    forward: ForwardProtocol


class PopulationResult(Model):
    population: str = Field(examples=["area Biology, PhD holders"])
    study: dict[str, ClassifierResult] = Field(description="As published: equal classes, repeats included")
    forward: dict[str, ClassifierResult] = Field(description="First-time pairs at their true base rate")
    protocols: Protocols
    forward_baseline: Scores = Field(
        description="Adamic-Adar alone on the forward test, with nothing learned"
    )
    importance: dict[str, float] = Field(
        description="As published: each topological feature's share in a random forest fitted on these alone"
    )
    notes: list[str] = Field(description="What was sampled, bounded or missing")

    def findings(self) -> list[str]:
        study, forward = self.protocols.study, self.protocols.forward
        ordering = max(self.study, key=lambda name: self.study[name].auc)
        precise = max(self.forward, key=lambda name: self.forward[name].precision)
        precision, step = self.forward[precise].precision, forward.steps[-1]
        best = (
            f"{TITLES[precise]} does best: {precision:.1%} of its top {forward.new_links:,} pairs came true, "
            f"{precision / forward.base_rate:,.0f} times as many as by guessing."
            if precision
            else f"No classifier has any of them in its top {forward.new_links:,}."
        )
        leader = self.study[ordering]
        return [
            f"As published (study protocol), {TITLES[ordering]} ranks pairs best: it puts a pair who wrote together "
            f"above one who did not {leader.auc:.0%} of the time (AUC {leader.auc:.2f}). Of the pairs it predicted, "
            f"{leader.came_true:.0%} came true; the published measure, precision over both classes, is "
            f"{leader.precision:.0%}. In this sample guessing gets {study.base_rate:.0%}, and "
            f"{study.repeat_share:.0%} of the links are between people who had already written together.",
            f"In life (forward protocol), {forward.new_links:,} of {step.candidate_pairs:,} first-time pairs wrote "
            f"together in {step.labels} (1 in {1 / forward.base_rate:,.0f}). {best} {BASELINE}, which learns "
            f"nothing, gets {self.forward_baseline.precision:.1%}.",
            *self.notes,
        ]

    def by_protocol(self) -> list[tuple[str, Protocol, dict[str, ClassifierResult]]]:
        return [
            ("study", self.protocols.study, self.study),
            ("forward", self.protocols.forward, self.forward),
        ]

    def scored(self) -> Iterator[tuple[str, float, str, Scores]]:
        """Protocol, base rate, classifier and figures."""
        for name, protocol, results in self.by_protocol():
            yield from ((name, protocol.base_rate, classifier, one) for classifier, one in results.items())
        yield "forward", self.protocols.forward.base_rate, BASELINE, self.forward_baseline


class Classification(PopulationResult, Answer):
    periods: list[str]
    versus: PopulationResult | None = Field(description="The second population, if one was asked for")

    @property
    def _results(self) -> list[PopulationResult]:
        return [self, self.versus] if self.versus else [self]

    def sentences(self) -> list[str]:
        periods = ", ".join(self.periods)
        return [
            line
            for one in self._results
            for line in (f"Population: {one.population}. Periods: {periods}.", *one.findings())
        ]

    def _table(
        self,
        name: str,
        title: str,
        columns: list[str],
        rows: list[list[Cell]],
        caption: str,
        file_only: Sequence[str] = (),
    ) -> Table:
        """Rows start with their population, which only files show if there is but one."""
        unseen = [*file_only, *([] if self.versus else ["population"])]
        return Table(name, title, ["population", *columns], rows, caption, file_only_columns=unseen)

    def tables(self) -> list[Table]:
        shown = [self._metrics_table(), self._step_table(), self._importance_table(), TERMS]
        return [*shown, *self._file_tables()]

    def _metrics_table(self) -> Table:
        lines = [(one.population, *line) for one in self._results for line in one.scored()]
        figures = ["base rate", "came true", "precision", "recall", "F1", "AUC", "AUC low", "AUC high"]
        return self._table(
            "classifiers",
            "Each classifier under both protocols",
            ["protocol", "classifier", "name", *figures],
            [
                [
                    *(population, protocol, name, TITLES.get(name, name), rate, one.came_true),
                    *(one.precision, one.recall, one.f1, one.auc, *one.auc_interval),
                ]
                for population, protocol, rate, name, one in sorted(
                    lines, key=lambda line: line[1] != "study"
                )
            ],
            "“Came true” is the share of predicted pairs who did write together. The study protocol's precision, "
            "recall and F1 are means over both classes, as published.",
            file_only=["classifier", "AUC low", "AUC high"],
        )

    def _step_table(self) -> Table:
        return self._table(
            "steps",
            "The pairs of each step",
            ["protocol", "features", "labels", "researchers", "candidate pairs", "links"],
            [
                [one.population, name, *dict(step).values()]
                for one in self._results
                for name, protocol, _ in one.by_protocol()
                for step in protocol.steps
            ],
            "A step takes features from one period, and sees in the next (its labels) who wrote together. The study "
            "protocol pools its steps. The forward protocol is tested on its last, and fitted on those before.",
        )

    def _importance_table(self) -> Table:
        return self._table(
            "importance",
            IMPORTANCE_TITLE,
            ["feature", "share", "meaning"],
            [
                [one.population, TITLES[name], share, FEATURE_TEXTS[name][1]]
                for one in self._results
                for name, share in sorted(one.importance.items(), key=lambda item: -item[1])
            ],
            "Shares in a random forest fitted on these features alone, on the study protocol's training pairs.",
        )

    def _file_tables(self) -> list[Table]:
        keys = ["population", "protocol", "classifier"]
        losses: list[list[Cell]] = [
            [one.population, protocol, name, *loss]
            for one in self._results
            for protocol, _, results in one.by_protocol()
            for name, result in results.items()
            for loss in result.importance.items()
        ]
        points: list[list[Cell]] = [
            [one.population, protocol, name, x, y]
            for one in self._results
            for protocol, _, name, scores in one.scored()
            for x, y in zip(scores.roc.x, scores.roc.y, strict=True)
        ]
        rates = ["false positive rate", "true positive rate"]
        return [
            Table(
                "auc-lost", "AUC lost by shuffling", [*keys, "feature", "AUC lost"], losses, file_only=True
            ),
            Table("roc", "ROC curves", [*keys, *rates], points, file_only=True),
        ]

    def charts(self) -> list[Chart]:
        return charts_of(self._results)
