import pytest

from tests.product import Product, finished, paper

# A path ada - mia - rui - emi, and a pair apart from it.
PAPERS = [
    paper("p1", 2020, ["ada", "mia"]),
    paper("p2", 2020, ["mia", "rui"]),
    paper("p3", 2021, ["rui", "emi"]),
    paper("p4", 2021, ["kim", "lou"]),
]
SUGGESTED = (
    "MATCH (a)-[s:SUGGESTED]->(b) RETURN a.id AS a, b.id AS b, properties(s) AS s ORDER BY a, s.rank, b"
)


def pairs(neo4j):
    return [(row["a"], row["b"]) for row in neo4j.run(SUGGESTED)]


def test_the_published_lists_are_those_of_suggest(on_neo4j, neo4j):
    on_neo4j.load_synthetic(300)
    published = on_neo4j.json("publish", "--method", "ranker", "--top", 3)
    rows = neo4j.run(SUGGESTED)
    assert (published["people"], published["suggestions"]) == (len({row["a"] for row in rows}), len(rows))
    author = rows[0]["a"]
    answer = on_neo4j.json("suggest", author, "--method", "ranker", "--top", 3)
    shared = {name: answer["provenance"][name] for name in ("data_version", "period", "method")}
    shared["publication"] = rows[0]["s"]["publication"]
    assert [(row["b"], row["s"]) for row in rows if row["a"] == author] == [
        (
            one["author"]["id"],
            pytest.approx({"rank": rank, "score": one["score"], "chance": one["chance"], **shared}),
        )
        for rank, one in enumerate(answer["suggestions"], 1)
    ]


def test_publishing_replaces_its_own_relationships_and_no_others(on_neo4j, neo4j):
    on_neo4j.load(PAPERS)
    neo4j.run("MATCH (a:Author {id: 'ada'}), (b:Author {id: 'kim'}) CREATE (a)-[:SUGGESTED {by: 'me'}]->(b)")
    on_neo4j.json("publish", "--method", "cn")
    assert pairs(neo4j) == [("ada", "rui"), ("ada", "kim"), ("emi", "mia"), ("mia", "emi"), ("rui", "ada")]
    with on_neo4j.client() as client:
        job = finished(client, client.post("/api/v1/publish", json={"method": "cn", "years": "2020"}))
    assert job["result"]["suggestions"] == 2
    assert pairs(neo4j) == [("ada", "rui"), ("ada", "kim"), ("rui", "ada")]


def test_only_the_graphs_owner_may_publish(on_neo4j, neo4j, tmp_path):
    on_neo4j.load(PAPERS)
    assert "another data folder" in Product(tmp_path / "other", **neo4j.settings).refusal("publish")
    replica = Product(on_neo4j.folder, COLLABCAST_READ_ONLY="true", **neo4j.settings)
    assert "read-only" in replica.refusal("publish")
    assert pairs(neo4j) == []


def test_the_embedded_store_names_the_way_to_a_file(demo, demo_client):
    assert "suggest --everyone" in demo.refusal("publish")
    assert "COLLABCAST_NEO4J_URI" in demo_client.post("/api/v1/publish", json={}).json()["detail"]
