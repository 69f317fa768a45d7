from __future__ import annotations

from typing import TYPE_CHECKING

from app.cli.command import command
from app.cli.list_files import FILTER_FILES, people_file
from app.contracts.answers import Answer
from app.features.lattes.models.classification import ClassifyRequest
from app.features.lattes.models.networks import NetworksRequest
from app.features.lattes.models.pair_table import PairTableRequest

if TYPE_CHECKING:
    from app.workspace.workspace import Workspace

FILES = FILTER_FILES | {"versus_only": people_file}
FLAGS = {"venues": "--venue", "classifiers": "--classifier"}


@command(ClassifyRequest, files=FILES, flags=FLAGS)
def classify(workspace: Workspace, request: ClassifyRequest) -> Answer:
    """Fit five classifiers of pairs, and test them as published and as in life.

    Example: collabcast classify --periods 2005-2012,2013-2018,2019-2024
    """
    from app.features.lattes.classification import classify

    return classify(workspace, request)


@command(PairTableRequest, files=FILES, flags=FLAGS)
def pair_table(workspace: Workspace, request: PairTableRequest) -> Answer:
    """Export the pairs, features and labels that the classifiers use.

    Example: collabcast pair-table --periods 2005-2012,2013-2018,2019-2024 --output pairs.csv
    """
    from app.features.lattes.pair_table import pair_table

    return pair_table(workspace, request)


@command(NetworksRequest, files=FILES, flags=FLAGS)
def networks(workspace: Workspace, request: NetworksRequest) -> Answer:
    """Measure and draw a population's network, period by period and by region.

    Example: collabcast networks --periods 2005-2012,2013-2018,2019-2024 --output networks
    """
    from app.features.lattes.networks import networks

    return networks(workspace, request)
