"""The shapes that a job's result can take, for the OpenAPI document."""

from pydantic import Field

from app.services.models.backtest import Backtest
from app.services.models.browser import Publication
from app.services.models.classification import Classification
from app.services.models.corrections import Corrected
from app.services.models.data import LoadReport, Stats
from app.services.models.evaluation import Evaluation
from app.services.models.jobs import Job
from app.services.models.networks import Networks
from app.services.models.pair_table import PairTable
from app.services.models.preparation import Preparation
from app.services.models.study import Study
from app.services.models.suggestions import EveryonesLists
from app.services.models.sweep import Sweep

Change = LoadReport | Stats | Corrected | Publication
Finding = (
    Evaluation
    | Sweep
    | Preparation
    | Study
    | Backtest
    | Classification
    | PairTable
    | Networks
    | EveryonesLists
)


class JobWithResult(Job):
    result: Change | Finding | None = Field(  # type: ignore[assignment]
        None, description="Once done, the JSON that the command named by `kind` prints"
    )
