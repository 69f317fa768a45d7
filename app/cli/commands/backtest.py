from __future__ import annotations

from typing import TYPE_CHECKING

from app.cli.command import EVIDENCE, command
from app.services.models.answers import Answer
from app.services.models.backtest import BacktestRequest

if TYPE_CHECKING:
    from app.services.workspace import Workspace


@command(EVIDENCE, BacktestRequest, flags={"methods": "--method"})
def backtest(workspace: Workspace, request: BacktestRequest) -> Answer:
    """Count how many past suggestions would have come true.

    Example: collabcast backtest --train 2005-2019 --test 2020-2024
    """
    from app.services.studies.backtest import backtest

    return backtest(workspace, request)
