"""One suite that every method must pass, and MAA against a literal reading of its equation."""

import math
import os
import pickle
import subprocess
import sys
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.core.errors import MethodError
from app.core.layers.corpus import Period
from app.core.layers.network import Network
from app.core.scores.eta import parse_eta
from app.core.scores.registry import METHODS, Block, Scorer, make_scorer
from tests.core import literal
from tests.corpora import Paper, affiliations_of, corpus_of, random_corpus, random_papers

PERIOD = Period(2000, 2006)
FIVE_LAYERS = {"c": 0.4, "r": 0.2, "k": 0.2, "i": 0.1, "p": 0.1}
every_method = pytest.mark.parametrize("method", METHODS)


@pytest.fixture(scope="module")
def network():
    """Large enough for keywords to be held both as bitsets and as lists."""
    return Network(random_corpus(3, authors=900, papers=900, keywords=500), PERIOD)


@pytest.fixture(scope="module")
def small():
    papers = random_papers(1, authors=50, papers=70)
    return Network(corpus_of(papers), PERIOD), *literal.layers_of(papers, PERIOD)


@pytest.mark.parametrize("method", [method for method in METHODS if method != "random"])
def test_scores_equal_networkx_and_the_definitions(method, small):
    network, graphs, given = small
    pairs = list(combinations(graphs["c"], 2))
    expected = literal.scores_of(method, graphs, given, pairs)
    assert any(expected)
    assert make_scorer(method, network).pairs(*np.array(pairs).T) == pytest.approx(expected, rel=1e-12)


@every_method
def test_pairs_rows_and_blocks_agree_both_ways_round(method, network):
    scorer = pickle.loads(pickle.dumps(make_scorer(method, network, FIVE_LAYERS)))
    rows, columns = np.arange(100, 300), np.arange(100)
    block = scorer.block(Block(rows, columns))
    u, v = np.repeat(rows, len(columns)), np.tile(columns, len(rows))
    np.testing.assert_allclose(scorer.pairs(u, v), block.ravel(), rtol=1e-12)
    np.testing.assert_allclose(scorer.pairs(v, u), block.ravel(), rtol=1e-12)
    np.testing.assert_allclose(Scorer.block(scorer, Block(rows, columns)), block, rtol=1e-12)
    assert len(scorer.pairs(u[:0], v[:0])) == 0


@every_method
@pytest.mark.parametrize("share_allowed", [1, 0.3, 0.005])
def test_top_is_the_best_of_all_allowed(method, share_allowed, network):
    scorer = make_scorer(method, network, {"c": 0.1, "r": 0.1, "k": 0.4, "p": 0.4})
    allowed = np.random.default_rng(0).random(len(network.active)) < share_allowed
    for author in range(0, len(allowed), 60):
        others = np.setdiff1d(np.flatnonzero(allowed), author)
        scores = dict(zip(others, scorer.pairs(np.full(len(others), author), others), strict=True))
        for count in (1, 50):
            found, values = scorer.top(author, count, allowed)
            assert list(found) == literal.best(scores, count)
            np.testing.assert_allclose(values, [scores[other] for other in found], rtol=1e-10)
            assert list(values) == sorted(values, reverse=True)


@every_method
def test_authors_outside_the_period_score_nothing(method, network):
    absent = int(np.flatnonzero(~network.active)[0])
    found, _ = make_scorer(method, network).top(absent, 10, np.ones_like(network.active))
    assert len(found) == 0


@every_method
def test_later_papers_change_no_score(method):
    def scores(papers):
        network = Network(corpus_of(papers, affiliations_of(papers), authors=90), PERIOD)
        return make_scorer(method, network, FIVE_LAYERS).pairs(*np.triu_indices(60, 1))

    papers = random_papers(2)
    earlier = [paper for paper in papers if paper.year <= PERIOD.last]
    later = [*papers, Paper(2009, [0, 1, 88, 89], keywords=[0, 77], cites=[0, 1])]
    np.testing.assert_array_equal(scores(earlier), scores(later))


few = st.lists(st.integers(0, 7), max_size=3, unique=True)
drawn_papers = st.builds(
    Paper,
    st.integers(2005, 2007),
    st.lists(st.integers(0, 11), min_size=1, max_size=5, unique=True),
    few,
    few,
)


@settings(max_examples=120, derandomize=True, deadline=None, database=None)
@given(
    st.lists(drawn_papers, min_size=8, max_size=12),
    st.lists(st.integers(0, 3), min_size=5, max_size=5).filter(any),
    st.sampled_from(["", "keywords", "cites"]),
)
def test_maa_equals_a_literal_reading_of_its_equation(papers, shares, emptied):
    if emptied:
        papers = [Paper(**vars(paper) | {emptied: []}) for paper in papers]
    eta = {layer: share / sum(shares) for layer, share in zip("crkip", shares, strict=True)}
    stays = affiliations_of(papers)
    graphs, _ = literal.layers_of(papers, PERIOD, stays, max_team_size=4)
    network = Network(corpus_of(papers, stays), PERIOD, max_team_size=4)
    scorer = make_scorer("maa", network, eta)
    for author in graphs["c"]:
        expected = {
            other: literal.maa(graphs, eta, author, other) for other in graphs["c"] if other != author
        }
        found, scores = scorer.top(author, 4, network.active)
        assert list(found) == literal.best(expected, 4)
        assert scores == pytest.approx([expected[other] for other in found], rel=1e-10)


def test_a_processor_without_mask_registers_gives_the_same_bits(network, tmp_path):
    scorer, block = make_scorer("aa_k", network), Block(np.arange(900), np.arange(128))
    script = (
        "import pickle, sys; s, b = pickle.load(sys.stdin.buffer); pickle.dump(s.block(b), sys.stdout.buffer)"
    )
    plainest = os.environ | {"NUMBA_CPU_NAME": "generic", "NUMBA_CACHE_DIR": str(tmp_path)}
    answer = subprocess.check_output(
        [sys.executable, "-c", script], input=pickle.dumps((scorer, block)), env=plainest
    )
    np.testing.assert_array_equal(pickle.loads(answer), scorer.block(block))


def test_scattered_pairs_get_the_same_shortest_paths(network):
    scorer = make_scorer("sp", network)
    everyone = np.arange(len(network.active))
    u, v = np.random.default_rng(0).permuted([everyone, everyone], axis=1)
    expected = scorer.block(Block(everyone, everyone))[u, v]
    assert len(set(expected)) > 8
    found = [scorer.pairs(u[part], v[part]) for part in np.split(everyone, 30)]
    np.testing.assert_array_equal(np.concatenate(found), expected)


def test_maa_on_paper():
    # 0 and 1 wrote with 2, and 3 cites a paper of 2 alone. Only 2 has two neighbours in any layer.
    papers = [Paper(2000, [0, 2]), Paper(2000, [1, 2]), Paper(2000, [2]), Paper(2001, [3], cites=[2])]
    network = Network(corpus_of(papers), PERIOD)
    assert (network.layer("c").mean_degree, network.layer("r").mean_degree) == (1, 0.5)
    found, scores = make_scorer("maa", network).top(0, 5, network.active)
    assert list(found) == [1]  # 2 has degree 1 in r, so the triad that reaches 3 counts 0
    assert scores == pytest.approx([0.85**2 / math.log(2)])


def test_triads_and_middle_authors_add_up_to_the_score(network):
    scorer = make_scorer("maa", network, FIVE_LAYERS)
    u = int(network.layer("c").degrees.argmax())
    [v], [score] = scorer.top(u, 1, network.active)
    parts, middles = scorer.triads(np.array([u]), np.array([v])), scorer.middles(u, v)
    assert len(parts) == 25
    assert sum(part[0] for part in parts.values()) == pytest.approx(score)
    for (left, right), behind in middles.items():
        assert behind.contributions.sum() == pytest.approx(parts[left, right][0])
        assert set(behind.authors) <= set(network.layer(left).neighbours(u)) & set(
            network.layer(right).neighbours(v)
        )


def test_degrees_and_neighbours_equal_the_stored_links(network):
    for name in [*"crkip", "aggregated"]:
        layer = network.layer(name)
        linked = (layer.adjacency + layer.membership @ layer.membership.T).toarray() > 0
        np.fill_diagonal(linked, False)
        np.testing.assert_array_equal(layer.degrees, linked.sum(axis=1))
        np.testing.assert_array_equal(layer.neighbours(450), np.flatnonzero(linked[450]))


def test_team_size_and_venue_choose_the_papers():
    papers = [Paper(2000, [0, 1], venue=1), Paper(2000, [0, 1, 2], venue=1), Paper(2000, [3], venue=2)]
    corpus = corpus_of([*papers, Paper(2000, []), Paper(-1, [4])])
    assert list(Network(corpus, Period(-5, 2000)).papers) == [0, 1, 2]
    assert list(Network(corpus, PERIOD, max_team_size=2, venues=[1]).papers) == [0]


def test_eta_is_read_as_people_type_it():
    assert parse_eta(" K = .25; c=0.75 ") == {"c": 0.75, "r": 0, "k": 0.25}


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("c=2,r=1,k=1", "as in c=0.5,r=0.25,k=0.25"),
        ("c=0,r=0", "sum to 1"),
        ("", "sum to 1"),
        ("c=1.5,r=-0.5", "from 0 to 1"),
        ("c=nan", "from 0 to 1"),
        ("c=0.5,x=0.5", "the layers are c"),
        ("c=0.5,c=0.5", "twice"),
        ("0.85,0.1,0.05", "not a layer and its weight"),
    ],
)
def test_a_bad_eta_says_what_to_change(text, advice):
    with pytest.raises(MethodError, match=advice):
        parse_eta(text)
