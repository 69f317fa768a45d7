from __future__ import annotations

from typing import TYPE_CHECKING

from app.cli.command import PEOPLE, command
from app.services.models.answers import Answer
from app.services.models.authors import AuthorSearch, ProfileRequest

if TYPE_CHECKING:
    from app.services.workspace import Workspace


@command(PEOPLE, AuthorSearch, arguments=["q"])
def authors(workspace: Workspace, request: AuthorSearch) -> Answer:
    """Find people by name, id or ORCID.

    Example: collabcast authors "okafor ada"
    """
    from app.services.people.authors import search_authors

    return search_authors(workspace, request)


@command(PEOPLE, ProfileRequest, arguments=["author"])
def profile(workspace: Workspace, request: ProfileRequest) -> Answer:
    """Show one person's papers, affiliations and co-authors.

    Example: collabcast profile "Okafor, Ada"
    """
    from app.services.people.authors import profile

    return profile(workspace, request)
