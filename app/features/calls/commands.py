from __future__ import annotations

from typing import TYPE_CHECKING

from pydantic import Field

from app.cli.command import command
from app.cli.list_files import FILTER_FILES, call_file, people_file
from app.contracts.answers import Answer
from app.contracts.filters import Values
from app.features.calls.models import PartnersRequest, TeamRequest

if TYPE_CHECKING:
    from app.workspace.workspace import Workspace


CALL_FILES = {"text": call_file, **FILTER_FILES}


@command(PartnersRequest, arguments=["keywords"], files=CALL_FILES, flags={"text": "--call-file"})
def partners(workspace: Workspace, request: PartnersRequest) -> Answer:
    """Rank people by their fit to a call's keywords or text.

    Example: collabcast partners rabies "wild boar" --active-within 5
    """
    from app.features.calls.partners import partners

    return partners(workspace, request)


class TeamWithMembers(TeamRequest):
    member: Values = Field([], description="One person who is already in the team. Repeatable")


@command(
    TeamWithMembers,
    arguments=["keywords"],
    files={"members": people_file, **CALL_FILES},
    flags={"text": "--call-file", "members": "--members-file"},
)
def team(workspace: Workspace, request: TeamWithMembers) -> Answer:
    """Build a team that covers a call's topics, around any fixed members.

    Example: collabcast team rabies vaccines bats --member "Okafor, Ada" --size 4 --min-countries 3
    """
    from app.features.calls.team import team

    options = request.model_dump(exclude={"member", "members"})
    return team(workspace, TeamRequest(members=[*request.members, *request.member], **options))
