import numpy as np
import pytest

from app.core.communities.layout import layout
from tests.product import Product, paper

PLACES = {"ana": ("BR", "SP"), "bia": ("BR", "MG"), "caio": ("BR", "BA"), "dora": ("PT", "")}
PERIODS = ("--periods", "2000-2004,2005-2009")


def author(name):
    if name not in PLACES:
        return name
    country, state = PLACES[name]
    return {
        "id": name,
        "name": name.title(),
        "affiliations": [{"name": f"Lab {name}", "country": country, "state": state}],
    }


@pytest.fixture(scope="module")
def five(tmp_path_factory):
    teams = [(2000, "ana bia"), (2001, "ana bia dora"), (2002, "eli"), (2006, "ana caio"), (2007, "bia dora")]
    crowd = paper("crowd", 2008, ["ana", *(f"x{number}" for number in range(10))])
    product = Product(tmp_path_factory.mktemp("five"))
    product.load([crowd, *(paper(f"p{year}", year, map(author, names.split())) for year, names in teams)])
    return product


def sizes(population):
    fields = "researchers", "active", "papers", "joint_papers", "links", "mean_degree", "density"
    return [[network[field] for field in fields] for network in population["periods"]]


def test_without_a_roster_each_period_counts_those_active(five):
    found = five.json("networks", *PERIODS)
    [everyone] = found["populations"]
    assert sizes(everyone) == [[4, 4, 3, 2, 3, 1.5, 0.5], [4, 4, 2, 2, 2, 1, pytest.approx(1 / 3)]]
    assert [list(region.values()) for region in everyone["periods"][0]["regions"]] == [
        ["Southeast", 2, 2, 2, 1, 2, 2],
        ["Portugal", 1, 1, 1, 0, 2, 2],
        ["Unknown", 1, 1, 0, 0, 0, 0],
    ]
    assert "more than 10 authors are left out: 1 " in found["notes"][0]


def test_a_roster_is_fixed_and_counts_only_its_own_links(five):
    brazil, portugal = five.json("networks", *PERIODS, "--country", "BR", "--versus-country", "PT")[
        "populations"
    ]
    one_link = [1, pytest.approx(2 / 3), pytest.approx(1 / 3)]
    assert sizes(brazil) == [[3, 2, 2, 2, *one_link], [3, 3, 2, 1, *one_link]]
    assert sizes(portugal) == [[1, 1, 1, 0, 0, 0, 0]] * 2
    names = [one["id"] for one in brazil["drawn"]]
    assert [[names[end] for end in one["drawn_links"][0]] for one in brazil["periods"]] == [
        ["ana", "bia"],
        ["ana", "caio"],
    ]


def test_a_report_draws_the_best_connected_in_each_period(five, tmp_path):
    found = five.json("networks", *PERIODS, "--max-drawn", 3, "--output", tmp_path)
    [everyone] = found["populations"]
    shown = [[everyone["drawn"][place]["id"] for place in one["drawn"]] for one in everyone["periods"]]
    assert shown == [["ana", "bia", "dora"], ["ana", "bia", "caio"]]
    picture = (tmp_path / "network-2005-2009.svg").read_text()
    assert "Southeast" in picture and "Caio" in picture and "Dora" not in picture
    assert "The 3 best connected of the period" in (tmp_path / "report.html").read_text()


def test_the_layout_keeps_groups_together_and_people_apart():
    groups = np.arange(40) // 10
    links = np.argwhere(np.triu(groups[:, None] == groups, 1))
    places = layout(40, links)
    distances = np.linalg.norm(places[:, None] - places, axis=2) + np.eye(40) * 9
    assert (groups[distances.argmin(axis=1)] == groups).all()
    assert distances.min() > 0.02 and np.abs(places).max() <= 1
    np.testing.assert_array_equal(places, layout(40, links))
