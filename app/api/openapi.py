"""What the generated OpenAPI document cannot learn from the routes."""

from typing import Any

from fastapi import FastAPI

from app.api.problems import PROBLEM_TYPE
from app.contracts.answers import Problem

DESCRIPTION = """Who is likely to work with whom, why, and how often that forecast is right.

Year ranges include both ends. Long work answers 202 with a job to poll. Errors are RFC 9457 problem documents.
A request for new years may have to fit a model first. With `Prefer: respond-async` it then answers 202 with a job;
repeat the request when that has ended.
Where the service has API keys, send one as `Authorization: Bearer KEY`."""
ERRORS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Problem, "description": "The request was refused; `detail` says why and what to do"},
    "5XX": {"model": Problem, "description": "The store or the disk is unavailable"},
}


def complete_openapi(app: FastAPI) -> None:
    generate = app.openapi

    def document() -> dict[str, Any]:
        if app.openapi_schema:
            return app.openapi_schema
        schema = generate()
        schema["components"]["securitySchemes"] = {"apiKey": {"type": "http", "scheme": "bearer"}}
        schema["security"] = [{}, {"apiKey": []}]
        for operations in schema["paths"].values():
            for operation in operations.values():
                for status in ERRORS.keys() & operation["responses"].keys():
                    content = {PROBLEM_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
                    operation["responses"][status]["content"] = content
        return schema

    app.openapi = document  # type: ignore[method-assign]
