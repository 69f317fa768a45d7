"""The ranker's numeric core."""

import numpy as np
import pytest
from scipy.sparse import csr_array, random_array
from scipy.special import expit

from app.core.errors import MethodError
from app.core.evaluation import backtest
from app.core.layers import ties
from app.core.layers.corpus import Period
from app.core.layers.network import Network
from app.core.ranker import kernels
from app.core.ranker.features import FEATURES, SHORTLIST, Viewpoint
from app.core.ranker.fitting import fit
from app.core.ranker.history import Texts, history_of
from app.core.ranker.learning import Examples, calibrate, learn
from app.core.ranker.scorer import Ranker
from app.core.scores.registry import make_scorer
from tests.corpora import Paper, affiliations_of, corpus_of, random_papers

PERIOD = Period(2000, 2009)
NAMES = [f"{feature.group}: {feature.name}" for feature in FEATURES]


def texts_of(corpus):
    return Texts(csr_array((len(corpus.year), 1)), corpus.citations)


def ranker_of(corpus, period=PERIOD):
    history, model, calibration, _ = fit(
        Network(corpus, period), texts_of(corpus), lambda past: make_scorer("aa_c", past)
    )
    return Ranker(corpus, period.last, history, model, calibration)


@pytest.fixture(scope="module")
def corpus():
    papers = random_papers(1, authors=600, papers=700, keywords=200, years=(2000, 2011))
    newcomer = Paper(2009, [600], keywords=[100, 101])
    return corpus_of([*papers, newcomer, Paper(2011, [601])], affiliations_of(papers))


@pytest.fixture(scope="module")
def ranker(corpus):
    return ranker_of(corpus)


def strangers(corpus, author):
    allowed = np.ones(corpus.author_count, bool)
    allowed[corpus.coauthors(author, PERIOD.last)] = False
    return allowed


@pytest.mark.parametrize("share", [1, 0.2, 0.03])
@pytest.mark.parametrize("count", [1, 10, 2 * SHORTLIST])
def test_the_best_under_any_filter_are_those_of_a_full_ranking(corpus, ranker, share, count):
    random = np.random.default_rng(count)
    for author in range(5, 600, 60):
        allowed = strangers(corpus, author) & (random.random(corpus.author_count) < share)
        others = np.flatnonzero(allowed)
        expected = ties.best(others, ranker.against(author, others), count)
        np.testing.assert_array_equal(ranker.top(author, count, allowed), expected)


def test_a_pairs_score_does_not_depend_on_the_batch(ranker):
    u, v = np.random.default_rng(0).integers(600, size=(2, 30))
    assert ranker.pairs(u, v).tolist() == [ranker.pairs(u[[at]], v[[at]])[0] for at in range(30)]


def test_a_newcomer_without_coauthors_is_reached_through_topics(corpus, ranker):
    found, _ = ranker.top(600, 10, strangers(corpus, 600))
    assert len(found) == 10
    assert np.median(np.abs(found - 300)) < 30  # keyword 100 is used around author 300
    groups = {reason.group for reason in ranker.reasons(600, found[0])}
    assert "topics" in groups
    assert not groups & {"paths", "places", "citations"}


def test_those_who_publish_only_later_neither_get_nor_are_suggestions(corpus, ranker):
    everyone = np.ones(corpus.author_count, bool)
    assert not len(ranker.top(601, 10, everyone)[0])
    assert 601 not in ranker.top(5, corpus.author_count, everyone)[0]
    assert ranker.pairs(np.array([5, 601]), np.array([601, 5])).tolist() == [0, 0]
    assert ranker.reasons(5, 601) == []


def test_it_learns_a_pattern_that_paths_cannot_show():
    """Partners are drawn from the same institution, and every other paper brings in a stranger."""
    random = np.random.default_rng(0)
    papers = []
    for year in range(2000, 2012):
        for lead in random.integers(400, size=60):
            papers += [Paper(year, [lead, lead // 10 * 10 + random.integers(10)])]
            papers += [Paper(year, [lead, random.integers(400)])]
    stays = {(one, paper.year, one // 10, one // 10, 0) for paper in papers for one in paper.authors}
    corpus = corpus_of(papers, sorted(stays))
    future = backtest.Future(Network(corpus, PERIOD), Period(2010, 2011))
    learned, maa = (
        backtest.suggest_to(future.askers, scorer, future, 10).hits.sum()
        for scorer in (ranker_of(corpus), make_scorer("maa", future.network))
    )
    assert learned > 2 * maa > 0


def test_a_few_papers_dated_far_ahead_do_not_age_everything_else(corpus):
    papers = random_papers(2, authors=200, papers=400)
    plain = ranker_of(corpus_of(papers, authors=201))
    with_stray = ranker_of(corpus_of([*papers, Paper(2090, [200])]), Period(2000, 2090))
    allowed = np.arange(201) < 200
    assert with_stray.horizon == plain.horizon
    assert len(np.intersect1d(plain.top(7, 10, allowed)[0], with_stray.top(7, 10, allowed)[0])) >= 9


@pytest.mark.parametrize(
    ("papers", "cause"),
    [
        (random_papers(0, years=(2008, 2009)), "at least 3 different years"),
        ([Paper(year, [0, 1]) for year in range(2000, 2010)], "too few"),
        ([Paper(year, [year % 3]) for year in range(2000, 2010)], "too few"),
        ([Paper(year, list(range(50))) for year in range(2000, 2010)], "too few"),
    ],
)
def test_too_little_history_is_refused(papers, cause):
    with pytest.raises(MethodError, match=cause):
        ranker_of(corpus_of(papers))


def test_features_of_a_path_worked_out_on_paper():
    """0 - 1 - 2 - 3, each link one paper of this year; 0 cites a paper that 3 wrote alone four years ago."""
    papers = [Paper(2005, [3]), Paper(2009, [0, 1], cites=[0]), Paper(2009, [1, 2]), Paper(2009, [2, 3])]
    corpus = corpus_of(papers, [(0, 2009, 1, 1, 1), (2, 2009, 2, 1, 1)])
    history = history_of(Network(corpus, PERIOD), texts_of(corpus), 2009)
    rows = Viewpoint(history, 0, np.array([0, 1])).features(np.array([2, 3]))
    found = dict(zip(NAMES, rows.T, strict=True))
    expected = {
        "paths: walk of 3 steps": np.log1p(np.array([0, 1 / 4]) / 1e-4),
        "paths: resource allocation": np.log1p(np.array([1 / 2.3, 0]) / 0.01),
        "citations: asker cites candidate": np.log1p(np.array([0, 0.5**0.5]) / 0.03),
        "citations: candidate cites asker": [0, 0],
        "places: institutions: the two": [0, 0],
        "places: cities: the two": [1, 0],
        "places: cities: candidate's circle": [0, 1],
        "activity: papers": np.log([2.05, 1.55]),
        "activity: years since the first paper": np.log([1, 5]),
        "activity: years since the last paper": [0, 0],
        "activity: new co-authors": np.log([2.3, 1.3]),
    }
    for name, values in expected.items():
        assert found[name] == pytest.approx(values, rel=1e-6), name


def test_the_loops_agree_with_scipy():
    matrix = random_array((40, 40), density=0.2, format="csr", dtype=np.float32, rng=0)
    rows, scratch = (matrix.indptr, matrix.indices, matrix.data), np.zeros(40)
    vector, dense = (np.array([3, 9, 20], np.int32), np.array([0.5, 2, 0.01])), np.zeros(40)
    dense[vector[0]] = vector[1]
    everyone = np.arange(40, dtype=np.int32)
    spread = kernels.pick(kernels.spread(vector, rows, 0.1, scratch), everyone, scratch)
    assert spread == pytest.approx((dense * (dense >= 0.1)) @ matrix)
    assert kernels.gather(vector, rows, everyone, scratch) == pytest.approx(matrix @ dense)
    assert not scratch.any()
    kept = kernels.among_largest(np.array([0, 5, 6]), np.array([1.0, 2, 2, 3, 2, 1]), 3)
    assert kept.tolist() == [0, 1, 1, 1, 0, 1]


@pytest.mark.parametrize("count", [1, 7, 300, 5000])
def test_the_likeliest_equal_a_stable_sort_of_everyones_affinity(corpus, ranker, count):
    viewpoint, everyone = ranker.viewpoint(5), np.arange(corpus.author_count)
    allowed, barred = everyone % 3 > 0, np.array([4, 7, 8])
    affinity = viewpoint.affinity(everyone) * allowed * ~np.isin(everyone, barred)
    expected = np.argsort(-affinity, kind="stable")[: min(count, np.count_nonzero(affinity))]
    assert viewpoint.likeliest(count, allowed, barred)[0].tolist() == expected.tolist()


def test_the_trees_find_what_a_line_cannot():
    random = np.random.default_rng(0)
    features = np.zeros((8000, len(FEATURES)), np.float32)
    features[:, 0] = random.normal(size=8000)
    truth = expit(2 * np.abs(features[:, 0]) - 3)
    model = learn(Examples(features, random.random(8000) < truth, np.ones(8000)))
    assert np.abs(expit(model.log_odds(features)) - truth).mean() < 0.03


def test_calibration_recovers_a_known_line():
    random = np.random.default_rng(0)
    log_odds = random.normal(-3, 1.5, 50_000)
    found = calibrate(log_odds, random.random(50_000) < expit(0.7 * log_odds + 0.4), 3)
    assert found == pytest.approx((3, 0.7, 0.4), abs=0.06)
