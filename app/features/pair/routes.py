from typing import Annotated

from fastapi import APIRouter, Query, Response

from app.api.dependencies import DOWNLOADS, AsFile, CurrentWorkspace, narrowed, respond
from app.contracts.requests import Download
from app.features.pair import use_cases
from app.features.pair.models import Pair, PairRequest

router = APIRouter()


class PairQuery(Download, PairRequest):
    pass


@router.get("/pair", response_model=Pair, responses=DOWNLOADS)
def get_pair(workspace: CurrentWorkspace, query: Annotated[PairQuery, Query()]) -> Response:
    """Every score of two people, MAA's parts, the evidence, and why `b` is or is not on the list of `a`."""
    return respond(use_cases.pair(workspace, narrowed(PairRequest, query)), query, "pair")


@router.post("/pair", response_model=Pair, responses=DOWNLOADS)
def explain_pair(workspace: CurrentWorkspace, request: PairRequest, download: AsFile) -> Response:
    """The same, for lists of people that are too long for an address."""
    return respond(use_cases.pair(workspace, request), download, "pair")
