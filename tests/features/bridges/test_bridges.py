import numpy as np
import pytest

from app.core.layers import ties
from app.core.progress import silent
from app.core.selection import bridges
from app.workspace.scoring import network_of, scorer_of
from tests.product import paper


def pairs(answer):
    return [(one["a"]["id"], one["b"]["id"]) for one in answer["pairs"]]


@pytest.mark.parametrize(
    ("method", "eta"), [("maa", None), ("maa", {"c": 0.1, "k": 0.5, "i": 0.4}), ("cn", None), ("nck", None)]
)
@pytest.mark.parametrize("side_count", [2, 7, 800])
def test_the_search_equals_scoring_every_pair(demo, method, eta, side_count, monkeypatch):
    monkeypatch.setattr(bridges, "ASKERS_PER_BLOCK", 16)
    with demo.workspace() as workspace:
        snapshot = workspace.snapshot()
    period, size = snapshot.period(), len(snapshot.authors)
    scorer = scorer_of(snapshot, method, period, eta)
    sides = np.where(np.arange(size) % 5 < 2, np.arange(size) % side_count, -1)
    u, v = np.triu_indices(size, 1)
    known = (snapshot.corpus.papers_by_author @ snapshot.corpus.bylines).toarray()
    new = (sides[u] >= 0) & (sides[v] >= 0) & (sides[u] != sides[v]) & (known[u, v] == 0)
    expected, scores = ties.best(u[new] * size + v[new], scorer.pairs(u[new], v[new]), 15)
    askers = np.flatnonzero(sides == 0 if side_count == 2 else sides >= 0)
    found = bridges.best_pairs(scorer, network_of(snapshot, period), sides, askers, 15, silent)
    assert found.is_exact
    assert (
        np.minimum(found.askers, found.others) * size + np.maximum(found.askers, found.others) == expected
    ).all()
    assert found.scores == pytest.approx(scores)


def test_between_two_groups_with_totals_and_the_unknown(town):
    answer = town.json("bridges", "--between", "NG", "--between", "Brazil", "--method", "cn")
    assert pairs(answer) == [("ada", "joao"), ("ada", "wei2")]
    assert answer["groups"] == [
        {"name": "Brazil", "people": 4, "pairs": 2, "existing_links": 3},
        {"name": "Nigeria", "people": 2, "pairs": 2, "existing_links": 3},
    ]
    assert answer["unknown_group"] == 21


def test_across_groups_leaves_out_pairs_within_one(town):
    overall = {frozenset(pair) for pair in pairs(town.json("bridges", "--method", "cn"))}
    across = town.json("bridges", "--method", "cn", "--by", "institution", "--across")
    within_or_unknown = [{"rui", "emi"}, {"joao", "wei2"}, {"rui", "a/b,c"}]
    assert overall - set(map(frozenset, pairs(across))) == set(map(frozenset, within_or_unknown))


def test_between_areas_and_regions(cvs):
    areas = cvs.json("bridges", "--by", "area", "--between", "Computação")
    assert [(one["a"]["name"], one["b_group"]) for one in areas["pairs"]] == [("Sato, Emi", "Física")] * 2
    regions = cvs.json("bridges", "--by", "region", "--across")
    assert [{one["a_group"], one["b_group"]} for one in regions["pairs"]] == [{"Northeast", "Southeast"}]
    assert regions["unknown_group"] == 2


def test_a_search_that_stops_early_says_so(town, monkeypatch):
    monkeypatch.setattr(bridges, "MAX_LISTS", 1)
    answer = town.json("bridges", "--method", "jc")
    assert not answer["is_exact"]
    assert "may have missed" in answer["notes"][-1]


def test_a_grouping_that_the_data_lacks_is_refused(town):
    assert "area is known" in town.refusal("bridges", "--by", "area", "--across")
    assert "same people" in town.refusal("bridges", "--between", "BR", "--between", "Brazil")


def test_rest_and_the_command_line_agree(demo, demo_client):
    assert demo_client.get("/api/v1/bridges?across=true&top=5").json() == demo.json(
        "bridges", "--across", "--top", 5
    )


def test_an_institution_whose_name_was_cut_is_one_group(product):
    whole = "Ist Zooprofilatt Sperimentale Lombardia & Emilia"
    at = {"ada": whole, "bo": "Univ Parma", "cy": whole[:-4], "di": "Univ Pavia"}
    people = {one: {"id": one, "name": one, "affiliations": [{"name": name}]} for one, name in at.items()}
    product.load([paper(one, 2020, [people[one], people["bo"]]) for one in ("ada", "cy", "di")])
    answer = product.json("bridges", "--by", "institution", "--across", "--method", "cn")
    assert set(map(frozenset, pairs(answer))) == {frozenset(["ada", "di"]), frozenset(["cy", "di"])}
    assert {one["name"]: one["people"] for one in answer["groups"]}[whole] == 2


def test_people_who_share_a_second_address_are_not_a_bridge(product):
    def at(one, *places):
        return {"id": one, "name": one, "affiliations": [{"name": f"Univ {place}"} for place in places]}

    people = at("ada", "Tarvik", "Belmo"), at("bo", "Belmo", "Quenby"), at("cy", "Oskan")
    product.load([paper(one["id"], 2020, [one, at("hub")]) for one in people])
    answer = product.json("bridges", "--by", "institution", "--across", "--method", "cn")
    assert set(map(frozenset, pairs(answer))) == {frozenset(["ada", "cy"]), frozenset(["bo", "cy"])}
    assert answer["groups"][0] == {"name": "Univ Belmo", "people": 2, "pairs": 2, "existing_links": 0}


def test_words_under_the_wrong_grouping_lead_to_the_right_one(town):
    assert "group people by country" in town.refusal("bridges", "--by", "institution", "--between", "Brazil")
    assert "group people by institution" in town.refusal("bridges", "--between", "University of Lagos")


def test_groups_are_named_as_the_totals_name_them(demo):
    for by in ("state", "community"):
        first, second = demo.json("bridges", "--by", by, "--across")["groups"][:2]
        answer = demo.json("bridges", "--by", by, "--between", first["name"], "--between", second["name"])
        assert {one["name"]: one["people"] for one in answer["groups"]} == {
            one["name"]: one["people"] for one in (first, second)
        }
