from __future__ import annotations

from typing import TYPE_CHECKING

from app.cli.command import command
from app.contracts.answers import Answer
from app.contracts.requests import Paging
from app.features.corrections.models import ApartRequest, Changes
from app.features.institutions.models import InstitutionSearch

if TYPE_CHECKING:
    from app.workspace.workspace import Workspace


@command(InstitutionSearch, arguments=["q"])
def institutions(workspace: Workspace, request: InstitutionSearch) -> Answer:
    """Find institutions, and the spellings that count as each.

    Example: collabcast institutions "sao paulo"
    """
    from app.features.institutions.use_cases import search_institutions

    return search_institutions(workspace, request)


@command(Paging)
def institution_duplicates(workspace: Workspace, request: Paging) -> Answer:
    """List pairs of institutions that may be one.

    Example: collabcast institution-duplicates --limit 200 -o pairs.xlsx
    """
    from app.features.institutions.use_cases import institution_duplicates

    return institution_duplicates(workspace, request)


@command(ApartRequest, arguments=["institution", "other"])
def apart(workspace: Workspace, request: ApartRequest) -> Answer:
    """Keep two institutions or spellings apart.

    Example: collabcast apart "Univ Milano Bicocca" "Univ Milan"
    """
    from app.features.corrections.use_cases import correct

    return correct(workspace, Changes(apart=[request]))
