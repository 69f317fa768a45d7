"""Structured logs and Prometheus metrics. Neither holds a query string, a header or a body."""

import json
import logging
import time
from datetime import UTC, datetime

from prometheus_client import CollectorRegistry, Gauge, Histogram, ProcessCollector
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.jobs.queue import Jobs
from app.jobs.serving import ServingWorkspace
from app.workspace.stats import stats

log = logging.getLogger("collabcast")
_STANDARD_FIELDS = {*logging.makeLogRecord({}).__dict__, "message", "color_message"}
_METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "event": record.getMessage().strip(),
        }
        line |= {name: value for name, value in record.__dict__.items() if name not in _STANDARD_FIELDS}
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return json.dumps(line, default=str)


def log_as_json() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    log.setLevel(logging.INFO)


def watch_service(registry: CollectorRegistry, workspace: ServingWorkspace, jobs: Jobs) -> None:
    ProcessCollector(registry=registry)
    readings = {
        "papers": ("Papers in the version being served", lambda: stats(workspace).papers),
        "authors": ("Authors in the version being served", lambda: stats(workspace).authors),
        "updating": ("1 while a newer version is being prepared", lambda: int(workspace.updating)),
        "open_jobs": ("Jobs waiting or running", lambda: jobs.open_count),
    }
    for name, (meaning, read) in readings.items():
        Gauge(f"collabcast_{name}", meaning, registry=registry).set_function(read)


class Observer:
    def __init__(self, app: ASGIApp, registry: CollectorRegistry) -> None:
        self.app = app
        labels = ["method", "operation", "status"]
        self.seconds = Histogram("collabcast_request_seconds", "Time to answer", labels, registry=registry)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        started, status = time.perf_counter(), 500

        async def noting_send(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            return await self.app(scope, receive, noting_send)
        finally:
            seconds = time.perf_counter() - started
            method = scope["method"] if scope["method"] in _METHODS else "other"
            operation = getattr(scope.get("route"), "name", "other")
            self.seconds.labels(method, operation, status).observe(seconds)
            if operation != "health":
                fields = {"method": method, "operation": operation, "status": status}
                log.info("request", extra=fields | {"ms": round(seconds * 1000, 1)})
