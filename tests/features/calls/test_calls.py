from itertools import combinations

import numpy as np
import pytest
from scipy.sparse import csr_array

from app.core.selection import teams
from app.core.selection.teams import Spread, TeamProblem
from tests.product import paper


def test_fit_is_recent_work_on_the_topics_with_the_papers_as_evidence(town):
    answer = town.json("partners", "Rabies", "bat", "--top", 2)
    ada = answer["partners"][0]
    rabies, bats = 1 + 0.5 ** (5 / 8), 0.5 ** (5 / 8) + 0.5 ** (3 / 8)
    assert ada["author"]["id"] == "ada"
    assert ada["fit"] == pytest.approx((rabies / (rabies + 2) + bats / (bats + 2)) / 2)
    assert [paper["id"] for paper in ada["papers"]] == ["p1", "p11", "p3"]
    filtered = town.json("partners", "rabies, bats", "--country", "BR")["partners"]
    assert [one["author"]["id"] for one in filtered] == ["rui", "emi", "joao"]


def test_a_row_gives_the_career_and_keywords_need_no_encoder(town, monkeypatch):
    monkeypatch.setenv("COLLABCAST_ENCODER", str(town.folder))
    ada = town.json("partners", "rabies", "--top", 1)["partners"][0]
    assert ada["career"] == {"papers": 4, "first_year": 2018, "last_year": 2023, "stage": None}


def test_partners_can_be_free_of_conflict_with_a_list(town, listing):
    def found(*options):
        return {one["author"]["id"] for one in town.json("partners", "rabies", *options)["partners"]}

    assert found() == {"ada", "rui", "joao", "tom", "wei1"}
    # Emi wrote with Ada and João, and is at Rui's university.
    assert found("--free-of-conflict", listing("pi", "emi"), "--on", "2023-01-01") == {"tom", "wei1"}
    assert "need people" in town.refusal("partners", "rabies", "--rules", "nih")


def test_undated_and_crowded_papers_count(product):
    crowd = [f"x{number}" for number in range(30)]
    product.load([paper("a", None, ["ada"], keywords=["bats"]), paper("b", 2020, crowd, keywords=["bats"])])
    topic = product.json("partners", "bats")["topics"][0]
    assert (topic["papers"], topic["people"]) == (2, 31)
    assert product.json("team", "bats", "--size", 1)["fits"]


def test_a_second_institution_counts_towards_the_limit(product):
    def at(name, *places):
        return {
            "id": name,
            "name": name.title(),
            "affiliations": [{"name": f"University of {one}"} for one in places],
        }

    product.load(
        [
            paper("a", 2020, [at("ada", "Lagos", "Porto")], keywords=["bats"]),
            paper("b", 2020, [at("rui", "Porto")], keywords=["soil"]),
            paper("c", 2020, [at("tom", "Lagos")], keywords=["soil"]),
            paper("d", 2010, [at("emi", "Kyoto")], keywords=["soil"]),
        ]
    )
    members = product.json("team", "bats", "soil", "--max-per-institution", 1)["members"]
    assert [(one["author"]["id"], len(one["other_institutions"])) for one in members] == [
        ("ada", 1),
        ("emi", 0),
    ]


def test_a_call_that_matches_nothing_says_so(town):
    assert "matches the call" in town.refusal("partners", "quarks")
    assert "keywords, or its text" in town.refusal("partners")
    assert "'quarks'" in town.json("partners", "quarks", "rabies", "--top", 1)["notes"][0]
    assert town.json("partners", "rabies", "bats", "soil", "--top", 1)["notes"] == [
        "No one listed has a paper on 'soil'; the best fit on it is Sato, Emi."
    ]


def test_a_team_covers_the_topics_around_its_fixed_members(town):
    answer = town.json(
        "team", "rabies", "wild boar", "soil", "--member", "Ada Okafor", "--size", 3, "--max-per-country", 1
    )
    assert answer["fits"]
    assert [(one["author"]["id"], one["adds"]) for one in answer["members"]] == [
        ("ada", "The only one on rabies."),
        ("ines", "The only one on wild boar."),
        ("emi", "The only one on soil."),
    ]


def test_fixed_members_come_from_a_file_too(town, listing):
    file = listing("members.csv", "Name,Role", "Tom Berg,PI")
    answer = town.json("team", "soil", "--members-file", file, "--member", "Okafor, Ada")
    assert [one["author"]["id"] for one in answer["members"] if one["fixed"]] == ["tom", "ada"]


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (("rabies", "quarks"), "has a paper on 'quarks'"),
        (("soil", "--country", "NG"), "No one who may join has a paper on 'soil'"),
        (("honey", "soil", "wild boar", "--size", 2), "There is one with a larger size"),
        (("soil", "--min-countries", 3), "There is one with no limits by country"),
        (
            ("soil", "--member", "ada", "--member", "tom", "--max-per-institution", 1),
            "2 fixed members share one",
        ),
        (("soil", "--member", "ada", "--member", "tom", "--size", 1), "more than the size"),
    ],
)
def test_why_no_team_fits(town, arguments, why):
    answer = town.json("team", *arguments)
    assert not answer["fits"]
    assert why in " ".join(answer["why_not"])


@pytest.mark.parametrize("seed", range(25))
def test_teams_cover_as_much_as_any_team_within_the_limits(seed, monkeypatch):
    monkeypatch.setattr(teams, "LEADERS", 1)
    random = np.random.default_rng(seed)
    people, topics, size = 16, 6, int(random.integers(1, 4))
    expertise = random.random((people, topics)) * (random.random((people, topics)) < 0.25)

    def spread(groups):
        main = random.integers(-1, groups, people)
        held = (main[:, None] == np.arange(groups)) | (
            (random.random((people, groups)) < 0.08) & (main >= 0)[:, None]
        )
        return Spread(main, csr_array(held * 1.0), random.choice([None, 1, 2]), random.choice([None, 2, 3]))

    spreads = tuple(map(spread, (5, 3)[: seed % 3]))
    fixed = np.arange(seed % 2)

    def keeps_limits(team):
        for groups, held, most, fewest in spreads:
            crowd = held.toarray()[list(team)].sum(axis=0).max()
            unplaced = any(groups[one] < 0 for one in team if one not in fixed)
            if len(set(groups[list(team)]) - {-1}) < (fewest or 0) or (most and (unplaced or crowd > most)):
                return False
        return len(team) <= size and set(fixed) <= set(team)

    pool = np.union1d(fixed, np.flatnonzero(expertise.any(axis=1)))
    possible = [
        team for count in range(1, size + 1) for team in combinations(pool, count) if keeps_limits(team)
    ]
    weights = np.full(topics, 1 / topics)
    choice = TeamProblem(csr_array(expertise), weights, np.ones(people, bool), fixed, size, spreads).solve()
    assert choice.is_proven
    assert (choice.members is not None) == bool(possible)
    if possible:
        assert keeps_limits(choice.members.tolist())
        assert choice.covered.sum() == max(expertise[list(team)].any(axis=0).sum() for team in possible)


def test_rest_and_the_command_line_agree(demo, demo_client):
    topics = [
        one["value"] for one in demo_client.get("/api/v1/filter-values?field=topic&limit=3").json()["values"]
    ]
    assert demo_client.post("/api/v1/partners", json={"keywords": topics}).json() == demo.json(
        "partners", *topics
    )
    team = demo_client.post("/api/v1/team", json={"keywords": topics, "min_institutions": 2}).json()
    assert team == demo.json("team", *topics, "--min-institutions", 2)
    assert len({one["author"]["institution"] for one in team["members"]}) >= 2
