from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import Field

from app.cli.command import command
from app.cli.list_files import FILTER_FILES
from app.contracts.answers import Answer
from app.features.network.models import NetworkRequest

if TYPE_CHECKING:
    from app.workspace.workspace import Workspace


class NetworkToPath(NetworkRequest):
    path: Path = Field(
        description="A .graphml file, a .json file for VOSviewer, or a folder for every format"
    )


@command(NetworkToPath, arguments=["path"], files=FILTER_FILES)
def network(workspace: Workspace, request: NetworkToPath) -> Answer:
    """Write the network as GraphML or for VOSviewer.

    Example: collabcast network coauthors.graphml --years 2020-2024
    """
    from app.features.network.use_cases import save_network

    return save_network(workspace, NetworkRequest(**request.model_dump(exclude={"path"})), request.path)
