"""A snapshot's ranker: fitted once for each period, kept on disk, and the default unless MAA does better."""

from math import sqrt
from typing import NamedTuple

import numpy as np

from app.core.arrays import Arrays
from app.core.errors import MethodError
from app.core.layers.corpus import Period
from app.core.layers.network import Network
from app.core.progress import Progress, silent
from app.core.ranker.calibration import Calibration
from app.core.ranker.fitting import Validation, fit
from app.core.ranker.history import History, history_of
from app.core.ranker.model import Model
from app.core.ranker.scorer import Ranker
from app.core.scores.registry import make_scorer
from app.workspace.caches import per_period
from app.workspace.snapshot import Snapshot
from app.workspace.texts import texts_of
from app.workspace.training import training_corpus, training_digest
from app.workspace.waiting import before_fitting

# Raise it with any change to the features or the fitting, so that kept models are fitted again.
RANKER_VERSION = 5


class Fitted(NamedTuple):
    ranker: Ranker
    validation: Validation


def ranker_scorer(snapshot: Snapshot, period: Period, progress: Progress = silent) -> Ranker:
    """Uses nothing after the period's end. Raises MethodError where its history is too short."""
    fitted = _fitted(snapshot, period, progress=progress)
    if isinstance(fitted, str):
        raise MethodError(f"{fitted} Use MAA (maa), choose more years, or load more papers.")
    return fitted.ranker


def default_method(snapshot: Snapshot, period: Period, progress: Progress = silent) -> tuple[str, str]:
    """The method that `suggest` uses unless told otherwise, and why."""
    fitted = _fitted(snapshot, period, progress=progress)
    if isinstance(fitted, str):
        return "maa", f"{fitted} So MAA is used."
    return choose_method(fitted.validation)


def choose_method(validation: Validation) -> tuple[str, str]:
    """The ranker is the better on most data, so MAA must lead by more than a standard error."""
    first, last, askers, hits, maa_hits = validation
    if maa_hits - hits > sqrt(hits + maa_hits):
        method, verdict = "maa", "MAA is used: it beat the ranker"
    else:
        outcome = "it beat MAA" if hits > maa_hits else "MAA did no better than it, beyond chance,"
        method, verdict = "ranker", f"The ranker is used: {outcome}"
    return method, (
        f"{verdict} at foreseeing this corpus's {Period(first, last) if first < last else last}. "
        f"For {askers:,} authors, the ranker had {hits:,} top-10 hits and MAA {maa_hits:,}."
    )


@per_period
def _fitted(snapshot: Snapshot, period: Period, *, progress: Progress) -> Fitted | str:
    """The ranker, or why there is none."""
    # Periods that hold the same papers share one model.
    years = [year for year in snapshot.totals.papers_by_year if period.first <= year <= period.last]
    network = snapshot.network(Period(min(years, default=period.first), max(years, default=period.last)))
    name = f"ranker-{RANKER_VERSION}-{network.period}-{network.max_team_size}"

    def prepare() -> Arrays:
        # The model is found by what it learns from, so a version that changes none of that takes it over.
        fitted = snapshot.lasting_arrays(
            f"{name}-{training_digest(snapshot)}", lambda: _fit(snapshot, network, progress)
        )
        return fitted if "refusal" in fitted else fitted | history_of(network, texts_of(snapshot)).arrays

    arrays = snapshot.cached_arrays(name, prepare)
    if "refusal" in arrays:
        return str(arrays["refusal"])
    model = Model(*(arrays[part] for part in Model._fields))
    calibration = Calibration(
        int(arrays["horizon"]), float(arrays["slope"]), arrays["intercepts"], arrays["hits"]
    )
    ranker = Ranker(snapshot.corpus, network.period.last, History(arrays), model, calibration)
    return Fitted(ranker, Validation(*arrays["validation"].tolist()))


def _fit(snapshot: Snapshot, network: Network, progress: Progress) -> Arrays:
    before_fitting(network.period)
    progress("Fitting the ranker, once for these years", 0, 0)
    training = Network(training_corpus(snapshot), network.period, network.max_team_size)
    try:
        model, calibration, validation = fit(
            training, texts_of(snapshot), lambda past: make_scorer("maa", past), progress
        )
    except MethodError as refusal:
        return {"refusal": np.array(str(refusal))}
    parts = model._asdict() | calibration._asdict() | {"validation": validation}
    return {name: np.array(part) for name, part in parts.items()}
