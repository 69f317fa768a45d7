from __future__ import annotations

from typing import TYPE_CHECKING

from pydantic import Field

from app.cli.command import ADVICE, command
from app.cli.list_files import FILTER_FILES, people_file
from app.services.errors import RequestError
from app.services.models.answers import Answer
from app.services.models.filters import LIST_HELP, PeopleList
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
    from app.services import suggestions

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
    from app.services.pair import pair

    return pair(workspace, request)
