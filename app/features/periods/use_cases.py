"""The years that the studies take unless told otherwise."""

from app.features.periods.models import DefaultPeriods
from app.workspace.periods import periods_of, train_and_test
from app.workspace.workspace import Workspace


def default_periods(workspace: Workspace) -> DefaultPeriods:
    """For frontends, so that their forms can show what the studies would choose."""
    snapshot = workspace.snapshot()
    train, test = train_and_test(snapshot, None, None)
    periods = [str(period) for period in periods_of(snapshot, [])]
    return DefaultPeriods(train=str(train), test=str(test), periods=periods)
