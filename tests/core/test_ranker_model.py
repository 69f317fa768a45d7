"""The ranker's numeric core."""

from copy import copy

import numpy as np
import pytest
from scipy.sparse import csr_array, random_array
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from app.core.errors import MethodError
from app.core.evaluation import backtest
from app.core.layers import ties
from app.core.layers.corpus import Period
from app.core.layers.network import Network
from app.core.ranker import kernels
from app.core.ranker.asker import SHORTLIST, Asker, Scope
from app.core.ranker.calibration import calibrate
from app.core.ranker.features import FEATURES
from app.core.ranker.fitting import fit
from app.core.ranker.history import Texts, history_of
from app.core.ranker.model import Examples, learn, logistic_regression
from app.core.ranker.scorer import Ranker
from app.core.scores.registry import make_scorer
from tests.corpora import Paper, affiliations_of, corpus_of, random_papers

PERIOD = Period(2000, 2009)
NAMES = [f"{feature.group}: {feature.name}" for feature in FEATURES]


def texts_of(corpus):
    return Texts(csr_array((len(corpus.year), 1)), corpus.citations)


def ranker_of(corpus, period=PERIOD):
    network = Network(corpus, period)
    model, calibration, _ = fit(network, texts_of(corpus), lambda past: make_scorer("aa_c", past))
    return Ranker(corpus, period.last, history_of(network, texts_of(corpus)), model, calibration)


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


def test_a_crowds_paper_changes_no_score_and_only_rules_out_its_coauthors():
    papers = random_papers(2, authors=200, papers=400)
    crowd = Paper(2008, [7, *range(200, 900)], keywords=[1], cites=[0])
    plain, crowded = (ranker_of(corpus_of(each, authors=900)) for each in (papers, [*papers, crowd]))
    everyone = np.ones(900, bool)
    np.testing.assert_allclose(plain.top(9, 30, everyone), crowded.top(9, 30, everyone))
    assert not len(crowded.top(200, 10, everyone)[0])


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
    history = history_of(Network(corpus, PERIOD), texts_of(corpus))
    rows = Asker(history, 0, np.array([0, 1])).features(np.array([2, 3]))
    found = dict(zip(NAMES, rows.T, strict=True))
    expected = {
        "paths: walk of 3 steps": np.log1p(np.array([0, 1 / 4]) / 1e-4),
        "paths: resource allocation": np.log1p(np.array([1 / 2.3, 0]) / 0.01),
        "citations: asker cites candidate": np.log1p(np.array([0, 0.5**0.5]) / 0.03),
        "citations: candidate cites asker": [0, 0],
        "places: institutions: the two": [0, 0],
        "places: cities: the two": [1, 0],
        "places: cities: candidate's circle": [0, 1],
        "context: elsewhere": [1, 0],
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
    values = np.array([1.0, 2, 2, 3, 2, 1])
    kernels.keep_largest(np.array([0, 5, 6]), values, np.empty(3))
    assert values.tolist() == [0, 2, 2, 3, 0, 1]
    values = np.random.default_rng(0).integers(1, 30, 200).astype(float)
    largest = np.argsort(-values, kind="stable")[:17]
    kernels.keep_largest(np.array([0, 200]), values, np.empty(17))
    assert np.flatnonzero(values).tolist() == sorted(largest)


def test_each_scope_has_a_shortlist_of_its_own(corpus, ranker):
    stays = corpus.affiliations
    workplace = dict(
        sorted(zip(stays.author[stays.year <= 2009], stays.institution[stays.year <= 2009], strict=True))
    )
    close_by, elsewhere = (ranker.asker(5).shortlist(scope) for scope in Scope)
    assert len(elsewhere) == SHORTLIST
    assert workplace[5] not in {workplace[one] for one in elsewhere}
    assert {workplace.get(one) for one in close_by} <= {workplace[5], None}


def test_ties_between_institutions_worked_out_on_paper():
    """0 and 1 are at A, 2 and 3 at B, and 4 at C. Only 1 and 2 wrote together."""
    papers = [Paper(2009, [1, 2]), *(Paper(2009, [one]) for one in (0, 3, 4))]
    corpus = corpus_of(papers, [(one, 2009, one // 2, -1, -1) for one in range(5)])
    history = history_of(Network(corpus, PERIOD), texts_of(corpus))
    found = dict(zip(NAMES, Asker(history, 0, np.array([0])).features(np.array([3, 4])).T, strict=True))
    # Each of A and B has 2 papers, and 3 are added to every size.
    assert found["places: density of ties between the institutions"] == pytest.approx(
        [np.log1p(1 / 25 / 1e-3), 0]
    )
    assert found["places: share of the asker's institution's ties"] == pytest.approx([np.log1p(1 / 3e-3), 0])


@pytest.mark.parametrize("count", [1, 7, 300, 5000])
def test_the_likeliest_equal_a_stable_sort_of_everyones_affinity(corpus, ranker, count):
    asker, everyone = ranker.asker(5), np.arange(corpus.author_count)
    allowed, barred = everyone % 3 > 0, np.array([4, 7, 8])
    affinity = asker.affinity(everyone) * allowed * ~np.isin(everyone, barred)
    expected = np.argsort(-affinity, kind="stable")[: min(count, np.count_nonzero(affinity))]
    assert asker.likeliest(count, allowed, barred)[0].tolist() == expected.tolist()


def test_a_bend_finds_what_a_line_cannot():
    random = np.random.default_rng(0)
    features = np.zeros((8000, len(FEATURES)), np.float32)
    features[:, 0] = random.normal(size=8000)
    truth = expit(2 * np.abs(features[:, 0]) - 3)
    model = learn(Examples(features, random.random(8000) < truth, np.full(8000, 100.0), np.zeros(8000)))
    assert np.abs(expit(model.log_odds(features)) - truth).mean() < 0.03


def test_the_regression_agrees_with_scikit_learn():
    random = np.random.default_rng(0)
    inputs, weights = random.normal(size=(2000, 4)), random.uniform(1, 9, 2000)
    linked = random.random(2000) < expit(inputs @ [1, -2, 0, 0.5])
    expected = LogisticRegression(C=1 / 30, fit_intercept=False, tol=1e-8).fit(inputs, linked, weights)
    found = logistic_regression(inputs, linked, weights, np.zeros(2000), np.full(4, 30.0), np.zeros(4))
    assert found == pytest.approx(expected.coef_[0], abs=1e-3)


def test_calibration_recovers_a_known_line_for_each_scope():
    random = np.random.default_rng(0)
    log_odds, scopes = random.normal(-3, 1.5, 50_000), random.integers(2, size=50_000)
    found = calibrate(log_odds, scopes, random.random(50_000) < expit(0.7 * log_odds + 0.4 - scopes), 3, 0)
    assert (found.slope, *found.intercepts) == pytest.approx((0.7, 0.4, -0.6), abs=0.08)


@pytest.mark.parametrize(
    ("hits", "stated"), [((4, 5), "nothing"), ((40, 40), "a range"), ((100, 100), "a figure")]
)
def test_a_chance_is_stated_as_closely_as_past_hits_allow(corpus, ranker, hits, stated):
    ranker = copy(ranker)
    ranker.calibration = ranker.calibration._replace(hits=np.array(hits))
    [chance] = ranker.stated_chances(5, np.array([9]), np.array([0.25]))
    assert chance.value == (None if stated == "nothing" else 0.2)
    assert chance.range == (pytest.approx((0.122, 0.31), abs=0.002) if stated == "a range" else None)
