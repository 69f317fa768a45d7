from fastapi import APIRouter, Response

from app.api.dependencies import WRITES, CurrentWorkspace, JobQueue, accepted
from app.contracts.jobs import Job
from app.features.browser.models import BrowserQueries, Publication
from app.features.browser.publish import neo4j_of, publish
from app.features.browser.queries import browser_queries
from app.features.suggestions.models import ListOptions

router = APIRouter()
JOB_RESULTS = [Publication]


@router.get("/browser-queries")
def get_browser_queries(workspace: CurrentWorkspace) -> BrowserQueries:
    """Ready Cypher queries and a style sheet for Neo4j Browser."""
    return browser_queries(workspace)


@router.post("/publish", status_code=202, response_model=Job, dependencies=WRITES)
def start_publication(workspace: CurrentWorkspace, jobs: JobQueue, request: ListOptions) -> Response:
    """Write everyone's suggestions into Neo4j as SUGGESTED relationships, in place of earlier ones."""
    neo4j_of(workspace)
    workspace.snapshot().period(request.years)
    return accepted(jobs.start("publish", "Publication to Neo4j", publish, request, changes_data=True))
