from typing import Annotated

from fastapi import APIRouter, Path, Query, Response

from app.api.dependencies import DOWNLOADS, CurrentWorkspace, narrowed, respond
from app.contracts.filters import FilterValues, FilterValuesRequest
from app.contracts.requests import Download, Paging
from app.features.people import use_cases
from app.features.people.filter_values import filter_values
from app.features.people.models import AuthorSearch, FoundAuthors, Profile, ProfileRequest

router = APIRouter()


class SearchQuery(Download, AuthorSearch):
    pass


class ProfileQuery(Download, Paging):
    pass


@router.get("/authors", response_model=FoundAuthors, responses=DOWNLOADS)
def search_authors(workspace: CurrentWorkspace, query: Annotated[SearchQuery, Query()]) -> Response:
    """Find people by name, blind to accents, case and the order of names, or by id or ORCID."""
    return respond(use_cases.search_authors(workspace, query), query, "authors")


@router.get("/authors/{id:path}", response_model=Profile, responses=DOWNLOADS)
def get_author(
    workspace: CurrentWorkspace,
    id: Annotated[str, Path(description="An id, an ORCID or an unambiguous name", examples=["r1042"])],
    query: Annotated[ProfileQuery, Query()],
) -> Response:
    """One person's affiliations, topics and co-authors, with a page of their papers."""
    return respond(use_cases.profile(workspace, narrowed(ProfileRequest, query, author=id)), query, "profile")


@router.get("/filter-values", response_model=FilterValues)
def list_filter_values(
    workspace: CurrentWorkspace, query: Annotated[FilterValuesRequest, Query()]
) -> Response:
    """The countries, states, regions, institutions, areas, topics or funders to filter by, the commonest first."""
    return respond(filter_values(workspace, query))
