"""The shapes that a job's result can take, for the OpenAPI document."""

from functools import reduce
from operator import or_

from pydantic import Field, create_model

from app.contracts.features import feature_modules
from app.contracts.jobs import Job

_RESULTS = [kind for _, routes in feature_modules("routes") for kind in getattr(routes, "JOB_RESULTS", ())]
JobWithResult = create_model(
    "JobWithResult",
    __base__=Job,
    result=(
        reduce(or_, _RESULTS) | None,
        Field(None, description="Once done, the JSON that the command named by `kind` prints"),
    ),
)
