from __future__ import annotations

from typing import TYPE_CHECKING

from app.cli.command import command
from app.contracts.answers import Answer
from app.features.multiplex.models.evaluation import EvaluateRequest
from app.features.multiplex.models.preparation import PrepareRequest
from app.features.multiplex.models.study import StudyRequest
from app.features.multiplex.models.sweep import SweepRequest

if TYPE_CHECKING:
    from app.workspace.workspace import Workspace

FLAGS = {"venues": "--venue", "methods": "--method"}


@command(EvaluateRequest, flags=FLAGS)
def evaluate(workspace: Workspace, request: EvaluateRequest) -> Answer:
    """Measure how well each method would have foreseen new links.

    Example: collabcast evaluate --train 2005-2016 --test 2017-2024
    """
    from app.features.multiplex.evaluation import evaluate

    return evaluate(workspace, request)


@command(SweepRequest, flags=FLAGS)
def sweep(workspace: Workspace, request: SweepRequest) -> Answer:
    """Try MAA at every weighting of its layers, and tune the weights.

    Example: collabcast sweep --train 2005-2016 --test 2017-2024 --step 0.1
    """
    from app.features.multiplex.sweep import sweep

    return sweep(workspace, request)


@command(PrepareRequest, flags=FLAGS)
def prepare(workspace: Workspace, request: PrepareRequest) -> Answer:
    """Recommend a training window, and list the top keywords and venues.

    Example: collabcast prepare --years 2005-2024
    """
    from app.features.multiplex.preparation import prepare

    return prepare(workspace, request)


@command(StudyRequest, flags=FLAGS)
def study(workspace: Workspace, request: StudyRequest) -> Answer:
    """Run the whole multiplex study, with every table and figure.

    Example: collabcast study --train 2005-2016 --test 2017-2024 --output study
    """
    from app.features.multiplex.study import study

    return study(workspace, request)
