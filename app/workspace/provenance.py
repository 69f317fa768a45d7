"""Provenance for the advice, whose requests may hold whole lists and texts."""

import hashlib

from app.contracts.answers import Provenance
from app.contracts.requests import Request
from app.core.layers.corpus import Period
from app.core.scores.eta import Eta, format_eta
from app.workspace.snapshot import Snapshot

MAX_QUOTED_LENGTH = 1000


def with_lists_abridged(request: Request) -> Request:
    """A batch repeats its provenance on every line, so a long list or text gives way to its digest."""
    abridged = {}
    for field, value in request:
        if value and isinstance(value, list | str) and len(text := str(value)) > MAX_QUOTED_LENGTH:
            digest = f"sha256:{hashlib.sha256(text.encode(errors='replace')).hexdigest()[:16]}"
            abridged[field] = [digest] if isinstance(value, list) else digest
    return request.model_copy(update=abridged) if abridged else request


def provenance_of(
    snapshot: Snapshot, request: Request, period: Period, method: str, eta: Eta | None
) -> Provenance:
    weights = {"eta": format_eta(eta)} if eta else {}
    limit = snapshot.settings.max_team_size
    return snapshot.provenance(with_lists_abridged(request), period, method, max_team_size=limit, **weights)
