"""A snapshot's ranker: fitted once for each period, kept on disk, and the default wherever it beats MAA."""

from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from app.core.arrays import Arrays
from app.core.errors import MethodError
from app.core.layers.corpus import Period
from app.core.layers.network import Network
from app.core.progress import Progress, silent
from app.core.ranker.history import History, Texts
from app.core.ranker.scorer import Calibration, Model, Ranker, Validation
from app.core.scores.registry import make_scorer
from app.workspace.caches import per_period
from app.workspace.snapshot import Snapshot

# Raise it with any change to the features or the fitting, so that kept models are fitted again.
RANKER_VERSION = 3
STEM = 7  # letters of a title word that are compared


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
    network = Network(snapshot.corpus, held, snapshot.settings.max_team_size, cache=snapshot.cached_arrays)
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


def texts_of(snapshot: Snapshot) -> Texts:
    # Scripts without spaces between words are compared two characters at a time.
    word = r"[\p{Han}\p{Hiragana}\p{Katakana}]{2}|[\w&&[^\p{Han}\p{Hiragana}\p{Katakana}]]{3,}"
    titles = snapshot.papers["title"].str.to_lowercase().str.normalize("NFKD").str.replace_all(r"\p{Mn}", "")
    stems = titles.str.extract_all(word).list.eval(pl.element().str.head(STEM))
    return Texts(_incidence(stems), _incidence(snapshot.papers["reference_hashes"]))


def _incidence(terms: pl.Series) -> csr_array:
    """Paper x term, from each paper's list of terms; the columns are in the terms' own order."""
    uses = pl.DataFrame({"term": terms}).with_row_index("paper").explode("term").drop_nulls()
    columns = uses["term"].rank("dense").cast(pl.Int32).to_numpy() - 1
    places = uses["paper"].cast(pl.Int32).to_numpy(), columns
    shape = (len(terms), int(columns.max(initial=0)) + 1)
    return csr_array((np.ones(len(uses), np.bool_), places), shape=shape).astype(np.int8)
