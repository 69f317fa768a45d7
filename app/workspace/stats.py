"""What is loaded, from the counts that are stored with the graph."""

from app.contracts.answers import Provenance
from app.contracts.totals import Stats, Totals
from app.workspace.workspace import Workspace


def stats(workspace: Workspace) -> Stats:
    state = workspace.state()
    totals = Totals.model_validate_json(state.totals) if state else Totals()
    version = state.data_version if state else None
    return Stats(
        **dict(totals),
        data_version=version,
        store=workspace.store.name,
        read_only=workspace.settings.read_only,
        provenance=Provenance(data_version=version),
    )
