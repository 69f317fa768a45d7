"""Replays `suggest` at the end of past years, and counts what came true."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from app.contracts.errors import RequestError
from app.contracts.methods import METHOD_TITLES, by_method
from app.core.arrays import Ints, Mask
from app.core.errors import MethodError
from app.core.evaluation import backtest as core
from app.core.evaluation import list_metrics
from app.core.evaluation.backtest import Future, Lists
from app.core.layers.corpus import Period
from app.core.ranker.asker import Scope
from app.core.ranker.scorer import Ranker
from app.core.scores.eta import format_eta
from app.core.scores.registry import Scorer
from app.directory.filters import filter_notes
from app.directory.search import directory_of
from app.features.backtest.models import (
    ANYONE,
    BASELINES,
    DEFAULT_METHODS,
    Backtest,
    BacktestRequest,
    BacktestResult,
    ChanceBin,
    Concentration,
    Part,
    RankerCheck,
)
from app.features.suggestions.models import ListOptions, held_to
from app.features.suggestions.use_cases import Adviser
from app.workspace.periods import train_and_test
from app.workspace.provenance import with_lists_abridged
from app.workspace.ranker import ranker_scorer
from app.workspace.scoring import eta_of, scorer_of
from app.workspace.snapshot import Snapshot
from app.workspace.workspace import Workspace

# Years since the first loaded paper.
CAREER_STAGES = {
    "early (1-5 years)": (1, 5),
    "middle (6-10 years)": (6, 10),
    "senior (11+ years)": (11, 10**4),
}


class Replayed(NamedTuple):
    """Each method's lists at the cut-off, with what they are judged by."""

    snapshot: Snapshot
    future: Future  # holds only the links that the filters allow
    askers: Ints
    candidates: Mask
    scorers: dict[str, Scorer]
    lists: dict[str, Lists]
    notes: list[str]


def backtest(workspace: Workspace, request: BacktestRequest) -> Backtest:
    return summary_of(workspace, request, replay(workspace, request))


def replay(workspace: Workspace, request: BacktestRequest) -> Replayed:
    snapshot = workspace.snapshot()
    train, test = train_and_test(snapshot, request.train, request.test)
    options = request.model_dump(include=set(ListOptions.model_fields))
    adviser = Adviser(snapshot, ListOptions(**options, years=str(train), method="maa"))
    unfiltered = Future(adviser.network, test)
    # Every method's lists are made by this suggester, with its own scorer.
    suggester = adviser.suggester_by(core.Popularity(adviser.network))
    suggester = replace(suggester, passing=suggester.passing & unfiltered.candidates)
    everyone = unfiltered.askers[directory_of(snapshot).visible[unfiltered.askers]]
    askers = core.sample_of(everyone, request.max_askers)
    future = unfiltered.within(askers, suggester)
    _require_links(future, askers, _scope_of(request))
    notes = _notes(snapshot, future, len(askers), len(everyone)) + filter_notes(snapshot, request)
    eta = eta_of(request.eta)

    def scorer_for(method: str) -> Scorer:
        if method == "ranker":
            return ranker_scorer(snapshot, future.train, workspace.progress)
        if method == "popularity":
            return core.Popularity(future.network)
        return scorer_of(snapshot, method, future.train, eta, require_links=method in request.methods)

    scorers = {}
    for method in dict.fromkeys([*(request.methods or DEFAULT_METHODS), *BASELINES]):
        try:
            scorers[method] = scorer_for(method)
        except MethodError as refusal:
            if request.methods:
                raise
            notes.append(f"{METHOD_TITLES[method]} is left out. {refusal}")
    lists = {
        method: core.lists_by(
            replace(suggester, scorer=scorer),
            askers,
            future,
            workspace.progress,
            f"Suggesting {by_method(method)}",
        )
        for method, scorer in scorers.items()
    }
    return Replayed(snapshot, future, askers, suggester.passing, scorers, lists, notes)


def summary_of(workspace: Workspace, request: BacktestRequest, replayed: Replayed) -> Backtest:
    snapshot, future, askers, candidates, scorers, lists, notes = replayed
    last_year = max(year for year in snapshot.totals.papers_by_year if year <= future.test.last)
    ranker, check = scorers.get("ranker"), None
    if isinstance(ranker, Ranker):
        workspace.progress("Checking the ranker's chances", 0, 0)
        horizon = Period(future.train.last + 1, future.train.last + ranker.horizon)
        covered = future.test.first == horizon.first and last_year >= horizon.last
        stated = covered and ranker.calibration.states_chances
        bins = (
            _reliability(ranker, Future(future.network, horizon), askers, lists["ranker"]) if stated else []
        )
        check = RankerCheck(
            candidate_recall=_candidate_recall(ranker, future, askers),
            horizon=ranker.horizon,
            reliability=bins,
            expected_hits=sum(one.suggestions * one.stated for one in bins) if bins else None,
            hits=round(sum(one.suggestions * one.happened for one in bins)) if bins else None,
        )
        if not covered:
            notes.append(f"To check the ranker's chances too, the test years must cover {horizon}.")
    return Backtest(
        train=str(future.train),
        test=str(future.test),
        top=request.top,
        scope=_scope_of(request),
        askers=len(askers),
        candidates=int(np.count_nonzero(candidates)),
        new_links=int(future.link_counts(askers).sum()),
        years_ahead=last_year - future.train.last,
        methods={
            method: _result(method, future, askers, one, lists.get("maa"), candidates)
            for method, one in lists.items()
        },
        ranker=check,
        notes=notes,
        provenance=snapshot.provenance(
            with_lists_abridged(request),
            future.train,
            eta=format_eta(eta_of(request.eta)),
            max_team_size=future.network.max_team_size,
        ),
    )


def _scope_of(request: BacktestRequest) -> str:
    return held_to(request, filtered=bool(request.conditions())) or ANYONE


def _require_links(future: Future, askers: Ints, scope: str) -> None:
    if not len(askers):
        raise RequestError(
            f"There is no one to ask: no author has {core.ASKER_PAPERS} papers in {future.train}, one of them "
            f"in its last {core.ASKER_RECENT_YEARS} years. Choose more training years, or load more papers."
        )
    if not future.link_counts(askers).any():
        raise RequestError(
            f"There is nothing to foresee: in {future.test} no asker wrote a first paper with another author "
            f"of {future.train}{'' if scope == ANYONE else f', among {scope}'}. "
            "Choose more test years, or load more papers."
        )


def _notes(snapshot: Snapshot, future: Future, askers: int, all_askers: int) -> list[str]:
    notes = []
    if askers < all_askers:
        notes.append(f"The askers are a fixed sample of all {all_askers:,}.")
    if (last_year := max(snapshot.totals.papers_by_year)) < future.test.last:
        notes.append(f"The loaded papers end in {last_year}, before the test years do.")
    if future.test.first > future.train.last + 1:
        notes.append("A pair who first wrote together between the training and the test years is no hit.")
    return notes


def _result(
    method: str, future: Future, askers: Ints, lists: Lists, maa: Lists | None, candidates: Mask
) -> BacktestResult:
    quality = list_metrics.quality(lists.hits, future.link_counts(askers))
    ratio = None
    if maa is not None and maa.hits.any():
        [ratio] = list_metrics.ratios(
            lists.hits.sum(axis=1, keepdims=True), maa.hits.sum(axis=1, keepdims=True)
        )

    rows, partners = future.links[askers].nonzero()
    linked = askers[rows], partners
    suggested = askers[lists.filled.nonzero()[0]], lists.suggested[lists.filled]
    hits = lists.hits[lists.filled]

    def stages(pairs: tuple[Ints, Ints]) -> dict[str, Mask]:
        years = future.career_years(askers)[np.searchsorted(askers, pairs[0])]
        return {stage: (years >= low) & (years <= high) for stage, (low, high) in CAREER_STAGES.items()}

    def parts(of_suggestions: dict[str, Mask], of_links: dict[str, Mask]) -> dict[str, Part]:
        return {
            kind: _part(int(members.sum()), int(of_links[kind].sum()), int(hits[members].sum()))
            for kind, members in of_suggestions.items()
        }

    by_institution = {}
    if future.institutions.nnz:
        by_institution = parts(future.institution_kinds(*suggested), future.institution_kinds(*linked))
    return BacktestResult(
        title=METHOD_TITLES[method],
        suggestions=len(hits),
        hits=int(hits.sum()),
        hits_interval=(quality.precision.low * lists.hits.size, quality.precision.high * lists.hits.size),
        **{name: estimate.value for name, estimate in quality._asdict().items()},
        **{f"{name}_interval": estimate[1:] for name, estimate in quality._asdict().items()},
        ratio_to_maa=ratio.value if ratio else None,
        ratio_to_maa_interval=ratio[1:] if ratio else None,
        by_career_stage=parts(stages(suggested), stages(linked)),
        by_institution=by_institution,
        concentration=Concentration(**list_metrics.concentration(lists, candidates)._asdict()),
    )


def _part(suggestions: int, new_links: int, hits: int) -> Part:
    return Part(
        suggestions=suggestions,
        new_links=new_links,
        hits=hits,
        hit_rate=hits / suggestions if suggestions else None,
        recall=hits / new_links if new_links else None,
    )


def _candidate_recall(ranker: Ranker, future: Future, askers: Ints) -> float:
    links = future.link_counts(askers)
    found = 0
    for author in filter(ranker.knows, askers[links > 0]):
        asker = ranker.asker(author)
        found += sum(int(future.hits(author, asker.shortlist(scope)).sum()) for scope in Scope)
    return float(found / links.sum())


def _reliability(ranker: Ranker, within_horizon: Future, askers: Ints, lists: Lists) -> list[ChanceBin]:
    hits = np.array([within_horizon.hits(*each) for each in zip(askers, lists.suggested, strict=True)])
    return [
        ChanceBin(suggestions=count, stated=stated, happened=happened.value, happened_interval=happened[1:])
        for count, stated, happened in list_metrics.reliability(
            ranker.chances(lists.scores), hits, lists.filled
        )
    ]
