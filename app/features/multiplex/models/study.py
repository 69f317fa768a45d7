"""The multiplex study: all of its tables and figures together."""

from dataclasses import replace
from typing import Annotated, TypeVar

from pydantic import Field

from app.contracts.answers import Answer, Model, Table
from app.contracts.charts import Chart
from app.contracts.methods import ETA_HELP, EtaText
from app.contracts.requests import PaperChoice, Years
from app.features.multiplex.models.evaluation import Evaluation
from app.features.multiplex.models.preparation import Preparation
from app.features.multiplex.models.sweep import GridChoice, Sweep
from app.features.multiplex.models.terms import TERMS

Shown = TypeVar("Shown", Table, Chart)


class StudyRequest(GridChoice, PaperChoice):
    train: Years | None = Field(None, description="The years to score from. Default: all before the test")
    test: Years | None = Field(
        None, description="The years to predict. Default: up to five, at the end or after the training years"
    )
    k_min: list[Annotated[int, Field(ge=1, le=10**6)]] = Field(
        [3, 5],
        min_length=1,
        max_length=5,
        description="Run the study at this k_min; by default at 3 and at 5",
    )
    eta: EtaText | None = Field(None, description=ETA_HELP)


class CoreStudy(Model):
    evaluation: Evaluation
    sweep: Sweep

    def named(self, parts: list[Shown]) -> list[Shown]:
        return [replace(part, name=f"k{self.evaluation.k_min}-{part.name}") for part in parts]


class Study(Answer):
    preparation: Preparation
    cores: list[CoreStudy] = Field(description="One for each k_min")
    notes: list[str]

    def sentences(self) -> list[str]:
        said = []
        for core in self.cores:
            said += [*core.evaluation.sentences(), *core.sweep.sentences()]
        return list(dict.fromkeys([*said, *self.preparation.sentences(), *self.notes]))

    def tables(self) -> list[Table]:
        tables = []
        for core in self.cores:
            own = [*core.evaluation.tables(), *core.sweep.tables()]
            tables += core.named([table for table in own if table.name not in ("layers", TERMS.name)])
        return [*tables, self.cores[0].evaluation.layer_table(), *self.preparation.tables(), TERMS]

    def charts(self) -> list[Chart]:
        charts = []
        for core in self.cores:
            charts += core.named([*core.evaluation.charts(), *core.sweep.charts()])
        return [*charts, *self.preparation.charts()]
