from typing import Annotated

from fastapi import APIRouter, Query, Response

from app.api.dependencies import DOWNLOADS, CurrentWorkspace, respond
from app.contracts.requests import Download, Paging
from app.features.institutions import use_cases
from app.features.institutions.models import InstitutionDuplicates, Institutions, InstitutionSearch

router = APIRouter()


class InstitutionsQuery(Download, InstitutionSearch):
    pass


class InstitutionDuplicatesQuery(Download, Paging):
    pass


@router.get("/institutions", response_model=Institutions, responses=DOWNLOADS)
def search_institutions(
    workspace: CurrentWorkspace, query: Annotated[InstitutionsQuery, Query()]
) -> Response:
    """Find institutions, with their parts and the spellings that count as each."""
    return respond(use_cases.search_institutions(workspace, query), query, "institutions")


@router.get("/institution-duplicates", response_model=InstitutionDuplicates, responses=DOWNLOADS)
def list_institution_duplicates(
    workspace: CurrentWorkspace, query: Annotated[InstitutionDuplicatesQuery, Query()]
) -> Response:
    """Pairs of institutions that may be one. POST /corrections settles a pair, with `alias` or `apart`."""
    return respond(use_cases.institution_duplicates(workspace, query), query, "institution-duplicates")
