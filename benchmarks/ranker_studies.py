"""What each group of the ranker's features adds, and how much identity from later papers flatters it."""

from contextlib import AbstractContextManager
from unittest.mock import patch

import numpy as np
import polars as pl

from app.contracts.requests import year_range
from app.core.arrays import Ints
from app.core.evaluation import backtest
from app.core.layers.corpus import Period
from app.core.ranker.asker import Asker
from app.core.ranker.features import FEATURES, GROUPS
from app.core.ranker.fitting import fit
from app.core.ranker.history import Texts, history_of
from app.core.ranker.scorer import Ranker
from app.core.scores.registry import make_scorer
from app.features.imports.use_cases import load_entries
from app.workspace.ranker import ranker_scorer
from app.workspace.scoring import scorer_of
from app.workspace.snapshot import Snapshot
from app.workspace.texts import texts_of
from benchmarks.harness import CORPORA, Bench
from benchmarks.ranker import TOP, future_of, hits_of, ratio
from loaders.reading import read_paths
from loaders.records import Record

EARLIER_TEST_YEARS = 3


def run(bench: Bench) -> None:
    for corpus in ("wos-veterinary", "wos-archaeology"):
        later_identity(bench, corpus)
    feature_groups(bench)


def blind_to(group: str) -> AbstractContextManager[object]:
    seen, features = np.array([feature.group != group for feature in FEATURES]), Asker.features
    return patch.object(Asker, "features", lambda self, others: features(self, others) * seen)


def feature_groups(bench: Bench) -> None:
    """Within each corpus's training years, so that no choice of feature sees the years that are reported."""
    trials = {}
    for corpus, (_, train, _) in CORPORA.items():
        snapshot, (first, last) = bench.snapshot(corpus), year_range(train)
        cut = last - EARLIER_TEST_YEARS
        trials[corpus] = future_of(snapshot, f"{first}-{cut}", f"{cut + 1}-{last}"), texts_of(snapshot)

    def refitted_hits(future: backtest.Future, texts: Texts) -> Ints:
        model, calibration, _ = fit(future.network, texts, lambda past: make_scorer("aa_c", past))
        ranker = Ranker(
            future.corpus, future.train.last, history_of(future.network, texts), model, calibration
        )
        return hits_of(ranker, future, future.askers[future.link_counts(future.askers) > 0])

    whole = None
    for group in ("nothing", *GROUPS):
        with blind_to(group):
            found = {corpus: refitted_hits(*trial) for corpus, trial in trials.items()}
        pooled = np.concatenate(list(found.values()))
        whole = pooled if whole is None else whole
        sums = {corpus: hits.sum() for corpus, hits in found.items()}
        bench.row(left_out=group, **sums, pooled=pooled.sum(), share_of_hits_kept=ratio(pooled, whole))


def mentions(snapshot: Snapshot) -> pl.DataFrame:
    papers = snapshot.papers.select(source_id="source_ids").with_row_index("target").explode("source_id")
    return snapshot.tables["AUTHORED"].join(papers.cast({"target": pl.Int32}), "target")


def later_identity(bench: Bench, corpus: str) -> None:
    """Suggests from a ledger that ends with the training years, and judges by the whole ledger's people."""
    _, train, test = CORPORA[corpus]
    whole, period = bench.snapshot(corpus), Period(*year_range(train))
    future = future_of(whole, train, test)
    records = [
        entry
        for entry in read_paths([bench.corpus_path(corpus)])
        if isinstance(entry, Record) and (entry.year or 0) <= period.last
    ]
    with bench.empty_product() as product, product.workspace() as workspace:
        load_entries(workspace, records, [corpus])
        cut = workspace.snapshot()
        same = mentions(cut).join(mentions(whole), ["source_id", "position"], suffix="_whole")
        # The pair with the most mentions comes last, and so prevails.
        pairs = same.group_by("source", "source_whole").len().sort("len", "source", "source_whole")
        then, now = pairs["source"].to_list(), pairs["source_whole"].to_list()
        as_then, as_now = dict(zip(now, then, strict=True)), dict(zip(then, now, strict=True))
        askers = future.askers[future.link_counts(future.askers) > 0]
        askers_then, past = np.array([as_then[asker] for asker in askers]), future_of(cut, train, test)
        for method in ("ranker", "maa"):
            with_later, without = (
                ranker_scorer(snapshot, period) if method == "ranker" else scorer_of(snapshot, method, period)
                for snapshot in (whole, cut)
            )
            lists = backtest.suggest_to(askers_then, without, past, TOP).suggested
            people = (np.unique([as_now.get(other, -1) for other in others]) for others in lists.tolist())
            plain = np.array([future.hits(*each).sum() for each in zip(askers, people, strict=True)])
            flattered = hits_of(with_later, future, askers)
            bench.row(
                corpus=corpus,
                method=method,
                hits_with_the_whole_ledger=flattered.sum(),
                with_the_cut_ledger=plain.sum(),
                ratio=ratio(flattered, plain),
            )
