"""A snapshot's ranker: fitted once for each period, kept on disk, and the default wherever it beats MAA."""

from typing import NamedTuple

import numpy as np

from app.core.arrays import Arrays
from app.core.errors import MethodError
from app.core.layers.corpus import Period
from app.core.layers.network import Network
from app.core.progress import Progress, silent
from app.core.ranker.history import History
from app.core.ranker.scorer import Calibration, Model, Ranker, Validation
from app.core.scores.registry import make_scorer
from app.workspace.caches import per_period
from app.workspace.snapshot import Snapshot
from app.workspace.texts import texts_of
from app.workspace.waiting import before_fitting

# Raise it with any change to the features or the fitting, so that kept models are fitted again.
RANKER_VERSION = 3


class Fitted(NamedTuple):
    ranker: Ranker
    validation: Validation


def ranker_scorer(snapshot: Snapshot, period: Period, progress: Progress = silent) -> Ranker:
    """Uses nothing after the period's end. Raises MethodError where its history is too short."""
    fitted = _fitted(snapshot, period, progress=progress)
    if isinstance(fitted, str):
        raise MethodError(f"{fitted} Use the method maa, choose more years, or load more papers.")
    return fitted.ranker


def default_method(snapshot: Snapshot, period: Period, progress: Progress = silent) -> tuple[str, str]:
    """The method that `suggest` uses unless told otherwise, and why."""
    fitted = _fitted(snapshot, period, progress=progress)
    if isinstance(fitted, str):
        return "maa", f"{fitted} So MAA is used."
    first, last, askers, hits, maa_hits = fitted.validation
    years = Period(first, last) if first < last else last
    result = f"{hits:,} top-10 hits against MAA's {maa_hits:,}, for {askers:,} authors"
    if hits > maa_hits:
        return (
            "ranker",
            f"The ranker is used: it beat MAA at foreseeing this corpus's {years}, with {result}.",
        )
    return (
        "maa",
        f"MAA is used: the ranker did not beat it at foreseeing this corpus's {years}, with {result}.",
    )


@per_period
def _fitted(snapshot: Snapshot, period: Period, *, progress: Progress) -> Fitted | str:
    """The ranker, or why there is none."""

    # Periods that hold the same papers share one model.
    years = [year for year in snapshot.totals.papers_by_year if period.first <= year <= period.last]
    held = Period(min(years, default=period.first), max(years, default=period.last))
    network = snapshot.network(held)
    name = f"ranker-{RANKER_VERSION}-{held}-{network.max_team_size}"
    arrays = snapshot.cached_arrays(name, lambda: _fit(snapshot, network, progress))
    if "refusal" in arrays:
        return str(arrays["refusal"])
    horizon, slope, intercept = arrays["calibration"].tolist()
    model = Model(*(arrays[part] for part in Model._fields))
    calibration = Calibration(int(horizon), slope, intercept)
    ranker = Ranker(snapshot.corpus, held.last, History(arrays), model, calibration)
    return Fitted(ranker, Validation(*arrays["validation"].tolist()))


def _fit(snapshot: Snapshot, network: Network, progress: Progress) -> Arrays:
    from app.core.ranker.fitting import fit

    before_fitting(network.period)
    progress("Fitting the ranker: reading titles and references", 0, 0)
    try:
        fitted = fit(network, texts_of(snapshot), lambda past: make_scorer("maa", past), progress)
    except MethodError as refusal:
        return {"refusal": np.array(str(refusal))}
    return {
        **fitted.history.arrays,
        **fitted.model._asdict(),
        "calibration": np.array(fitted.calibration),
        "validation": np.array(fitted.validation),
    }
