"""MAA at every η of a grid, and the η that earlier years would have chosen."""

from typing import Literal

from pydantic import Field

from app.contracts.answers import Model, Table
from app.contracts.charts import Chart, HeatMap
from app.contracts.requests import Request
from app.features.multiplex.models.evaluation import SplitAnswer, SplitRequest
from app.features.multiplex.models.terms import TERMS

Objective = Literal["precision", "auc", "average_precision"]
MOST_POINTS_SHOWN = 30
LABELS = {"precision": "precision", "auc": "AUC", "average_precision": "average precision"}


class GridChoice(Request):
    step: float = Field(0.05, gt=0, le=1, description="The distance between weights; it must divide 1")
    layers: str = Field(
        "c,r,k", max_length=30, description="The layers to weigh; i (institution) and p (place) may be added"
    )
    objective: Objective = Field("average_precision", description="What the best and the tuned η maximise")
    tune: bool = Field(True, description="Also choose η from the training years alone, and test that choice")


class SweepRequest(GridChoice, SplitRequest):
    pass


class SweepPoint(Model):
    eta: dict[str, float] = Field(examples=[{"c": 0.85, "r": 0.1, "k": 0.05}])
    precision: float
    auc: float
    average_precision: float

    @property
    def eta_text(self) -> str:
        from app.core.scores.eta import format_eta

        return format_eta(self.eta)


class Tuning(Model):
    train: str = Field(description="The earlier of the training years")
    test: str = Field(description="The last training years, held out to choose η")
    new_links: int = Field(description="That the choice rests on")
    eta: str = Field(description="As `suggest` and `evaluate` take it", examples=["c=0.7,r=0.2,k=0.1"])
    earlier: SweepPoint = Field(description="Its results where it was chosen")
    later: SweepPoint = Field(description="Its results in the test years, which had no part in the choice")


class Sweep(SplitAnswer):
    layers: list[str]
    objective: Objective
    points: list[SweepPoint]
    best: SweepPoint = Field(description="Chosen with hindsight, so its results flatter")
    default: SweepPoint
    tuning: Tuning | None

    def sentences(self) -> list[str]:
        return [*super().sentences(), *self.advice()]

    def advice(self) -> list[str]:
        if not self.tuning:
            return []
        tuned, default = (getattr(point, self.objective) for point in (self.tuning.later, self.default))
        outcome = (
            f"Tuned on the {self.tuning.new_links:,} new links of {self.tuning.test}, the layer weights (η) are "
            f"{self.tuning.eta}. In {self.test} their {LABELS[self.objective]} is {tuned:.4g}, against "
            f"{default:.4g} for the default."
        )
        if tuned <= default:
            return [f"{outcome} Keep the default."]
        return [
            f"{outcome} To use them in suggestions, choose Multiplex Adamic-Adar with these layer weights."
        ]

    def tables(self) -> list[Table]:
        rows = [
            (*(point.eta.get(layer, 0.0) for layer in self.layers), *_results(point)) for point in self.points
        ]
        columns = [*(f"eta {layer}" for layer in self.layers), "precision", "AUC", "AP"]
        points = Table("points", "MAA at every η", columns, rows, file_only=len(rows) > MOST_POINTS_SHOWN)
        return [points, self.choice_table(), TERMS]

    def choice_table(self) -> Table:
        choices = {
            "default": self.default,
            "tuned on earlier years": self.tuning and self.tuning.later,
            "grid's best, with hindsight": self.best,
        }
        return Table(
            "choices",
            f"MAA in {self.test} by choice of η, {self.core_name}",
            ["choice", "eta", "precision", "AUC", "AP"],
            [(name, point.eta_text, *_results(point)) for name, point in choices.items() if point],
            f"η is chosen for its {LABELS[self.objective]} among {len(self.points):,} points, which files and "
            "JSON list. The grid's best saw the test years, so expect less of it in use.",
        )

    def charts(self) -> list[Chart]:
        return [self._map(metric) for metric in LABELS]

    def _map(self, metric: str) -> Chart:
        from app.core.layers.network import LAYER_NAMES

        across, up = self.layers[1:3] if len(self.layers) > 2 else self.layers
        cells: dict[tuple[float, float], float] = {}
        for point in self.points:
            place = point.eta.get(across, 0.0), point.eta.get(up, 0.0)
            cells[place] = max(cells.get(place, 0.0), getattr(point, metric))
        rest = " Each cell shows the best share among the other layers." if len(self.layers) > 3 else ""
        return HeatMap(
            name=f"eta-{metric.replace('_', '-')}",
            title=f"MAA's {LABELS[metric]} by η, {self.core_name}",
            caption=f"Each cell is one choice of layer weights (η), which sum to 1. Brighter is better, and the star "
            f"marks the best.{rest}",
            x_label=f"weight of the {LAYER_NAMES[across]} layer",
            y_label=f"weight of the {LAYER_NAMES[up]} layer",
            cells=[(*place, value) for place, value in cells.items()],
            value_label=LABELS[metric],
            marked=max(cells, key=cells.__getitem__),
        )


def _results(point: SweepPoint) -> tuple[float, float, float]:
    return point.precision, point.auc, point.average_precision
