from __future__ import annotations

from typing import TYPE_CHECKING

from app.cli.command import command
from app.contracts.answers import Answer
from app.contracts.filters import FilterValuesRequest
from app.features.people.models import AuthorSearch, ProfileRequest

if TYPE_CHECKING:
    from app.workspace.workspace import Workspace


@command(AuthorSearch, arguments=["q"])
def authors(workspace: Workspace, request: AuthorSearch) -> Answer:
    """Find people by name, id or ORCID.

    Example: collabcast authors "okafor ada"
    """
    from app.features.people.use_cases import search_authors

    return search_authors(workspace, request)


@command(ProfileRequest, arguments=["author"])
def profile(workspace: Workspace, request: ProfileRequest) -> Answer:
    """Show one person's papers, affiliations and co-authors.

    Example: collabcast profile "Okafor, Ada"
    """
    from app.features.people.use_cases import profile

    return profile(workspace, request)


@command(FilterValuesRequest, arguments=["field", "q"])
def filter_values(workspace: Workspace, request: FilterValuesRequest) -> Answer:
    """List the countries, institutions or other values to filter by.

    Example: collabcast filter-values institution paulo
    """
    from app.features.people.filter_values import filter_values

    return filter_values(workspace, request)
