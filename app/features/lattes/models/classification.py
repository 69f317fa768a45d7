"""How well five classifiers foresee co-authorships: on a balanced sample as published, and in life."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from app.contracts.answers import Answer, Cell, Curve, Interval, Model, Table
from app.contracts.charts import BarChart, Chart, Line, LineChart
from app.contracts.requests import Request, split_at_commas
from app.features.lattes.models.populations import ComparisonRequest

ClassifierName = Literal["logistic_regression", "knn", "naive_bayes", "random_forest", "svm"]
ProtocolName = Literal["study", "forward"]

TITLES = {
    "logistic_regression": "Logistic regression",
    "knn": "k-nearest neighbours",
    "naive_bayes": "Naive Bayes",
    "random_forest": "Random forest",
    "svm": "Linear SVM",
    "cn": "Common neighbours",
    "jc": "Jaccard coefficient",
    "aa_c": "Adamic-Adar",
    "ra": "Resource allocation",
    "pa": "Preferential attachment",
    "sp": "Shortest path",
    "weight": "Collaboration weight",
    "maa": "Multiplex Adamic-Adar",
    "aa_r": "Adamic-Adar, citations",
    "aa_k": "Adamic-Adar, keywords",
    "mc": "Mutual citations",
    "nmc": "Normalised mutual citations",
    "ck": "Common keywords",
    "nck": "Normalised common keywords",
    "city": "City",
    "state": "State",
    "institution": "Institution",
}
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
            f"{TITLES[precise]} has the best precision in its top {forward.new_links:,}: {precision:.1%}, or "
            f"{precision / forward.base_rate:,.1f} times chance."
            if precision
            else f"No classifier has any of them in its top {forward.new_links:,}."
        )
        return [
            f"As published (study protocol): {TITLES[ordering]} has the best AUC, {self.study[ordering].auc:.2f}, "
            f"with a precision of {self.study[ordering].precision:.0%}. That is on a balanced sample, where a coin "
            f"gets 50%, and {study.repeat_share:.0%} of its links are repeats.",
            f"In life (forward protocol): {forward.new_links:,} of {step.candidate_pairs:,} first-time pairs wrote "
            f"together in {step.labels} (1 in {1 / forward.base_rate:,.0f}). {best} Adamic-Adar alone gets "
            f"{self.forward_baseline.precision:.1%}.",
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
        yield "forward", self.protocols.forward.base_rate, "Adamic-Adar alone", self.forward_baseline


class Classification(PopulationResult, Answer):
    periods: list[str]
    versus: PopulationResult | None = Field(description="The second population, if one was asked for")

    @property
    def _results(self) -> list[PopulationResult]:
        return [self, self.versus] if self.versus else [self]

    def sentences(self) -> list[str]:
        periods = ", ".join(self.periods)
        return [
            line for one in self._results for line in (f"Of {one.population} in {periods}:", *one.findings())
        ]

    def _table(
        self, name: str, title: str, columns: list[str], rows: list[list[Cell]], caption: str, extra: int = 0
    ) -> Table:
        """Rows start with their population. The terminal leaves out a lone one, and the last `extra` columns."""
        unseen = columns[len(columns) - extra :] + ([] if self.versus else ["population"])
        return Table(name, title, ["population", *columns], rows, caption, file_only_columns=unseen)

    def tables(self) -> list[Table]:
        return [self._metrics_table(), self._step_table(), self._importance_table(), *self._file_tables()]

    def _metrics_table(self) -> Table:
        lines = [(one.population, *line) for one in self._results for line in one.scored()]
        return self._table(
            "classifiers",
            "Each classifier under both protocols",
            [
                "protocol",
                "classifier",
                "base rate",
                "precision",
                "recall",
                "F1",
                "AUC",
                "AUC low",
                "AUC high",
            ],
            [
                [
                    population,
                    protocol,
                    name,
                    rate,
                    one.precision,
                    one.recall,
                    one.f1,
                    one.auc,
                    *one.auc_interval,
                ]
                for population, protocol, rate, name, one in sorted(
                    lines, key=lambda line: line[1] != "study"
                )
            ],
            "Guessing has a precision of the base rate. The forward test predicts as many pairs as there are "
            "new links, so its precision, recall and F1 are equal.",
            extra=2,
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
            "The study protocol pools its steps. The forward one is tested on its last, and fitted on those before.",
        )

    def _importance_table(self) -> Table:
        return self._table(
            "importance",
            "Importance of the topological features",
            ["feature", "share"],
            [
                [one.population, TITLES[name], share]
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
        features = sorted(self.importance, key=lambda name: -self.importance[name])
        importance = BarChart(
            name="importance",
            title="Importance of the topological features",
            caption="The features overlap, so one can stand in for another: read the order loosely.",
            x_label="Share in a random forest",
            categories=[TITLES[name] for name in features],
            series={one.population: [one.importance[name] for name in features] for one in self._results},
        )
        charts: list[Chart] = [self._precision_chart(), importance]
        for one, suffix in zip(self._results, ("", "-versus"), strict=False):
            charts += [_roc_chart(one, protocol, suffix) for protocol in ("study", "forward")]
            charts.append(_loss_chart(one, suffix))
        return charts

    def _precision_chart(self) -> Chart:
        return BarChart(
            name="precision",
            title="Precision on a balanced sample, and in life",
            caption="The study protocol has a base rate of 50% and includes repeats; the forward has neither.",
            x_label="Precision",
            categories=[TITLES[name] for name in self.study],
            series={
                f"{protocol}, {one.population}" if self.versus else protocol: [
                    result.precision for result in results.values()
                ]
                for one in self._results
                for protocol, _, results in one.by_protocol()
            },
        )


def _roc_chart(result: PopulationResult, protocol: str, suffix: str) -> Chart:
    return LineChart(
        name=f"roc-{protocol}{suffix}",
        title=f"ROC curves, {protocol} protocol: {result.population}",
        caption="The further above the diagonal, the more often a link outranks a pair that did not link.",
        x_label="False positive rate",
        y_label="True positive rate",
        lines=[
            Line(f"{TITLES.get(name, name)} ({scores.auc:.2f})", scores.roc.x, scores.roc.y)
            for of_protocol, _, name, scores in result.scored()
            if of_protocol == protocol
        ],
        diagonal="chance",
    )


def _loss_chart(result: PopulationResult, suffix: str) -> Chart:
    best = max(result.study, key=lambda name: result.study[name].auc)
    losses = result.study[best].importance
    features = sorted(losses, key=lambda name: -losses[name])
    return BarChart(
        name=f"auc-lost{suffix}",
        title=f"{TITLES[best]}'s features: {result.population}",
        caption="A feature that others can stand in for loses little.",
        x_label="AUC lost when the feature is shuffled",
        categories=[TITLES[name] for name in features],
        series={
            protocol: [results[best].importance[name] for name in features]
            for protocol, _, results in result.by_protocol()
        },
    )
