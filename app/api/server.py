"""Listens on an address, and runs the service there."""

import errno
import signal
import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from app.api.guard import is_loopback
from app.api.main import create_app
from app.api.observation import log_as_json
from app.contracts.errors import RequestError
from app.jobs.serving import ServingWorkspace
from app.workspace.settings import Settings

SHUTDOWN_SECONDS = 10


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
