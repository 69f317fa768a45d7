from __future__ import annotations

from typing import TYPE_CHECKING

from app.cli.command import command
from app.contracts.answers import Answer
from app.features.map.models import MapRequest

if TYPE_CHECKING:
    from app.workspace.workspace import Workspace


@command(MapRequest, name="map")
def field_map(workspace: Workspace, request: MapRequest) -> Answer:
    """Map the field's research communities, and the ties and gaps between them.

    Example: collabcast map --years 2015-2024 --forecast --output map.html
    """
    from app.features.map.use_cases import field_map

    return field_map(workspace, request)
