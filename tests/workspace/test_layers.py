"""A period's layers come from the store's Cypher queries."""

import shutil

import pytest
from polars.testing import assert_frame_equal

from app.core.layers.corpus import Period
from app.core.layers.network import LAYER_NAMES, Network
from cypher import queries
from cypher.queries import LAYERS
from cypher.stores import neo4j_connection
from tests.product import paper

LAB = {"name": "Tide Lab", "city": "Recife", "country": "BR"}
PAPERS = [
    paper("p1", 2001, [{"id": "ada", "name": "Ada", "affiliations": [LAB]}, "bo"], keywords=["tides"]),
    paper("p2", 2002, ["bo", "cy"], keywords=["tides"], references=["p1"]),
    paper("p3", 2003, ["cy", "di", "ed"], keywords=["reefs"], references=["p2"]),
    paper("p4", 2002, ["ada", "di"], byline_cut=True),
    paper("p5", None, ["ada", "ed"]),
]


def neighbours(network):
    authors = range(network.corpus.author_count)
    layers = {name: network.layer(name) for name in LAYER_NAMES}
    weights = {name: layer.adjacency.toarray().tolist() for name, layer in layers.items()}
    return weights, {
        name: [layer.neighbours(one).tolist() for one in authors] for name, layer in layers.items()
    }


def test_each_layer_query_keeps_to_the_years_and_the_team_size(on_each_store):
    on_each_store.load(PAPERS)
    with on_each_store.workspace() as workspace:

        def rows(layer, first, last, limit):
            found = workspace.store.frame(
                queries.layer_query(layer), first_year=first, last_year=last, max_team_size=limit
            )
            return sorted(found.rows())

        assert rows("authorship", 2002, 2003, 2) == [("p2", "bo"), ("p2", "cy")]
        assert rows("citation", 2001, 2003, 2) == [("p2", "p1")]
        assert rows("citation", 2002, 2003, 3) == [("p3", "p2")]
        assert [source for source, _ in rows("keyword", 2002, 2003, 3)] == ["p2", "p3"]
        assert [(row[0], *row[2:]) for row in rows("affiliation", 2001, 2001, 2)] == [
            ("ada", 2001, "Recife", "BR")
        ]
        assert rows("affiliation", 2002, 2003, 3) == []


def test_a_window_cut_in_memory_equals_its_own_extraction(on_each_store, monkeypatch):
    monkeypatch.setattr(neo4j_connection, "NODES_PER_PAGE", 150)
    monkeypatch.setattr(neo4j_connection, "RELATIONSHIPS_PER_PAGE", 500)
    on_each_store.load_synthetic(200)
    window = Period(2012, 2018)
    with on_each_store.workspace() as workspace:
        snapshot = workspace.snapshot()
        extracted = snapshot.network(window, 4)
        expected = neighbours(extracted)
        whole = snapshot.network(snapshot.period())
        assert whole.links.bylines.nnz > extracted.links.bylines.nnz > 0
        assert neighbours(Network(snapshot.corpus, window, 4)) == expected
    (snapshot.folder / "layers/2012_2018_4.npz").unlink()
    with on_each_store.workspace() as workspace:
        cut = workspace.snapshot().network(window, 4)
        assert cut.links.bylines.nnz == whole.links.bylines.nnz
        assert neighbours(cut) == expected


def test_tables_read_from_the_store_equal_those_cached_as_it_was_written(on_each_store):
    on_each_store.load_synthetic(200)
    with on_each_store.workspace() as workspace:
        written = {name: table.clone() for name, table in workspace.snapshot().tables.items()}
    shutil.rmtree(on_each_store.home / "cache")
    with on_each_store.workspace() as workspace:
        for name, table in workspace.snapshot().tables.items():
            assert_frame_equal(table, written[name])


@pytest.mark.parametrize("layer", LAYERS)
def test_scoring_fails_when_a_layer_query_is_broken(on_each_store, monkeypatch, layer):
    on_each_store.load(PAPERS)
    read = queries.query
    with monkeypatch.context() as patch:
        patch.setattr(
            queries, "query", lambda path, **names: read(path, **names) + "?" * (path == f"layers/{layer}")
        )
        assert "Error" in on_each_store.refusal("suggest", "ada", "--method", "cn")
    [suggestion] = on_each_store.json("suggest", "ada", "--method", "cn")["suggestions"]
    assert suggestion["author"]["id"] == "cy"


def test_a_snapshot_keeps_to_its_version_when_the_store_has_gone_on(on_each_store):
    on_each_store.load(PAPERS)
    with on_each_store.workspace() as workspace:
        snapshot = workspace.snapshot()
        on_each_store.load([paper("p0", 2001, ["ada", "cy"])])
        assert snapshot.network(snapshot.period()).layer("c").neighbours(0).tolist() == [1]
