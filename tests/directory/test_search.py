import pytest

from tests.product import Product, paper

PEOPLE = [
    {"id": "joao", "name": "Conceição, João Pedro", "orcid": "0000-0002-1825-0097"},
    {"id": "min", "name": "Chen, Min"},
    {"id": "mei", "name": "Chen, Mei"},
    {"id": "m", "name": "Chen, M."},
    {"id": "orcid.example/a b/c", "name": "O'Neill, Zoë"},
    {"id": "li", "name": "Li, Wei"},
    {"id": "lima", "name": "Lima, Weiner"},
]


@pytest.fixture(scope="module")
def people(tmp_path_factory):
    product = Product(tmp_path_factory.mktemp("people"))
    product.load([paper("p1", 2001, PEOPLE, keywords=["tides"]), paper("p2", 2003, [PEOPLE[2], PEOPLE[6]])])
    return product


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        ("joao conceicao", ["joao"]),
        ("CONCEIÇÃO, J", ["joao"]),
        ("oneill", ["orcid.example/a b/c"]),
        ("https://orcid.org/0000-0002-1825-0097", ["joao"]),
        ("chen", ["mei", "m", "min"]),
        ("wei li", ["li", "lima"]),
        ("hen", []),
        ("?!", []),
    ],
)
def test_search_is_blind_to_accents_case_and_order(people, query, ids):
    assert [one["id"] for one in people.json("authors", query)["authors"]] == ids


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("Min Chen", "min"),
        ("joão conceição", "joao"),
        ("Li, W.", "li"),
        ("0000000218250097", "joao"),
        ("m", "m"),
    ],
)
def test_an_unambiguous_name_means_one_person(people, query, found):
    assert people.json("profile", query)["id"] == found


def test_an_initial_that_fits_several_people_lists_them(people):
    message = people.refusal("profile", "Chen, M.")
    assert "could be 3 people" in message
    assert "mei  Chen, Mei" in message


def test_an_unknown_name_offers_near_ones(people):
    assert "Did you mean Conceição, João Pedro (joao)?" in people.refusal("profile", "Concei")


def test_a_profile_counts_papers_topics_and_coauthors(people):
    profile = people.json("profile", "mei")
    assert (profile["papers"], profile["first_year"], profile["last_year"]) == (2, 2001, 2003)
    assert [one["id"] for one in profile["publications"]] == ["p2", "p1"]
    assert (profile["coauthors"][0]["id"], profile["coauthors"][0]["joint_papers"]) == ("lima", 2)
    assert profile["keywords"] == [{"name": "tides", "papers": 1}]


def test_routes_match_commands_and_take_any_id(people):
    with people.client() as client:
        assert client.get("/api/v1/authors?q=chen").json() == people.json("authors", "chen")
        assert client.get("/api/v1/stats").json() == people.json("stats")
        assert client.get("/api/v1/export").text == people.run("export").stdout
        for path in ("orcid.example/a b/c", "orcid.example%2Fa%20b%2Fc"):
            assert client.get(f"/api/v1/authors/{path}").json() == people.json(
                "profile", "orcid.example/a b/c"
            )
        ambiguous = client.get("/api/v1/authors/Chen")
    assert (ambiguous.status_code, ambiguous.headers["content-type"]) == (409, "application/problem+json")
    assert len(ambiguous.json()["candidates"]) == 3
