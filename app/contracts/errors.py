"""Every failure that a user can cause or mend, and how each is reported."""

from http import HTTPStatus

from pydantic import ValidationError

from app.contracts.answers import Person, Problem
from app.contracts.invalid import describe_invalid as describe_invalid
from app.core.errors import MethodError
from cypher.errors import ForeignGraphError, StoreError
from loaders.errors import InputError


class RequestError(Exception):
    """A request that cannot be answered as it stands. The message gives the cause and the next step."""


class NotFoundError(RequestError):
    pass


class AmbiguousAuthorError(RequestError):
    def __init__(self, message: str, candidates: list[Person]) -> None:
        super().__init__(message)
        self.candidates = candidates


class StateError(RequestError):
    """The request is sound, but the data folder is not in a state to take it."""


class ReadOnlyError(RequestError):
    pass


class BusyError(RequestError):
    pass


# The first match wins.
_STATUSES: dict[type[Exception], int] = {
    NotFoundError: 404,
    AmbiguousAuthorError: 409,
    StateError: 409,
    ReadOnlyError: 403,
    BusyError: 429,
    ForeignGraphError: 409,
    StoreError: 503,
    OSError: 507,
    MemoryError: 507,
    RequestError: 422,
    InputError: 422,
    MethodError: 422,
    ValidationError: 422,
}
EXPECTED_ERRORS = tuple(_STATUSES)


def problem(status: int, detail: str, candidates: list[Person] | None = None) -> Problem:
    return Problem(title=HTTPStatus(status).phrase, status=status, detail=detail, candidates=candidates or [])


def problem_of(error: Exception) -> Problem:
    """What to tell the user about one of EXPECTED_ERRORS."""
    status = next(status for kind, status in _STATUSES.items() if isinstance(error, kind))
    match error:
        case AmbiguousAuthorError():
            return problem(status, str(error), error.candidates)
        case OSError():
            cause = f"{error.filename}: {error.strerror}" if error.filename else error.strerror or error
            return problem(status, f"{cause}. Check the path, its permissions and the free disk space.")
        case MemoryError():
            return problem(status, "There is not enough memory. Close other programs, or narrow the period.")
        case ValidationError():
            return problem(status, describe_invalid([(one["loc"], one["msg"]) for one in error.errors()]))
    return problem(status, str(error))
