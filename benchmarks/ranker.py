"""The ranker's hits on the real corpora, and its time to fit and to answer."""

from functools import partial

import numpy as np

from app.contracts.requests import year_range
from app.core.arrays import Ints
from app.core.evaluation import backtest, list_metrics
from app.core.layers.corpus import Period
from app.core.scores.base import Scorer
from app.directory.search import directory_of
from app.features.backtest.models import BacktestRequest
from app.features.backtest.use_cases import replay, summary_of
from app.workspace.ranker import ranker_scorer
from app.workspace.scoring import network_of
from app.workspace.snapshot import Snapshot
from benchmarks.clocks import Cost, duration, seconds
from benchmarks.harness import CORPORA, Bench
from benchmarks.loading import wosfile_seconds
from benchmarks.scoring import asking, times

SCOPES = {"anyone": {}, "elsewhere": {"other_institutions": True}, "close by": {"same_institution": True}}
TOP = 10
COMPARED_SIZE = 25_000


def run(bench: Bench) -> None:
    fitting(bench)
    answering(bench)
    hits(bench)


def future_of(snapshot: Snapshot, train: str, test: str) -> backtest.Future:
    return backtest.Future(network_of(snapshot, snapshot.period(train)), Period(*year_range(test)))


def hits_of(scorer: Scorer, future: backtest.Future, askers: Ints) -> Ints:
    return backtest.suggest_to(askers, scorer, future, TOP).hits.sum(axis=1)


def ratio(ours: Ints, theirs: Ints) -> str:
    [found] = list_metrics.ratios(ours[:, None], theirs[:, None])
    return f"{found.value:.2f} ({found.low:.2f}-{found.high:.2f})"


def hits(bench: Bench) -> None:
    """The back-test in each scope, with both methods held to it."""
    for scope, filters in SCOPES.items():
        pooled = []
        for corpus in bench.corpora:
            _, train, test = CORPORA[corpus]
            request = BacktestRequest(train=train, test=test, methods=["ranker", "maa"], **filters)
            with bench.product(corpus).workspace() as workspace:
                if filters and not len(workspace.snapshot().institutions):
                    continue
                replayed = replay(workspace, request)
                check = summary_of(workspace, request, replayed).ranker
            assert check
            pooled.append([replayed.lists[method].hits.sum(axis=1) for method in ("ranker", "maa")])
            stated = f"{check.expected_hits:.0f}, {check.hits}" if check.expected_hits else "none stated"
            _hits_row(
                bench, scope, corpus, pooled[-1][0], pooled[-1][1], f"{check.candidate_recall:.2f}", stated
            )
        if pooled:
            ranker, maa = map(np.concatenate, zip(*pooled, strict=True))
            _hits_row(bench, scope, "pooled", ranker, maa, "", "")


def _hits_row(
    bench: Bench, scope: str, corpus: str, ranker: Ints, maa: Ints, recall: str, stated: str
) -> None:
    cells = {"MAA": maa.sum(), "ranker": ranker.sum(), "times MAA": ratio(ranker, maa)}
    bench.row(
        scope=scope,
        corpus=corpus,
        askers=f"{len(maa):,}",
        **cells,
        candidate_recall=recall,
        stated_and_happened=stated,
    )


def fit_cost(bench: Bench, corpus: str | int) -> Cost:
    """The first suggestion by the ranker, as a new process. It fits on all years, and includes start-up."""
    product, snapshot = bench.product(corpus), bench.snapshot(corpus)
    for kept in snapshot.folder.parent.glob("*/ranker-*"):
        kept.unlink()
    author = directory_of(snapshot).person(int(np.argmax(np.diff(snapshot.corpus.papers_by_author.indptr))))
    return bench.command(product, "suggest", author.id, "--method", "ranker", "--json")


def fitting(bench: Bench) -> None:
    fit_cost(bench, "ieee-vis")  # compiles the loops, once for an installation
    cost, parse = fit_cost(bench, "wos-archaeology"), wosfile_seconds(bench.corpus_path("wos-archaeology"))
    compared = f"{duration(cost.seconds)}, {cost.seconds / parse:.1f}× wosfile's parse of {duration(parse)}"
    bench.figure("fit on wos-archaeology", compared, "at most 25×")
    bench.figure("its peak memory", f"{cost.peak_gb:.1f} GB", "at most 3 GB")
    for size in bench.sizes:
        cost = fit_cost(bench, size)
        bench.figure(f"fit on {size:,} synthetic authors", f"{duration(cost.seconds)}, {cost.peak_gb:.1f} GB")


def answering(bench: Bench) -> None:
    snapshot = bench.snapshot(COMPARED_SIZE)
    _, maa, allowed = asking(snapshot)
    ranker = ranker_scorer(snapshot, snapshot.period())
    times(ranker.top, allowed)
    compare(bench, "top 10 alone", *(times(scorer.top, allowed) for scorer in (ranker, maa)))

    with bench.product(COMPARED_SIZE).serve() as client:

        def ask(author: int, method: str) -> None:
            path = f"/api/v1/authors/{directory_of(snapshot).person(author).id}/suggestions"
            client.get(path, params={"method": method}).raise_for_status()

        ask(next(iter(allowed)), "maa")
        taken = ([seconds(partial(ask, one, method)) for one in allowed] for method in ("ranker", "maa"))
        compare(bench, "suggestion by REST", *taken)


def compare(bench: Bench, what: str, ranker_times: list[float], maa_times: list[float]) -> None:
    ours, maa = np.median(ranker_times), np.median(maa_times)
    value = f"{duration(ours)}, {ours / maa:.1f}× MAA's {duration(maa)}"
    bench.figure(f"warm {what}, {COMPARED_SIZE:,} synthetic authors", value, "at most 5×")
