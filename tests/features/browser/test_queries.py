"""The ready queries and the notebook example, on real Neo4j."""

import random
import re
import subprocess
import sys
from pathlib import Path

import pytest

from app.features.browser.queries import browser_queries
from app.workspace.scoring import network_of
from cypher.schema import NODES, RELATIONSHIPS
from tests.product import Product, paper

GUIDE = (Path(__file__).parents[3] / "docs" / "neo4j.md").read_text(encoding="utf-8")
LAYER_QUERIES = {"c": "coauthorship_layer", "r": "citation_layer", "k": "keyword_layer"}
# Browser sends the whole numbers of `:params {...}` as floats.
PERIOD = {"first_year": 2012.0, "last_year": 2017.0, "max_team_size": 10.0}
OWN_PERIOD = PERIOD | {"first_year": 2030.0, "last_year": 2031.0}


def at(author, *institutions):
    return {"id": author, "name": author.title(), "affiliations": [{"name": name} for name in institutions]}


def papers():
    """A tangle in 2010-2019, with teams around the size limit, and a few papers of 2030 to work out on paper."""
    chance = random.Random(0)
    people, ids = [f"a{n}" for n in range(60)], [f"p{n}" for n in range(90)]
    for paper_id in ids:
        yield paper(
            paper_id,
            chance.choice([None, *range(2010, 2020)]),
            chance.sample(people, chance.choice([1, 2, 2, 3, 3, 4, 10, 11])),
            keywords=[f"topic{n}" for n in chance.sample(range(80), chance.randrange(3))],
            references=chance.sample(ids, 3),
        )
    north, south, east = "North University", "South Institute", "East College"
    yield paper("q1", 2030, [at("ada", north), at("mia", south)], keywords=["bees"])
    yield paper("q2", 2030, [at("ada", north), at("mia", south)])
    yield paper("q3", 2030, [at("mia", south), at("rui", east)], references=["q1"])
    yield paper("q4", 2031, [at("rui", east, north)], keywords=["bees"])


@pytest.fixture(scope="module")
def loaded(neo4j_server, tmp_path_factory):
    neo4j_server.empty()
    product = Product(tmp_path_factory.mktemp("browser"), **neo4j_server.settings)
    product.load(papers())
    return product


@pytest.fixture(scope="module")
def offered(loaded):
    with loaded.workspace() as workspace:
        return browser_queries(workspace)


@pytest.fixture(scope="module")
def run(neo4j_server, offered):
    return lambda query, period=PERIOD, **parameters: neo4j_server.run(
        offered.queries[query], **period, **parameters
    )


@pytest.fixture(scope="module")
def layers(loaded):
    """The weight of each link of each SciPy layer, in both directions."""
    with loaded.workspace() as workspace:
        snapshot = workspace.snapshot()
    network, ids = network_of(snapshot, snapshot.period("2012-2017")), snapshot.authors["id"].to_list()
    uses = network.layer("k").membership
    matrices = {"c": network.layer("c").adjacency, "r": network.layer("r").adjacency, "k": uses @ uses.T}
    return {
        name: {(ids[u], ids[v]): weight for (u, v), weight in matrix.todok().items() if u != v}
        for name, matrix in matrices.items()
    }


def ids_in(path):
    return [node["id"] for node in path[::2]]


@pytest.mark.parametrize("layer", LAYER_QUERIES)
@pytest.mark.parametrize("author", [None, "a7"])
def test_a_layer_query_equals_the_scipy_layer(run, layers, layer, author):
    expected = [
        (u, v, weight) for (u, v), weight in layers[layer].items() if (u == author if author else u < v)
    ]
    found = [
        (row["source"], row["target"], row["weight"]) for row in run(LAYER_QUERIES[layer], author=author)
    ]
    assert expected
    assert sorted(found) == sorted(expected)


@pytest.mark.parametrize(("author", "other"), [("a0", "a16"), ("a7", "a17")])
def test_the_triads_are_those_of_the_scipy_layers(run, layers, author, other):
    def linking(end, middle):
        return [name for name in sorted(layers) if (end, middle) in layers[name]]

    sides = {f"a{n}": (linking(author, f"a{n}"), linking(other, f"a{n}")) for n in range(60)}
    expected = {middle: both for middle, both in sides.items() if all(both)}
    rows = run("triads", author=author, other=other)
    assert expected
    assert {row["middle"]: (row["layers_to_author"], row["layers_to_other"]) for row in rows} == expected


def test_an_author_is_found_by_part_of_the_name(run):
    assert run("find_author", name="MI") == [{"id": "mia", "name": "Mia", "orcid": None, "papers": 3}]


def test_a_neighbourhood_holds_the_bylines_of_the_authors_papers(run):
    bylines = sorted(ids_in(row["byline"]) for row in run("neighbourhood", OWN_PERIOD, author="rui"))
    assert bylines == [["mia", "q3"], ["rui", "q3"], ["rui", "q4"]]


def test_a_pair_is_drawn_with_each_kind_of_path(run):
    rows = run("pair", OWN_PERIOD, author="ada", other="rui")
    assert {row["kind"]: [ids_in(path) for path in row["paths"]] for row in rows} == {
        "citation": [["ada", "q1", "q3", "rui"]],
        "shared co-author": [["ada", "q1", "mia", "q3", "rui"], ["ada", "q2", "mia", "q3", "rui"]],
        "shared keyword": [["ada", "q1", rows[-1]["paths"][0][4]["id"], "q4", "rui"]],
    }


def test_one_persons_two_addresses_are_no_collaboration_of_institutions(run):
    rows = run("institutions", OWN_PERIOD)
    assert [({row["institution"], row["partner"]}, row["joint_papers"]) for row in rows] == [
        ({"North University", "South Institute"}, 2),
        ({"South Institute", "East College"}, 1),
    ]


def test_published_suggestions_are_drawn(loaded, run):
    loaded.json("publish", "--method", "cn", "--years", "2030-2031")
    (row,) = run("suggested", author="ada")
    assert [ids_in(path) for path in row["suggestions"]] == [["ada", "rui"]]


def test_the_guide_lists_every_query_and_the_style_sheet_every_label(offered):
    table = GUIDE.partition("| Query |")[2].partition("\n\n")[0]
    assert set(re.findall(r"^\| `(\w+)` ", table, re.MULTILINE)) == set(offered.queries)
    assert set(re.findall(r"^\w+\.(\w+) \{", offered.style_sheet, re.MULTILINE)) == {
        *NODES,
        *RELATIONSHIPS,
        "SUGGESTED",
    }


def test_the_notebook_example_reads_the_graph_with_py2neo(loaded):
    (example,) = re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL)
    ran = subprocess.run(
        [sys.executable, "-c", example], env=loaded.process_environment, capture_output=True, text=True
    )
    assert ran.returncode == 0, ran.stderr
    assert ran.stdout.splitlines()[0] == "63 authors"
    assert re.fullmatch(r"\w+ and \w+ wrote \d+", ran.stdout.splitlines()[10])
