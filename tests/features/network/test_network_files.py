import csv
import json

import networkx as nx
import pytest

from tests.recount import Recount


def test_graphml_is_the_coauthorship_layer_as_networkx_reads_it(town, tmp_path):
    answer = town.json("network", tmp_path / "net.graphml", "--years", "2020-2023")
    graph = nx.read_graphml(tmp_path / "net.graphml")
    links = "rui joao", "ada emi", "emi joao", "rui ines", "tom wei1", "a/b,c ines", "eve emi"
    assert set(map(frozenset, graph.edges)) == {frozenset(link.split()) for link in links}
    assert graph.nodes["eve"] == {
        "label": '=Evil & <Co>, "Eve"',
        "institution": "Universidade do Porto",
        "country": "PT",
        "papers": 2,
    }
    assert graph.graph["data_version"] == answer["provenance"]["data_version"]
    assert graph.graph["period"] == "2020-2023"


def test_vosviewers_files_hold_the_same_filtered_network(town, tmp_path):
    town.json("network", tmp_path / "all", "--country", "BR")
    with (tmp_path / "all/vosviewer-map.txt").open(encoding="utf-8") as file:
        labels = {row["id"]: row["label"] for row in csv.DictReader(file, delimiter="\t")}
    links = [line.split("\t") for line in (tmp_path / "all/vosviewer-network.txt").read_text().splitlines()]
    assert [(labels[source], labels[target], weight) for source, target, weight in links] == [
        ("Sato, Emi", "Conceição, João", "1"),
        ("Sato, Emi", "Wang, Wei", "1"),
        ("Conceição, João", "Lima, Rui", "1"),
    ]
    network = json.loads((tmp_path / "all/vosviewer.json").read_bytes())["network"]
    assert {str(item["id"]): item["label"] for item in network["items"]} == labels
    assert [
        [str(link[key]) for key in ("source_id", "target_id", "strength")] for link in network["links"]
    ] == links


def test_a_network_without_links_and_an_unknown_file_type(town, tmp_path):
    assert town.json("network", tmp_path / "none", "--min-weight", 9)["links"] == 0
    assert len(nx.read_graphml(tmp_path / "none/network.graphml")) == 10
    assert ".graphml" in town.refusal("network", tmp_path / "net.gexf")


def test_rest_gives_the_same_file(demo, demo_client, tmp_path):
    demo.json("network", tmp_path / "net.graphml", "--layer", "r")
    assert demo_client.get("/api/v1/network?layer=r").content == (tmp_path / "net.graphml").read_bytes()


@pytest.mark.parametrize("narrowed", [{"min_weight": 9}, {"country": "NG"}])
def test_what_vosviewer_would_refuse_is_not_written(town, tmp_path, narrowed):
    [(name, value)] = narrowed.items()
    option = f"--{name.replace('_', '-')}", value
    assert "at least 3 people and one link" in town.refusal("network", tmp_path / "map.json", *option)
    answer = town.json("network", tmp_path / "all", *option)
    assert [path.name for path in tmp_path.rglob("*.*")] == ["network.graphml"]
    assert "its files were not written" in answer["notes"][-1]
    with town.client() as client:
        assert client.get("/api/v1/network", params=narrowed | {"format": "vosviewer-map"}).is_client_error


def test_a_larger_team_size_takes_in_the_crowd(town, tmp_path):
    assert "leaves out 20 of the people" in town.json("network", tmp_path / "net.graphml")["notes"][-1]
    town.json("network", tmp_path / "net.graphml", "--max-team-size", 22)
    assert nx.read_graphml(tmp_path / "net.graphml").has_edge("ada", "x7")


@pytest.mark.parametrize("layer", "cr")
def test_weights_and_papers_equal_a_recount_over_teams_of_any_size(real_corpus, tmp_path, layer):
    product = real_corpus("corpora/wos-veterinary")
    product.json("network", tmp_path / "net.graphml", "--layer", layer, "--institution", "Univ Teramo")
    graph, recount = nx.read_graphml(tmp_path / "net.graphml"), Recount(product)
    assert len(graph.edges) > 100
    assert all(papers == len(recount.written[one]) for one, papers in graph.nodes("papers"))
    for a, b, weight in graph.edges(data="weight"):
        cited = [pair for pair in (*recount.citations(a, b), *recount.citations(b, a)) if pair[0] != pair[1]]
        assert weight == len(recount.joint_papers(a, b) if layer == "c" else cited)
