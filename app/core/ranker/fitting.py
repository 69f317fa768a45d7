"""Fits the ranker by replaying a period: who was likely at the end of each year, and who then came true."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from app.core.arrays import Floats, Ints, Mask
from app.core.errors import MethodError
from app.core.evaluation.backtest import Future, sample_of, suggest_to
from app.core.layers.corpus import Period
from app.core.layers.network import Network
from app.core.progress import Progress, silent
from app.core.ranker.asker import SHORTLIST, Asker, Scope
from app.core.ranker.calibration import Calibration, calibrate
from app.core.ranker.features import FEATURES
from app.core.ranker.history import History, Texts, history_of
from app.core.ranker.model import Examples, Model, learn
from app.core.ranker.papers import years_with_papers
from app.core.scores.base import Scorer

HORIZON = 3  # years, where the period is long enough
CUT_OFFS = 7  # that a model learns from, at most
ENOUGH_LINKS = 4000  # after which earlier cut-offs are left out
FEWEST_LINKS = 20
FADING = 0.7  # a cut-off's weight against the next one's
DELAY = 0.6  # a link's weight against one that came a year sooner
# Askers at each cut-off: those who went on to find a new co-author, and those who did not.
LINKED_ASKERS, OTHER_ASKERS = 800, 200
# Unlinked pairs are drawn from each shortlist, about 10 on average and the first most often.
DRAWN = 4 / (np.arange(SHORTLIST) + 12)
VALIDATION_ASKERS, VALIDATION_PAIRS = (500, 1500), 150_000_000
VALIDATION_TOP, CALIBRATION_TOP = 10, 15


class Validation(NamedTuple):
    """Top-10 hits in the period's last years, of a model that had not seen them and of its rival."""

    first_year: int
    last_year: int
    askers: int
    hits: int
    rival_hits: int


class Fit(NamedTuple):
    model: Model
    calibration: Calibration
    validation: Validation


class Replay(NamedTuple):
    """Pairs from the shortlists at one cut-off."""

    features: Floats
    delays: Ints  # years from the cut-off to their first paper, or 0 for none within the horizon
    weights: Floats  # how many pairs each stands for


def fit(
    network: Network, texts: Texts, rival: Callable[[Network], Scorer], progress: Progress = silent
) -> Fit:
    """A first model, which has not seen the last years, is tried on them against `rival`."""
    period = network.period
    years = years_with_papers(network.corpus, period)
    if len(years) < 3:
        raise _too_short(period, "it needs papers from at least 3 different years")
    horizon = min(HORIZON, (years[-1] - years[0]) // 2)
    held_from = max(1, sum(year <= years[-1] - horizon for year in years) - 1)
    trial = Future(
        network.over(Period(period.first, years[held_from])), Period(years[held_from] + 1, years[-1])
    )
    trial_history = history_of(trial.network, texts)

    replays: dict[int, Replay] = {}
    yearly_links: list[csr_array] = []
    cut_offs = range(len(years) - 2, max(held_from - CUT_OFFS, 0) - 1, -1)
    for done, at in enumerate(cut_offs):
        progress("Fitting the ranker: replaying past years", done, len(cut_offs))
        past = network.over(Period(period.first, years[at]))
        yearly_links.insert(0, Future(past, Period(years[at] + 1, years[at + 1])).links)
        history = trial_history if at == held_from else history_of(past, texts)
        replays[at] = _replay(past, history, yearly_links[:HORIZON])
        if sum(_linked(one, held_from - at).sum() for at, one in replays.items()) >= ENOUGH_LINKS:
            break

    seen = _examples(replays, held_from)
    if (
        min(seen.linked.sum(), (~seen.linked).sum()) < FEWEST_LINKS
        or not trial_history.present[trial.askers].any()
    ):
        raise _too_short(period, f"too few of its authors had found new co-authors by {trial.train.last}")
    progress("Fitting the ranker: learning", 0, 0)
    first_model, model = learn(seen), learn(_examples(replays, len(years) - 1))
    progress("Fitting the ranker: checking it on the last years", 0, 0)
    return Fit(model, *_check(first_model, model, trial, trial_history, rival(trial.network)))


def _too_short(period: Period, cause: str) -> MethodError:
    return MethodError(f"The history of {period} is too short to fit the ranker: {cause}.")


def _replay(past: Network, history: History, yearly_links: list[csr_array]) -> Replay:
    """Every link in the sampled shortlists, and some of the other pairs with weights that undo the sampling."""
    random = np.random.default_rng(past.period.last)
    delays = sum((links * delay for delay, links in enumerate(yearly_links[1:], 2)), yearly_links[0])
    delay_of = np.zeros(past.corpus.author_count, np.int8)
    authors = np.flatnonzero(history.present)
    linked = np.diff(delays.indptr)[authors] > 0
    parts = [Replay(np.zeros((0, len(FEATURES)), np.float32), delay_of[:0], np.zeros(0))]
    for group, wanted in ((authors[linked], LINKED_ASKERS), (authors[~linked], OTHER_ASKERS)):
        # The active are drawn more often: theirs are the high chances, which cost most when wrong.
        odds = np.minimum(history.activity[group] * wanted / history.activity[group].sum(), 1)
        odds = np.maximum(odds, len(group) <= wanted)
        chosen = random.random(len(group)) < odds
        for author, asker_odds in zip(group[chosen], odds[chosen], strict=True):
            asker = Asker(history, author, past.corpus.coauthors(author, past.period.last))
            shortlists = [asker.shortlist(scope) for scope in Scope]
            others, row = np.concatenate(shortlists), slice(*delays.indptr[author : author + 2])
            delay_of[delays.indices[row]] = delays.data[row]
            found = delay_of[others]
            delay_of[delays.indices[row]] = 0
            pair_odds = np.where(found, 1, np.concatenate([DRAWN[: len(one)] for one in shortlists]))
            kept = random.random(len(others)) < pair_odds
            parts.append(
                Replay(asker.features(others[kept]), found[kept], 1 / (asker_odds * pair_odds[kept]))
            )
    return Replay(*map(np.concatenate, zip(*parts, strict=True)))


def _linked(replay: Replay, years: int) -> Mask:
    linked: Mask = (replay.delays > 0) & (replay.delays <= years)
    return linked


def _exposure(years: int) -> float:
    """So many years, with each counted as a link in it is."""
    return sum(DELAY**year for year in range(min(years, HORIZON)))


def _examples(replays: dict[int, Replay], now: int) -> Examples:
    """What the latest cut-offs had shown by the cut-off `now`."""
    parts = []
    for age, at in enumerate([at for at in replays if at < now][:CUT_OFFS]):
        features, delays, weights = replays[at]
        linked = _linked(replays[at], now - at)
        # A link weighs 1 on average, so that the penalties meet the evidence that was really seen.
        weights = weights / (weights[linked].mean() if linked.any() else 1) * FADING**age
        weights[linked] *= DELAY ** (delays[linked] - 1.0)
        parts.append(Examples(features, linked, weights, np.full(len(linked), np.log(_exposure(now - at)))))
    return Examples(*map(np.concatenate, zip(*parts, strict=True)))


def _check(
    first_model: Model, model: Model, trial: Future, history: History, rival: Scorer
) -> tuple[Calibration, Validation]:
    """Counts the first model's hits in the last years, and calibrates on each scope's lists in them."""
    # The rival's time for one asker grows with the number of authors.
    affordable = VALIDATION_PAIRS // int(np.count_nonzero(trial.candidates))
    askers = sample_of(
        trial.askers[history.present[trial.askers]], int(np.clip(affordable, *VALIDATION_ASKERS))
    )
    hits, listed = 0, []
    for author in askers.tolist():
        asker = Asker(history, author, trial.corpus.coauthors(author, trial.train.last))
        others = np.concatenate([asker.shortlist(scope) for scope in Scope])
        features, linked = asker.features(others), trial.hits(author, others)
        order = np.argsort(-first_model.log_odds(features), kind="stable")
        hits += int(linked[order[:VALIDATION_TOP]].sum())
        scopes = asker.elsewhere[others].astype(np.int64)
        heads = np.concatenate([order[scopes[order] == scope][:CALIBRATION_TOP] for scope in Scope])
        listed.append((features[heads], scopes[heads], linked[heads]))
    features, scopes, linked = map(np.concatenate, zip(*listed, strict=True))
    horizon = trial.test.last - trial.train.last
    calibration = calibrate(model.log_odds(features), scopes, linked, horizon, np.log(horizon))
    # Whoever found no new co-author gives no method a hit.
    rivals = suggest_to(askers[trial.link_counts(askers) > 0], rival, trial, VALIDATION_TOP)
    return calibration, Validation(*trial.test, len(askers), hits, int(rivals.hits.sum()))
