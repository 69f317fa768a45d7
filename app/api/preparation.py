"""A request that needs a model fitted first can be answered with a job, as RFC 7240 describes.

The caller sends `Prefer: respond-async`, follows the job, and then repeats its request. Other callers wait.
"""

from fastapi import Request, Response

from app.api.dependencies import accepted
from app.api.problems import problem_response
from app.contracts.errors import EXPECTED_ERRORS, problem_of
from app.workspace.waiting import WouldWaitError, defers_fitting


async def offer_preparation(request: Request) -> None:
    if "respond-async" in request.headers.get("Prefer", "").lower():
        defers_fitting.set(request.app.state.preparations.is_due)


def start_preparation(request: Request, error: Exception) -> Response:
    assert isinstance(error, WouldWaitError)
    try:
        response = accepted(request.app.state.preparations.job_for(error.period))
    except EXPECTED_ERRORS as refusal:
        return problem_response(problem_of(refusal))
    response.headers["Preference-Applied"] = "respond-async"
    return response
