"""The ranker's hits on the real corpora, and its time to fit and to answer."""

from functools import partial

import numpy as np

from app.contracts.requests import year_range
from app.core.arrays import Ints, Mask
from app.core.evaluation import backtest, list_metrics
from app.core.layers.corpus import Period
from app.core.scores.registry import Scorer
from app.directory.search import directory_of
from app.workspace.ranker import default_method, ranker_scorer
from app.workspace.scoring import network_of, scorer_of
from app.workspace.snapshot import Snapshot
from benchmarks.clocks import Cost, duration, seconds
from benchmarks.harness import CORPORA, Bench
from benchmarks.loading import wosfile_seconds
from benchmarks.scoring import asking, times

TOP = 10
COMPARED_SIZE = 25_000


def run(bench: Bench) -> None:
    fitting(bench)
    answering(bench)
    hits(bench)
    checks(bench)


def future_of(snapshot: Snapshot, train: str, test: str) -> backtest.Future:
    return backtest.Future(network_of(snapshot, snapshot.period(train)), Period(*year_range(test)))


def hits_of(scorer: Scorer, future: backtest.Future, askers: Ints) -> Ints:
    return backtest.suggest_to(askers, scorer, future, TOP).hits.sum(axis=1)


def ratio(ours: Ints, theirs: Ints) -> str:
    [found] = list_metrics.ratios(ours[:, None], theirs[:, None])
    return f"{found.value:.2f} ({found.low:.2f}-{found.high:.2f})"


def hits(bench: Bench) -> None:
    def row(corpus: str, ranker: Ints, maa: Ints, aa_c: Ints, in_layers: Mask) -> None:
        bench.row(
            corpus=corpus,
            askers=f"{len(ranker):,}",
            **{"aa c": aa_c.sum(), "maa": maa.sum(), "ranker": ranker.sum(), "times MAA": ratio(ranker, maa)},
            **{"on askers whom MAA answers": ratio(ranker[in_layers], maa[in_layers])},
        )

    results = []
    for corpus, (_, train, test) in CORPORA.items():
        snapshot = bench.snapshot(corpus)
        future = future_of(snapshot, train, test)
        ranker = ranker_scorer(snapshot, future.train)
        maa, aa_c = (
            backtest.suggest_to(future.askers, scorer_of(snapshot, method, future.train), future, TOP)
            for method in ("maa", "aa_c")
        )
        found = hits_of(ranker, future, future.askers), maa.hits.sum(axis=1), aa_c.hits.sum(axis=1)
        results.append((*found, maa.filled.any(axis=1)))
        row(corpus, *results[-1])
    row("pooled", *map(np.concatenate, zip(*results, strict=True)))


def checks(bench: Bench) -> None:
    for corpus, (_, train, test) in CORPORA.items():
        answer = bench.product(corpus).json(
            "backtest", "--train", train, "--test", test, "--method", "ranker,maa"
        )
        bins, methods = (
            answer["ranker"]["reliability"],
            [answer["methods"][name] for name in ("ranker", "maa")],
        )
        cross = [one["by_institution"]["cross"]["hits"] for one in methods if one["by_institution"]]
        bench.row(
            corpus=corpus,
            default=default_method(bench.snapshot(corpus), Period(*year_range(train)))[0],
            precision=f"{methods[0]['precision']:.3f}",
            candidate_recall=f"{answer['ranker']['candidate_recall']:.2f}",
            **{
                key: round(sum(one["suggestions"] * one[key] for one in bins))
                for key in ("stated", "happened")
            },
            **{"cross-institution hits, ranker / MAA": " / ".join(map(str, cross))},
            **{"Gini, ranker / MAA": " / ".join(f"{one['concentration']['gini']:.2f}" for one in methods)},
        )


def fit_cost(bench: Bench, corpus: str | int) -> Cost:
    """The first suggestion by the ranker, as a new process. It fits on all years, and includes start-up."""
    product, snapshot = bench.product(corpus), bench.snapshot(corpus)
    for kept in snapshot.folder.glob("ranker-*"):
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
