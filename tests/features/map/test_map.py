import json
from itertools import combinations

import numpy as np
import pytest

from tests.product import Product, paper

FIELDS = {
    "bat": (["rabies", "bats", "lyssavirus"], "BR"),
    "fox": (["rabies", "foxes", "lyssavirus"], "DE"),
    "bee": (["honey bees", "varroa"], "IT"),
    "cow": (["mastitis", "milk"], "IE"),
}


def researcher(field, number):
    place = {"name": f"{field.title()} Institute", "country": FIELDS[field][1]}
    return {"id": f"{field}{number}", "name": f"{field.title()}son, Number{number}", "affiliations": [place]}


def planted():
    """Four teams of 12, 11, 10 and 9. Two study rabies and never meet; bees and cows share one large paper."""
    random, papers = np.random.default_rng(0), []
    for size, (field, (keywords, _)) in zip((12, 11, 10, 9), FIELDS.items(), strict=True):
        for number in range(60):
            team = {number % size, *random.choice(size, 2).tolist()}
            year = 2010 + number % 10
            topics = keywords + (["neonicotinoids"] if field == "bee" and year >= 2015 and number % 3 else [])
            authors = [researcher(field, one) for one in sorted(team)]
            papers.append(paper(f"{field}-{number}", year, authors, keywords=topics, title="Report"))
    crowd = [researcher(field, number) for field in ("bee", "cow") for number in range(8)]
    return [
        *papers,
        paper("crowd", 2019, crowd, title="Report"),
        paper("alone", 2012, ["hermit"], title="Solitude"),
    ]


@pytest.fixture(scope="module")
def field(tmp_path_factory):
    product = Product(tmp_path_factory.mktemp("field"))
    product.load(planted())
    return product


def test_planted_communities_are_found_and_named_by_what_sets_them_apart(field):
    found = field.json("map", "--people", 100)
    assert [(group["id"], group["size"]) for group in found["groups"]] == [(1, 12), (2, 11), (3, 10), (4, 9)]
    assert [group["label"].split(", ")[0] for group in found["groups"]] == [
        "bats",
        "foxes",
        "honey bees",
        "mastitis",
    ]
    assert {(one["id"][:3], one["group"]) for one in found["people"]} == set(
        zip(FIELDS, range(1, 5), strict=True)
    )
    assert found["groups"][0]["countries"] == [{"name": "Brazil", "people": 12}]
    assert found["groups"][0]["institutions"] == [{"name": "Bat Institute", "people": 12}]
    assert "4 communities hold 42 of the 43 authors" in field.run("map").stdout


def test_counts_take_papers_of_any_size(field):
    found = field.json("map")
    assert [group["papers"] for group in found["groups"]] == [60, 60, 61, 61]
    assert found["groups"][2]["growth"] == {
        "earlier": "2010-2014", "recent": "2015-2019", "earlier_papers": 30, "recent_papers": 31
    }  # fmt: skip
    assert [(tie["a"], tie["b"], tie["joint_papers"]) for tie in found["ties"] if not tie["is_gap"]] == [
        (3, 4, 1)
    ]


def test_one_consortium_paper_is_no_community(product):
    product.load(
        [
            *planted(),
            paper("consortium", 2015, [researcher("bat", 0), *(f"x{number}" for number in range(150))]),
        ]
    )
    found = product.json("map")
    assert ([group["size"] for group in found["groups"]], found["authors"]) == ([12, 11, 10, 9], 193)


def test_a_part_of_the_last_year_is_no_decline(product):
    product.load([*planted(), paper("january", 2020, [researcher("bat", 0)], keywords=["bats"])])
    assert product.json("map")["growth"]["recent"] == "2015-2019"


def test_gaps_and_rising_topics(field):
    found = field.json("map")
    [gap] = [tie for tie in found["ties"] if tie["is_gap"]]
    assert (gap["a"], gap["b"], gap["joint_papers"], gap["shared_topics"]) == (
        1,
        2,
        0,
        ["lyssavirus", "rabies"],
    )
    assert [group["rising"] for group in found["groups"]] == [
        [], [], [{"topic": "neonicotinoids", "earlier_papers": 0, "recent_papers": 20}], []
    ]  # fmt: skip


def test_the_forecast_ties_are_the_pairs_that_bridges_lists(field):
    found = field.json("map", "--forecast")
    [likely] = [tie for tie in found["ties"] if (tie["a"], tie["b"]) == (3, 4)]
    options = "--by", "community", "--between", 3, "--between", 4, "--method", found["forecast"]["method"]
    pairs = field.json("bridges", *options, "--top", 1000)["pairs"]
    assert sum(tie["likely_pairs"] for tie in found["ties"]) == found["forecast"]["pairs"] > 0
    assert likely["likely_pairs"] <= len(pairs)
    assert all((pair["a"]["id"][:3], pair["b"]["id"][:3]) == ("bee", "cow") for pair in pairs)


def test_circles_do_not_overlap_and_hold_their_people(demo):
    found = demo.json("map", "--people", 400)
    groups = found["groups"]
    for a, b in combinations(groups, 2):
        assert np.hypot(a["x"] - b["x"], a["y"] - b["y"]) > a["radius"] + b["radius"]
    for one in found["people"]:
        group = groups[one["group"] - 1]
        assert np.hypot(one["x"] - group["x"], one["y"] - group["y"]) < group["radius"]


def test_the_same_papers_give_the_same_map_in_any_order_process_and_store(field, on_each_store):
    on_each_store.load(planted()[::-1])
    output, _ = on_each_store.spawn("map", "--people", 100, "--json").communicate()
    assert json.loads(output) | {"provenance": None} == field.json("map", "--people", 100) | {
        "provenance": None
    }


def test_a_hidden_person_is_neither_drawn_nor_counted(product):
    product.load(planted())
    product.json("hide", "cow0")
    found = product.json("map", "--people", 100)
    assert "cow0" not in json.dumps(found)
    assert (found["authors"], found["groups"][3]["size"]) == (42, 8)


def test_the_route_finds_a_person_and_takes_years(field):
    with field.client() as client:
        assert client.get("/api/v1/map", params={"author": "bee3"}).json()["found"]["group"] == 3
        assert client.get("/api/v1/map", params={"author": "hermit"}).json()["found"]["group"] is None
        one_year = client.get("/api/v1/map", params={"years": "2011"}).json()
        assert one_year == field.json("map", "--years", "2011") and one_year["growth"] is None


def test_a_field_with_no_links_has_an_empty_map(product, tmp_path):
    product.load([paper("p1", 2020, ["ada"], title=""), paper("p2", 2020, ["rui"], title="")])
    assert (
        product.json("map", "--people", 10, "--forecast", "--output", tmp_path / "map.html")["groups"] == []
    )
