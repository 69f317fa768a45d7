"""Lets a caller who can follow a job be given one, instead of waiting in the dark while a model is fitted."""

from collections.abc import Callable
from contextvars import ContextVar

from app.core.layers.corpus import Period

# For the present request: whether the fit for a period should become a job.
defers_fitting: ContextVar[Callable[[Period], bool]] = ContextVar(
    "defers_fitting", default=lambda period: False
)


class WouldWaitError(Exception):
    def __init__(self, period: Period) -> None:
        self.period = period


def before_fitting(period: Period) -> None:
    if defers_fitting.get()(period):
        raise WouldWaitError(period)
