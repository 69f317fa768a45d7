"""Shows how a list is read, before any feature acts on it."""

from app.directory.lists import read_people
from app.features.lists.models import CheckedList, CheckListRequest
from app.workspace.provenance import with_lists_abridged
from app.workspace.workspace import Workspace


def check_list(workspace: Workspace, request: CheckListRequest) -> CheckedList:
    snapshot = workspace.snapshot()
    reading = read_people(snapshot, request.people, request.columns).shown()
    return CheckedList(**dict(reading), provenance=snapshot.provenance(with_lists_abridged(request)))
