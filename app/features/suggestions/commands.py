from __future__ import annotations

from typing import TYPE_CHECKING

from pydantic import Field

from app.cli.command import command
from app.cli.list_files import FILTER_FILES, people_file
from app.contracts.answers import Answer
from app.contracts.errors import RequestError
from app.contracts.filters import LIST_HELP, PeopleList
from app.contracts.requests import AuthorQuery, Request
from app.features.conflicts.models import SCREEN_FILES
from app.features.newcomer.models import NewcomerRequest, OwnPapers
from app.features.suggestions.models import ListOptions, SuggestManyRequest, SuggestRequest

if TYPE_CHECKING:
    from app.workspace.workspace import Workspace


class ForWhom(Request):
    author: AuthorQuery | None = Field(None, description="An id, an ORCID or an unambiguous name")
    authors: PeopleList = Field([], description=f"Make a list for each person in this file: {LIST_HELP}")
    everyone: bool = Field(False, description="Make a list for everyone who published in the period")


class AnySuggestRequest(ListOptions, OwnPapers, ForWhom):
    pass


@command(
    AnySuggestRequest,
    arguments=["author"],
    files={"authors": people_file, "rules": SCREEN_FILES["rules"], **FILTER_FILES},
    flags={"authors": "--authors-file", "name": "--as"},
)
def suggest(workspace: Workspace, request: AnySuggestRequest) -> Answer:
    """Suggest new collaborators for one person, a list of people, everyone, or a newcomer who is not loaded.

    Example: collabcast suggest "Okafor, Ada" --country Brazil --other-institutions

    Example: collabcast suggest --papers applicant.bib --as "Lima, Rui"
    """
    from app.features.suggestions import use_cases as suggestions

    options = request.model_dump(exclude=set(ForWhom.model_fields), exclude_unset=True)
    is_newcomer = bool(request.papers or request.orcid or request.doi)
    if sum(map(bool, (request.author, request.authors, request.everyone, is_newcomer))) != 1:
        raise RequestError(
            "Say for whom: give exactly one of AUTHOR, --authors-file, --everyone, "
            "and a newcomer's --papers, --orcid or --doi."
        )
    if is_newcomer:
        from app.features.newcomer.use_cases import suggest_for_newcomer

        return suggest_for_newcomer(workspace, NewcomerRequest(**options))
    if not options.keys().isdisjoint(OwnPapers.model_fields):
        raise RequestError("--as, --encoding, --rules and --on are for a newcomer. Give their --papers too.")
    if request.author:
        return suggestions.suggest(workspace, SuggestRequest(author=request.author, **options))
    if request.authors:
        return suggestions.suggest_many(workspace, SuggestManyRequest(authors=request.authors, **options))
    return suggestions.suggest_everyone(workspace, ListOptions(**options))
