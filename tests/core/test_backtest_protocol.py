"""The back-test's definitions, on cases worked out on paper."""

import numpy as np
import pytest
from sklearn.metrics import ndcg_score

from app.core.evaluation import backtest, list_metrics
from app.core.evaluation.backtest import Future, Lists
from app.core.layers.corpus import UNKNOWN, Period
from app.core.layers.network import Network
from app.core.selection.suggesting import Suggester
from tests.corpora import Paper, corpus_of


def future_of(papers, test=(2011, 2013), affiliations=()):
    return Future(Network(corpus_of(papers, affiliations), Period(2001, 2010)), Period(*test))


def solo(author, *years):
    return [Paper(year, [author]) for year in years]


def test_askers_have_three_papers_and_a_recent_one():
    papers = [
        *solo(0, 2001, 2002, 2008),
        *solo(1, 2001, 2002, 2007),
        *solo(2, 2000, 2009, 2010, 2011),
        *solo(3, 2010, 2010, 2010),
    ]
    assert future_of(papers).askers.tolist() == [0, 3]


@pytest.mark.parametrize(
    ("other_papers", "is_hit"),
    [
        ([Paper(2012, [0, 1])], True),
        ([Paper(2012, list(range(10)))], True),
        ([Paper(2012, list(range(11)))], False),
        ([Paper(2014, [0, 1])], False),
        ([Paper(2012, [0, 1]), Paper(2005, list(range(30)))], False),
        ([Paper(2012, [0, 1]), Paper(1990, [0, 1])], False),
        ([Paper(2012, [0, 1]), Paper(UNKNOWN, [0, 1])], False),
        ([Paper(2012, [0, 1]), Paper(2011, [0, 1])], False),
    ],
)
def test_a_hit_is_a_first_small_paper_in_the_test_years(other_papers, is_hit):
    future = future_of([*solo(0, 2010), *solo(1, 2003), *other_papers], test=(2012, 2013))
    assert future.hits(0, np.array([1])).tolist() == [is_hit]


def test_someone_unknown_at_the_cut_off_is_no_missed_link():
    future = future_of([*solo(0, 2010), *solo(1, 2010), Paper(2011, [0, 1, 2])])
    assert future.link_counts(np.arange(3)).tolist() == [1, 1, 0]


def test_lists_leave_out_coauthors_and_the_hidden():
    future = future_of(
        [Paper(2005, [0, 1]), Paper(2005, [1, 2, 3]), Paper(2006, [3, 4]), Paper(2011, [0, 2])]
    )
    suggester = Suggester(backtest.Popularity(future.network), future.corpus, 2010, 3, np.arange(5) != 4)
    lists = backtest.lists_by(suggester, np.array([0]), future)
    assert lists.suggested.tolist() == [[3, 2, UNKNOWN]]
    assert lists.hits.tolist() == [[False, True, False]]


def test_quality_on_paper():
    hits = np.array([[0, 1, 1], [0, 0, 0], [1, 0, 0], [0, 0, 0]], bool)
    found = list_metrics.quality(hits, np.array([2, 3, 1, 0]))
    assert found.precision.value == 3 / 12
    assert found.recall.value == 3 / 6
    assert found.mrr.value == pytest.approx((1 / 2 + 0 + 1) / 3)
    relevance = [[0, 1, 1, 0, 0, 0], [0, 0, 0, 1, 1, 1], [1, 0, 0, 0, 0, 0]]
    assert found.ndcg.value == pytest.approx(ndcg_score(relevance, [[6, 5, 4, 3, 2, 1]] * 3, k=3))


def test_an_interval_matches_the_normal_approximation():
    hits = (np.arange(2000) < 400)[:, None]
    [found] = list_metrics.ratios(hits, np.ones((2000, 1)))
    reach = 1.96 * np.sqrt(0.2 * 0.8 / 2000)
    assert found == pytest.approx((0.2, 0.2 - reach, 0.2 + reach), abs=0.002)


def test_concentration_at_its_extremes():
    def of(suggested):
        return list_metrics.concentration(Lists(np.array([suggested]), None, None), np.ones(4, bool))

    assert of([0, 1, 2, 3]) == (4, 0.25, 0)
    assert of([2, 2, 2, UNKNOWN]) == (1, 1, 0.75)
    assert of([UNKNOWN]) == (0, 0, 0)


def test_reliability_sets_stated_chances_against_outcomes():
    chances = np.array([[0.3, 0.004], [0.22, 0.006], [0.9, 0.0]])
    hits, filled = np.array([[1, 0], [0, 0], [0, 0]], bool), np.array([[1, 1], [1, 1], [0, 0]], bool)
    bins = list_metrics.reliability(chances, hits, filled)
    assert [(one.suggestions, one.stated, one.happened.value) for one in bins] == [
        (2, 0.005, 0),
        (2, 0.26, 0.5),
    ]


def test_careers_and_institutions_are_as_they_stood_at_the_cut_off():
    papers = [*solo(0, UNKNOWN, 1995, 2010), *solo(1, 2010), *solo(2, 2009), *solo(3, 2009)]
    stays = [
        (0, 2010, 7, 0, 0),
        (1, 2002, 7, 0, 0),
        (2, 2009, 8, 0, 0),
        (2, 2011, 7, 0, 0),
        (3, 2012, 7, 0, 0),
    ]
    future = future_of(papers, affiliations=stays)
    assert future.career_years(np.arange(3)).tolist() == [16, 1, 2]
    kinds = future.institution_kinds(np.zeros(3, int), np.array([1, 2, 3]))
    assert {kind: np.flatnonzero(pairs).tolist() for kind, pairs in kinds.items()} == {
        "same": [0],
        "cross": [1],
        "unknown": [2],
    }
