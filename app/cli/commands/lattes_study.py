from __future__ import annotations

from typing import TYPE_CHECKING

from app.cli.command import EVIDENCE, command
from app.cli.list_files import FILTER_FILES, people_file
from app.services.models.answers import Answer
from app.services.models.classification import ClassifyRequest
from app.services.models.networks import NetworksRequest
from app.services.models.pair_table import PairTableRequest

if TYPE_CHECKING:
    from app.services.workspace import Workspace

FILES = FILTER_FILES | {"versus_only": people_file}
FLAGS = {"venues": "--venue", "classifiers": "--classifier"}


@command(EVIDENCE, ClassifyRequest, files=FILES, flags=FLAGS)
def classify(workspace: Workspace, request: ClassifyRequest) -> Answer:
    """Fit five classifiers of pairs, and test them as published and as in life.

    Example: collabcast classify --periods 2005-2012,2013-2018,2019-2024
    """
    from app.services.studies.classification import classify

    return classify(workspace, request)


@command(EVIDENCE, PairTableRequest, files=FILES, flags=FLAGS)
def pair_table(workspace: Workspace, request: PairTableRequest) -> Answer:
    """Export the pairs, features and labels that the classifiers use.

    Example: collabcast pair-table --periods 2005-2012,2013-2018,2019-2024 --output pairs.csv
    """
    from app.services.studies.pair_table import pair_table

    return pair_table(workspace, request)


@command(EVIDENCE, NetworksRequest, files=FILES, flags=FLAGS)
def networks(workspace: Workspace, request: NetworksRequest) -> Answer:
    """Measure and draw a population's network, period by period and by region.

    Example: collabcast networks --periods 2005-2012,2013-2018,2019-2024 --output networks
    """
    from app.services.studies.networks import networks

    return networks(workspace, request)
