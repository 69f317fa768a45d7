from collections import Counter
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


def test_topics_are_drawn_from_a_calls_text(town, listing):
    call = listing(
        "call.txt", "Proposals should study rabies in wild", "boars, and develop a vaccine. Deadline: 3 May."
    )
    answer = town.json("partners", "--call-file", call)
    assert {topic["name"] for topic in answer["topics"]} == {"rabies", "wild boars", "vaccine"}


def test_titles_stand_in_where_there_are_no_keywords(product, listing):
    titles = ["Machine translation of poems", "Neural machine translations", "A machine for parsing"]
    product.load(
        [paper(f"p{number}", 2020, [f"a{number}"], title=title) for number, title in enumerate(titles)]
    )
    answer = product.json(
        "partners", "--call-file", listing("call", "We fund research on machine translation.")
    )
    assert [topic["name"] for topic in answer["topics"]] == ["machine translation"]
    assert [one["author"]["id"] for one in answer["partners"]] == ["a0", "a1"]


def test_a_call_that_matches_nothing_says_so(town):
    assert "matches the call" in town.refusal("partners", "quarks")
    assert "keywords, or its text" in town.refusal("partners")
    assert "'quarks'" in town.json("partners", "quarks", "rabies", "--top", 1)["notes"][0]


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
    spreads = tuple(
        Spread(random.integers(-1, groups, people), random.choice([None, 1, 2]), random.choice([None, 2, 3]))
        for groups in (5, 3)[: seed % 3]
    )
    fixed = np.arange(seed % 2)

    def keeps_limits(team):
        for groups, most, fewest in spreads:
            counts = Counter(groups[list(team)].tolist())
            counts.pop(-1, None)
            unplaced = any(groups[one] < 0 for one in team if one not in fixed)
            if len(counts) < (fewest or 0) or (most and (unplaced or max(counts.values(), default=0) > most)):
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
