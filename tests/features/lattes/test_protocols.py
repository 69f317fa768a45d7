from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from app.core.classification import judging, protocols
from app.core.classification.classifiers import CLASSIFIERS
from app.core.classification.features import TOPOLOGICAL
from app.core.classification.protocols import Design, Examples, Population, forward_design, study_design
from app.core.classification.sampling import _pairs_numbered
from app.core.errors import MethodError
from app.core.layers.corpus import Period
from app.core.layers.network import Network
from app.core.progress import silent
from tests.corpora import Paper, corpus_of, random_papers

PERIODS = [Period(2000, 2003), Period(2004, 2006), Period(2007, 2009)]
EVERY_PAIR = 10**6


def population_of(papers, authors, roster=None):
    corpus = corpus_of(papers, authors=authors)
    places = np.arange(authors)[:, None] // [20, 60, 10]
    return Population([Network(corpus, period) for period in PERIODS], roster, lambda period: places)


def teams(papers, period, limit=10):
    return [
        one.authors for one in papers if period.first <= one.year <= period.last and len(one.authors) <= limit
    ]


def pairs_in(bylines):
    return {pair for byline in bylines for pair in combinations(sorted(byline), 2)}


def people_in(bylines):
    return {author for byline in bylines for author in byline}


def rows(examples):
    return list(
        zip(examples.steps.tolist(), map(tuple, examples.authors.tolist()), examples.labels, strict=True)
    )


@pytest.mark.parametrize("seed", range(3))
def test_study_pools_every_link_with_as_many_non_links_and_keeps_a_pair_on_one_side(seed):
    papers = random_papers(seed, 80, 300)
    design = study_design(population_of(papers, 80), TOPOLOGICAL, seed)
    found = rows(design.train) + rows(design.test)
    assert len(set(found)) == len(found)
    for number in (0, 1):
        before, after = teams(papers, PERIODS[number]), teams(papers, PERIODS[number + 1])
        everyone = pairs_in([people_in(before) & people_in(after)])
        links, others = (
            {pair for step, pair, label in found if (step, label) == (number, side)} for side in (1, 0)
        )
        assert links == everyone & pairs_in(after)
        assert links & pairs_in(before)
        assert len(others) == len(links) and others <= everyone - links
    train, test = ({pair for _, pair, _ in rows(side)} for side in (design.train, design.test))
    assert len(train | test) < len(found) and not train & test
    assert len(design.test.labels) / len(found) == pytest.approx(0.25, abs=0.01)
    assert design.test.labels.mean() == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize("roster", [None, np.arange(80) % 5 > 0])
def test_forward_faces_every_first_time_pair(roster):
    papers = random_papers(1, 80, 200)
    design = forward_design(population_of(papers, 80, roster), TOPOLOGICAL, 0, EVERY_PAIR)
    people = people_in(teams(papers, PERIODS[1])) if roster is None else np.flatnonzero(roster).tolist()
    strangers = pairs_in([people]) - pairs_in(teams(papers, Period(2000, 2006), limit=100))
    linked = pairs_in(teams(papers, PERIODS[2]))
    assert sorted(rows(design.test)) == [(1, pair, pair in linked) for pair in sorted(strangers)]
    assert design.steps[-1].candidate_count == len(strangers)
    assert set(design.test.weights) == {1} and set(design.train.steps) == {0}


def test_a_reweighted_sample_gives_the_figures_of_all_pairs():
    population = population_of(random_papers(0, 600, 1200), 600)

    def figures(seed, max_pairs):
        design = forward_design(population, TOPOLOGICAL, seed, max_pairs)
        test, step = design.test, design.steps[-1]
        assert len(test.labels) <= 1.25 * max_pairs
        assert test.weights[test.labels].sum() == pytest.approx(len(step.links))
        assert test.weights.sum() == pytest.approx(step.candidate_count)
        rankings = [judging.weighted_ranking(score, test) for score in test.features.T[2:6]]
        return np.array([[one.auc, judging.at_the_top(one, len(step.links)).precision] for one in rankings])

    exact, sampled = figures(0, EVERY_PAIR), np.mean([figures(seed, 10_000) for seed in range(8)], axis=0)
    np.testing.assert_allclose(sampled[:, 0], exact[:, 0], atol=0.005)
    np.testing.assert_allclose(sampled[:, 1], exact[:, 1], rtol=0.1)


def test_bounded_work_keeps_equal_classes_and_the_true_totals(monkeypatch):
    monkeypatch.setattr(protocols, "MAX_BALANCED_LINKS", 50)
    design = forward_design(population_of(random_papers(0, 300, 900), 300), TOPOLOGICAL, 0, 1000)
    assert np.bincount(design.train.labels).tolist() == [50, 50]
    test, step = design.test, design.steps[-1]
    assert test.labels.sum() == 250 < len(step.links)
    assert np.bincount(test.labels, test.weights) == pytest.approx([step.non_link_count, len(step.links)])


def test_pairs_are_numbered_exactly_among_a_million_researchers():
    high = np.arange(1, 10**6)
    first = high * (high - 1) // 2
    np.testing.assert_array_equal(_pairs_numbered(first), np.column_stack([0 * high, high]))
    np.testing.assert_array_equal(_pairs_numbered(first + high - 1), np.column_stack([high - 1, high]))


def examples_of(scores, labels, weights=None):
    count = len(labels)
    features = np.hstack([scores, np.zeros((count, 6))])
    weights = np.ones(count) if weights is None else weights
    return Examples(np.zeros(count), np.zeros((count, 2)), features, np.array(labels, bool), weights)


def test_the_weighted_auc_is_that_of_scikit_learn():
    random = np.random.default_rng(0)
    scores, labels, weights = (
        random.integers(-5, 5, 300) / 2,
        random.random(300) < 0.3,
        random.random(300) * 9,
    )
    ranking = judging.weighted_ranking(scores, examples_of(scores[:, None], labels, weights))
    assert ranking.auc == pytest.approx(roc_auc_score(labels, scores, sample_weight=weights))


def test_metrics_worked_out_on_paper():
    scores = np.array([3.0, 2, 2, -1])
    examples = examples_of(scores[:, None], [1, 1, 0, 0], np.array([1.0, 1, 3, 1]))
    # The second place is shared by one link and the three non-links that a sampled one stands for.
    assert judging.at_the_top(judging.weighted_ranking(scores, examples), 2) == (0.625,) * 3
    # Links: precision 2/3, recall 1. Non-links: precision 1, recall 1/2.
    assert judging.link_precision(scores, examples) == pytest.approx(2 / 3)
    assert judging.over_both_classes(scores, examples) == pytest.approx((5 / 6, 3 / 4, (4 / 5 + 2 / 3) / 2))


@pytest.fixture(scope="module")
def planted():
    """Only the fifth feature, preferential attachment, tells the classes apart."""
    scores = np.random.default_rng(0).random((600, len(TOPOLOGICAL)))
    examples, is_test = examples_of(scores, scores[:, 4] > 0.5), np.arange(600) < 150
    return Design(TOPOLOGICAL, [], examples.where(~is_test), examples.where(is_test))


@pytest.mark.parametrize("name", CLASSIFIERS)
def test_each_classifier_finds_a_planted_feature_and_learns_nothing_from_the_test_split(planted, name):
    verdict = judging.judge(planted, [name], 0, silent, "")[name]
    assert judging.over_both_classes(verdict.margins, planted.test).f1 > 0.85
    assert verdict.importance.pop("pa") > 0.3 and max(verdict.importance.values()) < 0.05

    # Had a scaler, an encoder or a classifier seen these pairs, the others' margins would move.
    odd = planted.test.features.copy()
    odd[50:] = odd[50:] * 1000 + np.arange(100)[:, None]
    other = replace(planted.test, features=odd, labels=~planted.test.labels)
    again = judging.judge(planted._replace(test=other), [name], 0, silent, "")[name]
    np.testing.assert_array_equal(again.margins[:50], verdict.margins[:50])


def test_the_forest_of_topological_features_names_the_planted_one(planted):
    shares = judging.topological_importance(planted, 0)
    assert shares["pa"] > 0.8 and sum(shares.values()) == pytest.approx(1)


def test_a_population_where_everyone_links_is_refused():
    papers = [Paper(period.first, list(range(9))) for period in PERIODS]
    with pytest.raises(MethodError, match="did not write together"):
        study_design(population_of(papers, 9), TOPOLOGICAL, 0)


def test_pairs_that_nothing_tells_apart_are_refused():
    alike = examples_of(np.zeros((20, len(TOPOLOGICAL))), np.arange(20) < 10)
    with pytest.raises(MethodError, match="nothing to learn from"):
        judging.judge(Design(TOPOLOGICAL, [], alike, alike), ["naive_bayes"], 0, silent, "")
