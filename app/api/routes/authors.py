from typing import Annotated

from fastapi import APIRouter, Path, Query, Response

from app.api.dependencies import DOWNLOADS, CurrentWorkspace, narrowed, respond
from app.services.models.authors import AuthorSearch, FoundAuthors, Profile, ProfileRequest
from app.services.models.requests import Download, Paging
from app.services.people import authors

router = APIRouter(tags=["authors"])


class SearchQuery(Download, AuthorSearch):
    pass


class ProfileQuery(Download, Paging):
    pass


@router.get("/authors", response_model=FoundAuthors, responses=DOWNLOADS)
def search_authors(workspace: CurrentWorkspace, query: Annotated[SearchQuery, Query()]) -> Response:
    """Find people by name, blind to accents, case and the order of names, or by id or ORCID."""
    return respond(authors.search_authors(workspace, query), query, "authors")


@router.get("/authors/{id:path}", response_model=Profile, responses=DOWNLOADS)
def get_author(
    workspace: CurrentWorkspace,
    id: Annotated[str, Path(description="An id, an ORCID or an unambiguous name", examples=["r1042"])],
    query: Annotated[ProfileQuery, Query()],
) -> Response:
    """One person's affiliations, topics and co-authors, with a page of their papers."""
    return respond(authors.profile(workspace, narrowed(ProfileRequest, query, author=id)), query, "profile")
