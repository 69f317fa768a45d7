from itertools import combinations

import numpy as np
import pytest

from app.core.classification.classifiers import ONE_HOT_VALUES, PairEncoder
from app.core.classification.features import MULTIPLEX, TOPOLOGICAL, among, pair_features, pair_scores
from app.core.layers.corpus import UNKNOWN, Period
from app.core.layers.network import Network
from tests.corpora import Paper, corpus_of, random_corpus
from tests.features.lattes.oracle import coauthorship_graph, networkx_features

YEARS = Period(2000, 2009)


def test_features_worked_out_on_paper():
    # A triangle 0-1-2 whose side 0-1 is doubled, a tail 2-3, and 4 alone.
    corpus = corpus_of([Paper(2000, team) for team in ([0, 1, 2], [0, 1], [2, 3], [4])])
    found = pair_scores(Network(corpus, YEARS), TOPOLOGICAL, np.array([0, 3, 0]), np.array([1, 0, 4]))
    assert found == pytest.approx(
        np.array(
            [
                [1, 1 / 3, 1 / np.log(3), 1 / 3, 4, 1, 2],
                [1, 1 / 2, 1 / np.log(3), 1 / 3, 2, 1 / 2, 0],
                [0, 0, 0, 0, 0, 0, 0],
            ]
        )
    )


@pytest.mark.parametrize("seed", range(3))
def test_a_rosters_features_are_those_of_its_own_subgraph(seed):
    corpus, members = random_corpus(seed), np.random.default_rng(seed).random(60) < 0.6
    pairs = list(combinations(np.flatnonzero(members).tolist(), 2))
    found = pair_scores(Network(among(corpus, members), YEARS), TOPOLOGICAL, *np.transpose(pairs))
    np.testing.assert_allclose(found, networkx_features(coauthorship_graph(corpus, YEARS, members), pairs))


def test_features_equal_those_of_networkx_on_a_real_corpus(real_corpus):
    with real_corpus("corpora/ieee-vis.jsonl.gz").workspace() as workspace:
        corpus = workspace.snapshot().corpus
    network, random = Network(corpus, Period(1990, 2010)), np.random.default_rng(0)
    links = network.layer("c").adjacency
    near = random.permutation(np.column_stack((links @ links).nonzero()))[:1500]
    far = random.choice(np.flatnonzero(network.active), (1500, 2))
    pairs = [(u, v) for u, v in np.vstack([near, far]).tolist() if u != v]
    expected = networkx_features(coauthorship_graph(corpus, network.period), pairs)
    closeness = expected[:, TOPOLOGICAL.index("sp")]
    assert {0, 1, 1 / 2, 1 / 7} <= set(closeness)
    np.testing.assert_allclose(pair_scores(network, TOPOLOGICAL, *np.transpose(pairs)), expected, rtol=1e-12)


def test_a_pair_has_the_same_features_either_way_round():
    network, places = Network(random_corpus(0), YEARS), np.random.default_rng(0).integers(-1, 5, (60, 3))
    u, v = np.triu_indices(60, 1)
    one_way, other_way = (
        pair_features(network, places, TOPOLOGICAL + MULTIPLEX, *ends) for ends in ((u, v), (v, u))
    )
    assert one_way.any(axis=0).all()
    np.testing.assert_array_equal(one_way, other_way)


def cities(*pairs):
    return np.array([[0, *pair, *[UNKNOWN] * 4] for pair in pairs], float)


def test_places_are_one_hot_and_an_unknown_place_is_shared_by_no_one():
    encoder = PairEncoder().fit(cities((7, 7), (7, 9)))
    found = encoder.transform(cities((7, 9), (7, 7), (3, 3), (UNKNOWN, UNKNOWN)))
    # City 7, city 9, and the same city.
    assert found[:, 1:4].tolist() == [[1, 1, 0], [2, 0, 1], [0, 0, 1], [0, 0, 0]]


def test_thousands_of_places_do_not_make_thousands_of_columns():
    features = cities(*((city, city + 1) for city in range(5000)))
    assert PairEncoder().fit_transform(features).shape[1] == 1 + ONE_HOT_VALUES + 3
