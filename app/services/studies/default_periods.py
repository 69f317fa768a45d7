"""Tells frontends which years the studies would choose, so that their forms can show them."""

from app.services.models.periods import DefaultPeriods
from app.services.models.populations import PopulationRequest
from app.services.models.study import StudyRequest
from app.services.studies.populations import periods_of
from app.services.studies.study import study_periods
from app.services.workspace import Workspace


def default_periods(workspace: Workspace) -> DefaultPeriods:
    snapshot = workspace.snapshot()
    train, test = study_periods(snapshot, StudyRequest())
    periods = [str(period) for period in periods_of(snapshot, PopulationRequest())]
    return DefaultPeriods(train=str(train), test=str(test), periods=periods)
