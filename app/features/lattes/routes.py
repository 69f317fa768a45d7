from fastapi import APIRouter, Response

from app.api.dependencies import CurrentWorkspace, JobQueue, accepted
from app.contracts.jobs import Job
from app.features.lattes.classification import classify
from app.features.lattes.models.classification import Classification, ClassifyRequest
from app.features.lattes.models.networks import Networks, NetworksRequest
from app.features.lattes.models.pair_table import PairTable, PairTableRequest
from app.features.lattes.networks import networks
from app.features.lattes.pair_table import pair_table
from app.workspace.periods import periods_of, three_periods

router = APIRouter()
JOB_RESULTS = [Classification, PairTable, Networks]


@router.post("/classify", status_code=202, response_model=Job)
def start_classification(workspace: CurrentWorkspace, jobs: JobQueue, request: ClassifyRequest) -> Response:
    """Five classifiers of pairs under the published protocol and a forward one, for one population or two."""
    three_periods(workspace.snapshot(), request.periods)
    return accepted(jobs.start("classify", "Classifier study", classify, request))


@router.post("/pair-table", status_code=202, response_model=Job)
def start_pair_table(workspace: CurrentWorkspace, jobs: JobQueue, request: PairTableRequest) -> Response:
    """The pairs, features and labels that the classifiers use. The job's `pairs.csv` holds them too."""
    three_periods(workspace.snapshot(), request.periods)
    return accepted(jobs.start("pair-table", "Pair table", pair_table, request))


@router.post("/networks", status_code=202, response_model=Job)
def start_networks(workspace: CurrentWorkspace, jobs: JobQueue, request: NetworksRequest) -> Response:
    """Size, mean degree, density, regions and a drawing of each period's network, for one population or two."""
    periods_of(workspace.snapshot(), request.periods)
    return accepted(jobs.start("networks", "Networks by period", networks, request))
