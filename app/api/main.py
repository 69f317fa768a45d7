"""Puts the service together."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing

from fastapi import Depends, FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi.staticfiles import StaticFiles
from prometheus_client import CollectorRegistry

from app.api import job_routes, service_routes
from app.api.dependencies import API
from app.api.guard import Guard
from app.api.observation import Observer, watch_service
from app.api.openapi import DESCRIPTION, ERRORS, complete_openapi
from app.api.preparation import offer_preparation, start_preparation
from app.api.problems import report_problems
from app.contracts.answers import product_version
from app.contracts.features import feature_modules
from app.jobs.preparing import Preparations
from app.jobs.queue import Jobs
from app.jobs.serving import ServingWorkspace
from app.workspace.waiting import WouldWaitError


def create_app(workspace: ServingWorkspace, on_ready: Callable[[], None] = lambda: None) -> FastAPI:
    registry = CollectorRegistry()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        app.state.jobs = Jobs(workspace, f"{API}/jobs")
        app.state.preparations = Preparations(workspace, app.state.jobs)
        with closing(app.state.jobs), closing(workspace):
            watch_service(registry, workspace, app.state.jobs)
            workspace.follow()
            on_ready()
            yield

    app = FastAPI(
        title="Collabcast",
        version=product_version(),
        description=DESCRIPTION,
        lifespan=lifespan,
        generate_unique_id_function=lambda route: route.name,
        docs_url=None,  # both viewers load their code from other sites
        redoc_url=None,
    )
    app.state.workspace, app.state.registry = workspace, registry
    app.include_router(service_routes.router)
    # An author's id may hold slashes, so /authors/{id} would swallow the routes below it if it came first.
    for name, routes in sorted(feature_modules("routes"), key=lambda feature: feature[0] == "people"):
        app.include_router(
            routes.router,
            prefix=API,
            tags=[name],
            responses=ERRORS,
            dependencies=[Depends(offer_preparation)],
        )
    app.include_router(job_routes.router, prefix=API, responses=ERRORS)
    app.mount("/static", StaticFiles(directory=service_routes.WEB), "static")
    report_problems(app)
    app.add_exception_handler(WouldWaitError, start_preparation)
    complete_openapi(app)
    app.add_middleware(Guard, settings=workspace.settings)
    app.add_middleware(
        CORSMiddleware,
        allow_origins=workspace.settings.cors_origins,
        allow_methods=["GET", "POST", "DELETE"],
        allow_headers=["Authorization", "X-API-Key", "Prefer"],
        expose_headers=["Location", "Content-Disposition"],
    )
    app.add_middleware(Observer, registry=registry)
    return app
