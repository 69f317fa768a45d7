"""Every error leaves the service as an RFC 9457 problem document."""

from collections.abc import Mapping

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from app.contracts.answers import Problem
from app.contracts.errors import EXPECTED_ERRORS, describe_invalid, problem, problem_of

PROBLEM_TYPE = "application/problem+json"
ADVICE = {
    404: "There is no such route. /openapi.json lists them.",
    405: "This route does not take that method.",
}


def problem_response(found: Problem, headers: Mapping[str, str] | None = None) -> Response:
    retry = {"Retry-After": "5"} if found.status in (429, 503) else {}
    # A message may quote text that is not valid Unicode, which pydantic would refuse to write.
    safe = found.model_copy(update={"detail": found.detail.encode(errors="replace").decode()})
    return Response(safe.model_dump_json(), found.status, {**retry, **(headers or {})}, PROBLEM_TYPE)


async def _handle(request: Request, error: Exception) -> Response:
    match error:
        case HTTPException(status_code=status):
            return problem_response(problem(status, ADVICE.get(status, error.detail)), error.headers)
        case RequestValidationError():
            faults = [(one["loc"][1:] or one["loc"], one["msg"]) for one in error.errors()]
            return problem_response(problem(422, describe_invalid(faults)))
        case _ if isinstance(error, EXPECTED_ERRORS):
            return problem_response(problem_of(error))
    return problem_response(problem(500, "The service failed unexpectedly. Its log has the details."))


def report_problems(app: FastAPI) -> None:
    for kind in (*EXPECTED_ERRORS, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, _handle)
