"""Puts the service together, and runs it."""

import errno
import pkgutil
import signal
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing, suppress
from importlib import import_module

import uvicorn
from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi.staticfiles import StaticFiles
from prometheus_client import CollectorRegistry

from app.api import routes, service_routes
from app.api.dependencies import API
from app.api.guard import Guard, is_loopback
from app.api.observation import Observer, log_as_json, watch_service
from app.api.openapi import DESCRIPTION, ERRORS, complete_openapi
from app.api.problems import report_problems
from app.services.errors import RequestError
from app.services.models.answers import product_version
from app.services.serving.jobs import Jobs
from app.services.serving.workspace import ServingWorkspace
from app.services.settings import Settings

SHUTDOWN_SECONDS = 10


def create_app(workspace: ServingWorkspace, on_ready: Callable[[], None] = lambda: None) -> FastAPI:
    registry = CollectorRegistry()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        app.state.jobs = Jobs(workspace, f"{API}/jobs")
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
    for module in sorted(pkgutil.iter_modules(routes.__path__), key=lambda module: module.name == "authors"):
        app.include_router(
            import_module(f"{routes.__name__}.{module.name}").router, prefix=API, responses=ERRORS
        )
    app.mount("/static", StaticFiles(directory=service_routes.WEB), "static")
    report_problems(app)
    complete_openapi(app)
    app.add_middleware(Guard, settings=workspace.settings)
    app.add_middleware(
        CORSMiddleware,
        allow_origins=workspace.settings.cors_origins,
        allow_methods=["GET", "POST", "DELETE"],
        allow_headers=["Authorization", "X-API-Key"],
        expose_headers=["Location", "Content-Disposition"],
    )
    app.add_middleware(Observer, registry=registry)
    return app


def listen(settings: Settings, host: str, port: int) -> socket.socket:
    """Claim the address first: a refusal should come before minutes of preparation, not after."""
    if not is_loopback(host) and not settings.keys_required:
        raise RequestError(
            f"Listening on {host} would let other machines in, so it needs API keys. Set COLLABCAST_READ_KEYS "
            "and COLLABCAST_WRITE_KEYS to secrets of 16 characters or more, or leave --host out."
        )
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        advice = (
            "Choose another with --port." if error.errno == errno.EADDRINUSE else "Check --host and --port."
        )
        raise RequestError(f"Cannot listen on {host}:{port}: {error.strerror}. {advice}") from error
    # Accepted connections inherit this; without it each answer on a kept-alive connection waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(workspace: ServingWorkspace, listener: socket.socket, on_ready: Callable[[], None]) -> None:
    log_as_json()
    config = uvicorn.Config(
        create_app(workspace, on_ready),
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
    )
    # Uvicorn shuts down cleanly and then raises the signal again, which should not read as a failure.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
