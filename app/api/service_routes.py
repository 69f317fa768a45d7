"""The routes outside the versioned API: the page, health and metrics."""

from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse, PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from app.api.dependencies import CurrentWorkspace
from app.api.health import Health

WEB = Path(__file__).parents[1] / "web"
router = APIRouter(tags=["service"])


@router.get("/", include_in_schema=False)
async def page() -> FileResponse:
    return FileResponse(WEB / "index.html")


@router.get("/health")
async def health(workspace: CurrentWorkspace, request: Request) -> Health:
    """Answers once the service is ready. It needs no key."""
    state = workspace.state()
    return Health(
        data_version=state.data_version if state else None,
        updating=workspace.updating,
        keys_required=workspace.settings.keys_required,
        may_write=request.state.may_write and not workspace.settings.read_only,
    )


@router.get("/metrics", response_class=PlainTextResponse)
def metrics(request: Request) -> Response:
    """Prometheus metrics."""
    return Response(generate_latest(request.app.state.registry), media_type=CONTENT_TYPE_LATEST)
