import csv
import json

import networkx as nx


def test_graphml_is_the_coauthorship_layer_as_networkx_reads_it(town, tmp_path):
    answer = town.json("network", tmp_path / "net.graphml", "--years", "2020-2023")
    graph = nx.read_graphml(tmp_path / "net.graphml")
    links = "rui joao", "ada emi", "emi joao", "rui ines", "tom wei1", "a/b,c ines", "eve emi"
    assert set(map(frozenset, graph.edges)) == {frozenset(link.split()) for link in links}
    assert graph.nodes["eve"] == {
        "label": '=Evil & <Co>, "Eve"',
        "institution": "Universidade do Porto",
        "country": "PT",
        "papers": 1,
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


def test_filter_values_count_people(town):
    values = town.json("filter-values", "country")["values"]
    assert [(one["value"], one["label"], one["people"]) for one in values[:2]] == [
        ("BR", "Brazil", 4),
        ("PT", "Portugal", 3),
    ]
    assert [one["label"] for one in town.json("filter-values", "institution", "sao pau")["values"]] == [
        "Universidade de São Paulo"
    ]
    assert town.json("filter-values", "area")["total"] == 0
