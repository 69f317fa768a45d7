from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import Field

from app.cli.command import command
from app.cli.list_files import FILTER_FILES, people_file
from app.contracts.answers import Answer
from app.contracts.filters import Values
from app.features.calls.models import EncodingRequest, PartnersRequest, TeamRequest
from app.features.conflicts.models import SCREEN_FILES

if TYPE_CHECKING:
    from app.workspace.workspace import Workspace


def call_file(path: Path) -> str:
    from app.directory.prose import read_prose

    return read_prose(path)


CALL_FILES = {"text": call_file, "free_of_conflict": people_file, **FILTER_FILES, **SCREEN_FILES}


@command(PartnersRequest, arguments=["keywords"], files=CALL_FILES, flags={"text": "--call-file"})
def partners(workspace: Workspace, request: PartnersRequest) -> Answer:
    """Rank people by their fit to a call's keywords or text.

    Example: collabcast partners --call-file call.pdf --active-within 5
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


@command(EncodingRequest)
def encode(workspace: Workspace, request: EncodingRequest) -> Answer:
    """Encode the loaded papers now, so that the first search by text need not.

    Example: collabcast encode
    """
    from app.features.calls.encoding import encode

    return encode(workspace, request)
