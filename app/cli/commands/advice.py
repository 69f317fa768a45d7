from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from pydantic import Field

from app.cli.command import ADVICE, cli, command, refusals
from app.cli.list_files import FILTER_FILES, call_file, people_file, rules_file
from app.services.errors import RequestError
from app.services.models.answers import Answer
from app.services.models.bridges import BridgesRequest
from app.services.models.calls import PartnersRequest, TeamRequest
from app.services.models.conflicts import ConflictsRequest
from app.services.models.filters import LIST_HELP, FilterValuesRequest, PeopleList, Values
from app.services.models.network_files import NetworkRequest
from app.services.models.pair import PairRequest
from app.services.models.requests import AuthorQuery, Request
from app.services.models.suggestions import ListOptions, SuggestManyRequest, SuggestRequest

if TYPE_CHECKING:
    from app.services.workspace import Workspace


class ForWhom(Request):
    author: AuthorQuery | None = Field(None, description="An id, an ORCID or an unambiguous name")
    authors: PeopleList = Field([], description=f"Make a list for each person in this file: {LIST_HELP}")
    everyone: bool = Field(False, description="Make a list for everyone who published in the period")


class AnySuggestRequest(ListOptions, ForWhom):
    pass


@command(
    ADVICE,
    AnySuggestRequest,
    arguments=["author"],
    files={"authors": people_file, **FILTER_FILES},
    flags={"authors": "--authors-file"},
)
def suggest(workspace: Workspace, request: AnySuggestRequest) -> Answer:
    """Suggest new collaborators for one person, a list of people or everyone.

    Example: collabcast suggest "Okafor, Ada" --country Brazil --other-institutions
    """
    from app.services.advice import suggestions

    options = request.model_dump(exclude=set(ForWhom.model_fields), exclude_unset=True)
    if sum(map(bool, (request.author, request.authors, request.everyone))) != 1:
        raise RequestError("Say for whom: give exactly one of AUTHOR, --authors-file and --everyone.")
    if request.author:
        return suggestions.suggest(workspace, SuggestRequest(author=request.author, **options))
    if request.authors:
        return suggestions.suggest_many(workspace, SuggestManyRequest(authors=request.authors, **options))
    return suggestions.suggest_everyone(workspace, ListOptions(**options))


@command(ADVICE, PairRequest, arguments=["a", "b"], files=FILTER_FILES)
def pair(workspace: Workspace, request: PairRequest) -> Answer:
    """Show how two people are linked, and why B is or is not on the list of A.

    Example: collabcast pair "Okafor, Ada" "Lima, Rui"
    """
    from app.services.advice.pair import pair

    return pair(workspace, request)


CALL_FILES = {"text": call_file, **FILTER_FILES}


@command(ADVICE, PartnersRequest, arguments=["keywords"], files=CALL_FILES, flags={"text": "--call-file"})
def partners(workspace: Workspace, request: PartnersRequest) -> Answer:
    """Rank people by their fit to a call's keywords or text.

    Example: collabcast partners rabies "wild boar" --active-within 5
    """
    from app.services.advice.partners import partners

    return partners(workspace, request)


class TeamWithMembers(TeamRequest):
    member: Values = Field([], description="One person who is already in the team. Repeatable")


@command(
    ADVICE,
    TeamWithMembers,
    arguments=["keywords"],
    files={"members": people_file, **CALL_FILES},
    flags={"text": "--call-file", "members": "--members-file"},
)
def team(workspace: Workspace, request: TeamWithMembers) -> Answer:
    """Build a team that covers a call's topics, around any fixed members.

    Example: collabcast team rabies vaccines bats --member "Okafor, Ada" --size 4 --min-countries 3
    """
    from app.services.advice.team import team

    options = request.model_dump(exclude={"member", "members"})
    return team(workspace, TeamRequest(members=[*request.members, *request.member], **options))


@command(
    ADVICE,
    ConflictsRequest,
    files={"reviewers": people_file, "applicants": people_file, "blocked": people_file, "rules": rules_file},
)
def conflicts(workspace: Workspace, request: ConflictsRequest) -> Answer:
    """Screen reviewers against applicants for conflicts of interest.

    Example: collabcast conflicts --reviewers panel.xlsx --applicants call.csv --rules nsf --on 2024-03-31
    """
    from app.services.conflicts.screen import screen

    return screen(workspace, request)


@cli.command(rich_help_panel=ADVICE)
def conflict_rules(preset: Annotated[Path, typer.Argument(help="nsf or nih")] = Path("nsf")) -> None:
    """Print a preset's rules, to edit and pass to --rules.

    Example: collabcast conflict-rules nih > our-rules.toml
    """
    with refusals():
        typer.echo(rules_file(preset), nl=False)


@command(ADVICE, BridgesRequest, files=FILTER_FILES)
def bridges(workspace: Workspace, request: BridgesRequest) -> Answer:
    """List the likeliest new pairs, overall or between groups.

    Example: collabcast bridges --by country --between Brazil --between Portugal
    """
    from app.services.advice.bridges import bridges

    return bridges(workspace, request)


class NetworkToPath(NetworkRequest):
    path: Path = Field(
        description="A .graphml file, a .json file for VOSviewer, or a folder for every format"
    )


@command(ADVICE, NetworkToPath, arguments=["path"], files=FILTER_FILES)
def network(workspace: Workspace, request: NetworkToPath) -> Answer:
    """Write the network as GraphML or for VOSviewer.

    Example: collabcast network coauthors.graphml --years 2020-2024
    """
    from app.services.advice.network_files import save_network

    return save_network(workspace, NetworkRequest(**request.model_dump(exclude={"path"})), request.path)


@command(ADVICE, FilterValuesRequest, arguments=["field", "q"])
def filter_values(workspace: Workspace, request: FilterValuesRequest) -> Answer:
    """List the countries, institutions or other values to filter by.

    Example: collabcast filter-values institution paulo
    """
    from app.services.people.filter_values import filter_values

    return filter_values(workspace, request)
