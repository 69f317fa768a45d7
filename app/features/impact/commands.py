from __future__ import annotations

from typing import TYPE_CHECKING

from app.cli.command import command
from app.cli.list_files import people_file
from app.contracts.answers import Answer
from app.features.impact.models import ImpactRequest

if TYPE_CHECKING:
    from app.workspace.workspace import Workspace


@command(ImpactRequest, files={"cohort": people_file})
def impact(workspace: Workspace, request: ImpactRequest) -> Answer:
    """Count a programme's new ties against those that were to be expected.

    Example: collabcast impact --cohort grantees.xlsx --train 2005-2019 --test 2020-2024 --output impact.html
    """
    from app.features.impact.use_cases import impact

    return impact(workspace, request)
