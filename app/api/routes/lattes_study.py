from fastapi import APIRouter, Response

from app.api.dependencies import CurrentWorkspace, JobQueue, accepted
from app.services.models.classification import ClassifyRequest
from app.services.models.jobs import Job
from app.services.models.networks import NetworksRequest
from app.services.models.pair_table import PairTableRequest
from app.services.studies.classification import classify
from app.services.studies.networks import networks
from app.services.studies.pair_table import pair_table
from app.services.studies.periods import periods_of, three_periods

router = APIRouter(tags=["Lattes study"])


@router.post("/classify", status_code=202, response_model=Job)
def start_classification(workspace: CurrentWorkspace, jobs: JobQueue, request: ClassifyRequest) -> Response:
    """Five classifiers of pairs under the published protocol and a forward one, for one population or two."""
    three_periods(workspace.snapshot(), request)
    return accepted(jobs.start("classify", "Classifiers", classify, request))


@router.post("/pair-table", status_code=202, response_model=Job)
def start_pair_table(workspace: CurrentWorkspace, jobs: JobQueue, request: PairTableRequest) -> Response:
    """The pairs, features and labels that the classifiers use. The job's `pairs.csv` holds them too."""
    three_periods(workspace.snapshot(), request)
    return accepted(jobs.start("pair-table", "Pair table", pair_table, request))


@router.post("/networks", status_code=202, response_model=Job)
def start_networks(workspace: CurrentWorkspace, jobs: JobQueue, request: NetworksRequest) -> Response:
    """Size, mean degree, density, regions and a drawing of each period's network, for one population or two."""
    periods_of(workspace.snapshot(), request)
    return accepted(jobs.start("networks", "Networks by period", networks, request))
