"""What is loaded. Nothing here needs a numeric library."""

from app.services.models.answers import Provenance
from app.services.models.data import Imports, ImportSummary, Stats, Totals
from app.services.workspace import Workspace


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


def list_imports(workspace: Workspace) -> Imports:
    imports = [
        ImportSummary(id=item.id, loaded_at=item.loaded_at, sources=list(item.sources), records=item.records)
        for item in workspace.ledger.manifest().imports
    ]
    return Imports(imports=imports, provenance=stats(workspace).provenance)
