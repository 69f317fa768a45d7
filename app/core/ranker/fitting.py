"""Fits the ranker by replaying a period: who was likely at the end of each year, and who then came true."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from app.core.errors import MethodError
from app.core.evaluation.backtest import Future, sample_of, suggest_to
from app.core.layers.corpus import Corpus, Period
from app.core.layers.network import Network
from app.core.progress import Progress, silent
from app.core.ranker.features import FEATURES, SHORTLIST, Viewpoint
from app.core.ranker.history import History, Texts, history_of
from app.core.ranker.learning import Examples, calibrate, learn
from app.core.ranker.scorer import Calibration, Model, Ranker, Validation
from app.core.scores.registry import Scorer

HORIZON = 3  # years, where the period is long enough
CUT_OFFS = 7  # that a model learns from, at most
ENOUGH_LINKS = 3000  # after which earlier cut-offs are left out
FEWEST_LINKS = 20
FADING = 0.7  # a cut-off's weight against the next one's
# Askers at each cut-off: those who went on to find a new co-author, and those who did not.
LINKED_ASKERS, OTHER_ASKERS = 1000, 300
NEGATIVES = 24  # from each shortlist, on average
VALIDATION_ASKERS, VALIDATION_PAIRS = (500, 1500), 150_000_000
VALIDATION_TOP = 10
THIN_YEAR = 0.05  # of the fullest year's papers


class Fit(NamedTuple):
    history: History
    model: Model
    calibration: Calibration
    validation: Validation


def fit(
    network: Network, texts: Texts, rival: Callable[[Network], Scorer], progress: Progress = silent
) -> Fit:
    """A first model, which has not seen the last years, is calibrated on them and tried against `rival`."""
    period = network.period
    years = _years(network.corpus, period)
    if len(years) < 3:
        raise _too_short(period, "it needs papers from at least 3 different years")
    horizon = min(HORIZON, (years[-1] - years[0]) // 2)
    held_from = max(1, sum(year <= years[-1] - horizon for year in years) - 1)

    def past(at: int) -> Network:
        return network.over(Period(period.first, years[at]))

    later: list[Examples] = []
    earlier: list[Examples] = []
    cut_offs = range(len(years) - 2, max(held_from - CUT_OFFS, 0) - 1, -1)
    for done, at in enumerate(cut_offs):
        progress("Fitting the ranker: replaying past years", done, len(cut_offs))
        next_year = Future(past(at), Period(years[at] + 1, years[at + 1]))
        (earlier if at < held_from else later).append(_examples(texts, next_year))
        if sum(each.linked.sum() for each in earlier) >= ENOUGH_LINKS:
            break

    progress("Fitting the ranker: checking it on the last years", 0, 0)
    trial, seen = Future(past(held_from), Period(years[held_from] + 1, years[-1])), _pooled(earlier)
    if min(seen.linked.sum(), (~seen.linked).sum()) < FEWEST_LINKS or not len(trial.askers):
        raise _too_short(period, f"too few of its authors had found new co-authors by {trial.train.last}")
    calibration, validation = _validate(learn(seen), texts, trial, rival(trial.network))
    progress("Fitting the ranker: learning from all years", 0, 0)
    model = learn(_pooled(later + earlier))
    return Fit(history_of(network, texts, years[-1]), model, calibration, validation)


def _too_short(period: Period, cause: str) -> MethodError:
    return MethodError(f"The history of {period} is too short to fit the ranker: {cause}.")


def _years(corpus: Corpus, period: Period) -> list[int]:
    """Those with papers. A few papers dated ahead of the rest make no year of their own."""
    dated = corpus.year[period.holds(corpus.year) & (np.diff(corpus.bylines.indptr) > 0)]
    years, papers = np.unique(dated, return_counts=True)
    full = np.flatnonzero(papers >= THIN_YEAR * papers.max(initial=0))
    return [int(year) for year in years[: full.max(initial=-1) + 1]]


def _examples(texts: Texts, future: Future) -> Examples:
    """Every link in the sampled shortlists, and some of the other pairs with weights that undo the sampling."""
    history = history_of(future.network, texts, future.train.last)
    random = np.random.default_rng(future.train.last)
    authors = np.flatnonzero(history.activity)
    linked = np.diff(future.links.indptr)[authors] > 0
    drawn = 1 / (np.arange(SHORTLIST) + 12)
    drawn = np.minimum(drawn * NEGATIVES / drawn.sum(), 1)
    parts = [Examples(np.zeros((0, len(FEATURES)), np.float32), np.zeros(0, np.bool_), np.zeros(0))]
    for group, wanted in ((authors[linked], LINKED_ASKERS), (authors[~linked], OTHER_ASKERS)):
        # The active are drawn more often: theirs are the high chances, which cost most when wrong.
        odds = np.minimum(history.activity[group] * wanted / history.activity[group].sum(), 1)
        odds = np.maximum(odds, len(group) <= wanted)
        chosen = random.random(len(group)) < odds
        for asker, asker_odds in zip(group[chosen], odds[chosen], strict=True):
            viewpoint = Viewpoint(history, asker, future.corpus.coauthors(asker, future.train.last))
            shortlist = viewpoint.shortlist()
            hits = future.hits(asker, shortlist)
            pair_odds = np.where(hits, 1, drawn[: len(shortlist)])
            kept = random.random(len(shortlist)) < pair_odds
            parts.append(
                Examples(viewpoint.features(shortlist[kept]), hits[kept], 1 / (asker_odds * pair_odds[kept]))
            )
    features, hits, weights = map(np.concatenate, zip(*parts, strict=True))
    # A link weighs 1 on average, so that the penalties meet the evidence that was really seen.
    return Examples(features, hits, weights / (weights[hits].mean() if hits.any() else 1))


def _pooled(latest_first: list[Examples]) -> Examples:
    faded = [
        each._replace(weights=each.weights * FADING**age) for age, each in enumerate(latest_first[:CUT_OFFS])
    ]
    return Examples(*map(np.concatenate, zip(*faded, strict=True)))


def _validate(model: Model, texts: Texts, trial: Future, rival: Scorer) -> tuple[Calibration, Validation]:
    history = history_of(trial.network, texts, trial.train.last)
    ranker = Ranker(trial.corpus, trial.train.last, history, model, Calibration())
    # The rival's time for one asker grows with the number of authors.
    affordable = VALIDATION_PAIRS // int(np.count_nonzero(trial.candidates))
    askers = sample_of(trial.askers, int(np.clip(affordable, *VALIDATION_ASKERS)))
    lists = suggest_to(askers, ranker, trial, 2 * VALIDATION_TOP)
    # Whoever found no new co-author gives no method a hit.
    rivals = suggest_to(askers[trial.link_counts(askers) > 0], rival, trial, VALIDATION_TOP)
    horizon = trial.test.last - trial.train.last
    calibration = calibrate(np.log(lists.scores[lists.filled]), lists.hits[lists.filled], horizon)
    hits = int(lists.hits[:, :VALIDATION_TOP].sum())
    return calibration, Validation(*trial.test, len(askers), hits, int(rivals.hits.sum()))
