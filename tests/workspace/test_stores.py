"""The same behaviour on both stores, and what is particular to Neo4j."""

import json
import shutil

import pytest
from polars.testing import assert_frame_equal

from cypher.schema import STORED
from tests.neo4j_server import free_port
from tests.product import Product, paper

LAB = {"name": "Tide Lab", "city": "Recife", "state": "PE", "country": "BR", "source_id": "ror:0tide"}
ADA = {"id": "a/1", "name": "Okafor, Ada", "orcid": "0000-0002-1825-0097", "affiliations": [LAB]}
PAPERS = [
    paper("p1", 2001, [ADA, "bo"], keywords=["tides"], doi="10.5555/one"),
    paper("p2", 2002, ["bo", "cy"], keywords=["tides", "reefs"], references=["10.5555/ONE"]),
    paper("p3", None, []),
]
LATER = [paper("p4", 2003, ["cy", "di"], references=["p2"])]


def exported(product):
    return [json.loads(line) for line in product.run("export").stdout.splitlines()]


def test_a_load_can_be_counted_and_exported(on_each_store):
    report = on_each_store.load(PAPERS)
    assert [report[name] for name in ("papers", "authors", "keywords", "citations")] == [3, 3, 2, 1]
    first, second, third = exported(on_each_store)
    [ada, _] = first["authors"]
    assert (ada["id"], ada["name"], ada["orcid"]) == (ADA["id"], ADA["name"], ADA["orcid"])
    assert LAB.items() <= ada["affiliations"][0].items()
    assert [author["id"] for author in second["authors"]] == ["bo", "cy"]
    assert second["references"] == ["p1"]
    assert (third["year"], third["authors"]) == (None, [])


def test_both_stores_give_the_same_tables(product, on_neo4j):
    assert product.load_synthetic(300).data_version == on_neo4j.load_synthetic(300).data_version
    with product.workspace() as embedded, on_neo4j.workspace() as remote:
        for name in STORED:
            assert_frame_equal(embedded.snapshot().tables[name], remote.snapshot().tables[name])


def test_loading_again_changes_nothing(on_each_store):
    first, again = on_each_store.load(PAPERS), on_each_store.load(PAPERS)
    assert (again["data_version"], again["records_new"]) == (first["data_version"], 0)
    assert len(on_each_store.json("imports")["imports"]) == 1


def test_the_data_version_ignores_order_and_splitting(product, tmp_path):
    product.load(LATER)
    at_once = Product(tmp_path / "other").load(PAPERS + LATER)
    assert product.load(PAPERS[::-1])["data_version"] == at_once["data_version"]
    assert at_once["citations"] == 2


def test_removing_an_import_deletes_its_records(on_each_store):
    before = on_each_store.load(PAPERS)
    expected = exported(on_each_store)
    secret = on_each_store.load([paper("p9", 2003, ["zed"], title="Withdrawn in confidence")])
    exported(on_each_store)
    assert on_each_store.json("remove", secret["import_id"])["data_version"] == before["data_version"]
    assert len(list((on_each_store.home / "ledger/imports").iterdir())) == 1
    assert not any(
        b"Withdrawn" in path.read_bytes() for path in on_each_store.home.rglob("*") if path.is_file()
    )
    assert exported(on_each_store) == expected
    assert on_each_store.json("remove", before["import_id"])["papers"] == 0
    assert "No papers are loaded" in on_each_store.refusal("authors", "bo")


@pytest.mark.parametrize("text", ["'}) DETACH DELETE n //", '["a", "b"]', "<label> $id \\u0041 `x`", "false"])
def test_text_stays_text(on_each_store, text):
    on_each_store.load([paper(text, 2001, [{"id": text, "name": "Okafor, Ada"}], title=text)])
    [record] = exported(on_each_store)
    assert (record["id"], record["title"], record["authors"][0]["id"]) == (text, text, text)


def test_a_repeated_query_sees_its_new_parameters(on_each_store):
    on_each_store.load(PAPERS)
    query = "MATCH (p:Paper) WHERE p.year = $year RETURN p.id AS id"
    with on_each_store.workspace() as workspace:
        found = [workspace.store.rows(query, year=year) for year in (2001, 2002, 2001)]
    assert found == [[{"id": "p1"}], [{"id": "p2"}], [{"id": "p1"}]]


def test_a_damaged_embedded_graph_is_rebuilt(product):
    product.load(PAPERS)
    next((product.home / "graph").glob("*.lbug")).write_bytes(b"not a graph")
    assert product.json("stats")["papers"] == 3


def test_neo4j_is_sent_only_the_difference(on_neo4j, neo4j):
    on_neo4j.load(PAPERS)
    neo4j.run("MATCH ()-[r]->() SET r.seen = true")
    neo4j.run("MATCH (n) SET n.seen = true")
    on_neo4j.load(LATER)
    assert neo4j.run("MATCH (n) WHERE n.seen IS NULL RETURN n.id AS id ORDER BY id") == [
        {"id": "di"},
        {"id": "p4"},
    ]
    assert neo4j.run("MATCH ()-[r]->() WHERE r.seen IS NULL RETURN count(r) AS n") == [{"n": 3}]


def test_rebuild_repairs_edits_made_by_hand(on_neo4j, neo4j):
    on_neo4j.load(PAPERS)
    expected = exported(on_neo4j)
    neo4j.run("MATCH (a:Author {id: 'bo'}) DETACH DELETE a")
    neo4j.run("MATCH (p:Paper {id: 'p1'}) SET p.year = 'long ago', p.source_ids = 7")
    neo4j.run(
        "MATCH (p:Paper {id: 'p2'})-[:CITES]->(q) "
        "CREATE (p)-[:CITES {loaded: true}]->(q), (q)-[:CITES {loaded: true}]->(p)"
    )
    on_neo4j.json("rebuild")
    assert exported(on_neo4j) == expected
    assert neo4j.run("MATCH ()-[r:CITES]->() RETURN count(r) AS n") == [{"n": 1}]


BY_HAND = """
MATCH (p1:Paper {id: 'p1'}), (p2:Paper {id: 'p2'}), (bo:Author {id: 'bo'}), (cy:Author {id: 'cy'})
CREATE (p1)-[:CITES]->(p2), (bo)-[:SUPERVISED {year: 1999}]->(cy)
"""
STILL_THERE = "MATCH (:Paper {id: 'p1'})-[:CITES]->(), ()-[r:SUPERVISED]->() RETURN r.year AS year"


def test_what_analysts_add_in_neo4j_stays_and_enters_no_answer(on_neo4j, neo4j, product):
    on_neo4j.load(PAPERS)
    neo4j.run(BY_HAND + ", (:Author {id: 'guest'})-[:AUTHORED]->(p1)")
    on_neo4j.load(LATER)
    on_neo4j.json("rebuild")
    assert neo4j.run(STILL_THERE) == [{"year": 1999}]
    assert neo4j.run("MATCH (a:Author {id: 'guest'})-->(p) RETURN p.id AS id") == [{"id": "p1"}]
    shutil.rmtree(on_neo4j.home / "cache")
    product.load(PAPERS + LATER)
    assert exported(on_neo4j) == exported(product)


def test_one_of_a_pairs_relationships_goes_and_the_other_keeps_its_notes(on_neo4j, neo4j):
    on_neo4j.load(PAPERS)
    later = on_neo4j.load([paper("p5", 2005, [ADA])])
    neo4j.run("MATCH ()-[r:AFFILIATED_WITH]->() SET r.note = 'checked'")
    on_neo4j.json("remove", later["import_id"])
    stays = neo4j.run("MATCH ()-[r:AFFILIATED_WITH]->() RETURN r.year AS year, r.note AS note")
    assert stays == [{"year": 2001, "note": "checked"}]


def test_a_neo4j_of_format_1_opens_whole_on_a_replica_and_is_brought_up_to_date(on_neo4j, neo4j, tmp_path):
    on_neo4j.load(PAPERS)
    expected = exported(on_neo4j)
    neo4j.run("MATCH ()-[r]->() REMOVE r.loaded, r.uncorrected")
    neo4j.run("MATCH (n) REMOVE n.loaded, n.accepted, n.funders, n.grants, n.distinct_from, n.lookalikes")
    neo4j.run("MATCH (s:Collabcast) REMOVE s.format, s.records, s.erasures SET s.stamp = 'of format 1'")
    replica = Product(tmp_path / "replica", COLLABCAST_READ_ONLY="true", **neo4j.settings)
    assert exported(replica) == expected
    assert replica.json("suggest", "a/1", "--method", "cn")["suggestions"][0]["author"]["id"] == "cy"
    neo4j.run(BY_HAND)
    assert exported(on_neo4j) == exported(replica) == expected
    assert neo4j.run(STILL_THERE) == [{"year": 1999}]
    assert neo4j.run("MATCH ()-[r:AUTHORED]->() RETURN r.loaded AS ours, count(r) AS n") == [
        {"ours": True, "n": 4}
    ]


def test_an_annotated_node_is_retired_and_comes_back(on_neo4j, neo4j):
    on_neo4j.load(PAPERS)
    later = on_neo4j.load(LATER)
    neo4j.run("MATCH (a:Author {id: 'di'}) CREATE (a)-[:WON]->(:Grant {id: 'g1'})")
    on_neo4j.json("remove", later["import_id"])
    holder = "MATCH (a)-[:WON]->(:Grant) RETURN labels(a) AS labels, a.id AS id, a.name AS name"
    assert neo4j.run(holder) == [{"labels": ["RetiredAuthor"], "id": "di", "name": None}]
    assert neo4j.run("MATCH (p {id: 'p4'}) RETURN p") == []
    on_neo4j.load(LATER)
    assert neo4j.run(holder) == [{"labels": ["Author"], "id": "di", "name": "Di"}]


def test_another_data_folder_reads_neo4j_but_cannot_change_it(on_neo4j, neo4j, tmp_path):
    loaded = on_neo4j.load(PAPERS)
    stranger = Product(tmp_path / "stranger", **neo4j.settings)
    assert stranger.json("stats")["data_version"] == loaded["data_version"]
    assert "belongs to another data folder" in stranger.refusal("load", stranger.file(LATER))
    assert "belongs to another data folder" in stranger.refusal("rebuild")
    assert exported(stranger) == exported(on_neo4j)
    assert not (stranger.home / "ledger").exists()


def test_a_database_filled_by_something_else_is_left_alone(on_neo4j, neo4j):
    neo4j.run("CREATE (:Author {id: 'theirs'})")
    assert "Collabcast did not write" in on_neo4j.refusal("load", on_neo4j.file(PAPERS))
    assert neo4j.run("MATCH (n) RETURN n.id AS id") == [{"id": "theirs"}]


def test_moving_from_the_embedded_store_to_neo4j(product, neo4j):
    product.load(PAPERS)
    expected = exported(product)
    product.environment |= neo4j.settings
    assert product.json("rebuild")["store"] == "neo4j"
    assert exported(product) == expected


@pytest.mark.parametrize(
    ("setting", "value", "advice"),
    [
        ("COLLABCAST_NEO4J_PASSWORD", "not-the-secret", "refused the password"),
        ("COLLABCAST_NEO4J_DATABASE", "elsewhere", "Check COLLABCAST_NEO4J_DATABASE"),
        ("COLLABCAST_NEO4J_URI", "bolt://127.0.0.1:{port}", "cannot be reached"),
        ("COLLABCAST_NEO4J_URI", "neo4j://127.0.0.1:{port}", "cannot be reached"),
        ("COLLABCAST_NEO4J_URI", "bolt://neo4j:not-the-secret@127.0.0.1:{port}", "not a Neo4j address"),
    ],
)
def test_a_wrong_connection_says_what_to_check(on_neo4j, setting, value, advice):
    on_neo4j.environment[setting] = value.format(port=free_port())
    message = on_neo4j.refusal("stats")
    assert advice in message
    assert "not-the-secret" not in message
