import pickle
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from sklearn.metrics import average_precision_score, roc_auc_score

from app.core.errors import MethodError
from app.core.evaluation import sweep
from app.core.evaluation.core_pairs import evaluate, triad_shares
from app.core.evaluation.split import Split
from app.core.layers.corpus import Period
from app.core.layers.network import Network
from app.core.layers.windows import Window, growing_windows, recommended_window, top_keywords
from app.core.scores.registry import METHODS, make_scorer
from tests.core import literal
from tests.corpora import Paper, affiliations_of, corpus_of, random_papers

TRAIN, TEST = Period(2000, 2005), Period(2006, 2009)
PAPERS = random_papers(5, authors=330, papers=700, keywords=200)


def split_of(papers, train=TRAIN, test=TEST, k_min=3):
    return Split(Network(corpus_of(papers, affiliations_of(papers)), train), test, k_min)


@pytest.fixture(scope="module")
def split():
    return split_of(PAPERS)


def test_every_method_is_measured_as_scikit_learn_would_on_every_candidate(split):
    before, after = (literal.layers_of(PAPERS, period)[0]["c"] for period in (TRAIN, TEST))
    core = sorted(
        author for author in before if author in after and min(len(before[author]), len(after[author])) >= 3
    )
    pairs = [pair for pair in combinations(core, 2) if not before.has_edge(*pair)]
    labels = np.array([after.has_edge(*pair) for pair in pairs])
    assert len(split.block_starts) > 1
    assert (list(split.core), split.candidate_count, split.new_link_count) == (core, len(pairs), labels.sum())

    scorers = {method: make_scorer(method, split.train) for method in METHODS}
    rankings = evaluate(split, scorers)
    random = rankings.pop("random")
    assert (random.auc, random.auc_bounds, random.precision) == (
        0.5,
        (0.5, 0.5),
        pytest.approx(labels.mean()),
    )
    ends = np.array(pairs).T
    for method, ranking in rankings.items():
        scores = scorers[method].pairs(*ends).round(13)
        cut = np.sort(scores)[-labels.sum()]
        hits = labels[scores > cut].sum() + labels[scores == cut].mean() * (
            labels.sum() - np.sum(scores > cut)
        )
        assert ranking.precision == pytest.approx(hits / labels.sum()), method
        assert ranking.auc == pytest.approx(roc_auc_score(labels, scores), abs=1e-7), method
        assert ranking.average_precision == pytest.approx(average_precision_score(labels, scores)), method


def test_blocks_may_run_in_other_processes_in_any_order(split):
    def elsewhere(function, shared, blocks):
        function, shared = pickle.loads(pickle.dumps((function, shared)))
        return [function(shared, block) for block in reversed(blocks)]

    scorers = {"maa": make_scorer("maa", split.train)}
    assert evaluate(split, scorers, elsewhere)["maa"].auc == evaluate(split, scorers)["maa"].auc
    etas = sweep.simplex(0.5)
    assert sweep.sweep(split, etas, elsewhere) == sweep.sweep(split, etas)


@pytest.mark.parametrize(("step", "layers", "points"), [(0.25, "crk", 15), (0.5, "crkip", 15), (1, "ki", 2)])
def test_each_point_of_a_sweep_equals_an_evaluation(split, step, layers, points, monkeypatch):
    monkeypatch.setattr(sweep, "LEVELS_AT_ONCE", 8 * split.new_link_count)
    swept = sweep.sweep(split, sweep.simplex(step, layers))
    assert len({tuple(point.eta.items()) for point in swept}) == points
    for point in swept:
        ranking = evaluate(split, {"maa": make_scorer("maa", split.train, point.eta)})["maa"]
        assert point == sweep.Point.of(point.eta, ranking)


def test_the_default_grid_holds_the_default_eta():
    grid = sweep.simplex(0.05)
    assert len(grid) == 231
    assert {"c": 0.85, "r": 0.1, "k": 0.05} in grid


@pytest.mark.parametrize("step", [0, -0.1, 0.3, 2, 0.001, 1e-320, float("nan")])
def test_a_bad_step_is_refused(step):
    with pytest.raises(MethodError, match="Choose"):
        sweep.simplex(step)


def test_tuning_divides_the_training_years(split):
    earlier = sweep.earlier_split(split)
    assert (earlier.train.period, earlier.test.period) == (Period(2000, 2002), Period(2003, 2005))


def test_triad_shares_sum_to_one(split):
    shares = triad_shares(split, make_scorer("maa", split.train))
    assert ["".join(triad) for triad in shares] == ["cc", "cr", "ck", "rr", "rk", "kk"]
    assert sum(share.of_score for share in shares.values()) == pytest.approx(1)
    assert shares["c", "c"].of_links == np.mean(make_scorer("cn", split.train).pairs(*split.new_links) > 0)


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"test": Period(2005, 2009)}, "overlap the training years 2000-2005. Start the test years after"),
        ({"test": Period(1990, 1995)}, "come before"),
        ({"test": Period(2020, 2021)}, "No papers are dated 2020-2021. Choose years within 2000-2009"),
        ({"train": Period(1980, 1990)}, "No papers are dated 1980-1990"),
        ({"k_min": 99}, "The Core is empty.*Ask for fewer co-authors"),
        ({"k_min": 0}, "1 or more"),
        ({"papers": [Paper(2000, list(range(11))), Paper(2007, [1])]}, "raise the team-size limit"),
        ({"papers": [Paper(year, [0, 1, 2, 3]) for year in (2000, 2007)]}, "no new links"),
        (
            {"papers": [Paper(2000, [0, 2]), Paper(2000, [1, 3]), Paper(2007, [0, 1])], "k_min": 1},
            "nothing to rank",
        ),
    ],
)
def test_a_split_that_cannot_be_evaluated_says_what_to_change(options, advice):
    with pytest.raises(MethodError, match=advice):
        split_of(**{"papers": PAPERS} | options)


def test_windows_equal_networkx():
    papers = random_papers(1, authors=120, papers=80)
    windows = growing_windows(Network(corpus_of(papers), Period(2000, 2009)))
    assert len(windows) == 10
    for window in windows:
        graph = literal.layers_of(papers, window.period)[0]["c"]
        assert window[1:] == (len(graph), max(map(len, nx.connected_components(graph))))


@pytest.mark.parametrize(
    ("giants", "width"), [([100, 20, 30, 55, 90, 95], 5), ([10, 60, 70, 75], 2), ([10, 30, 20], 3)]
)
def test_the_recommended_window_is_where_the_giant_component_saturates(giants, width):
    windows = [Window(Period(1, year), 100, giant) for year, giant in enumerate(giants, 1)]
    assert recommended_window(windows).period.last == width


def test_top_keywords_count_kept_papers():
    papers = [Paper(2000, [0, 1], [2, 1]), Paper(2001, [0], [2]), Paper(2009, [0], [0, 1])]
    keywords, counts = top_keywords(Network(corpus_of(papers), TRAIN), 5)
    assert (list(keywords), list(counts)) == ([2, 1], [2, 1])
