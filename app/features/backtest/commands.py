from __future__ import annotations

from typing import TYPE_CHECKING

from app.cli.command import command
from app.contracts.answers import Answer
from app.features.backtest.models import BacktestRequest

if TYPE_CHECKING:
    from app.workspace.workspace import Workspace


@command(BacktestRequest, flags={"methods": "--method"})
def backtest(workspace: Workspace, request: BacktestRequest) -> Answer:
    """Count how many past suggestions would have come true.

    Example: collabcast backtest --train 2005-2019 --test 2020-2024
    """
    from app.features.backtest.use_cases import backtest

    return backtest(workspace, request)
