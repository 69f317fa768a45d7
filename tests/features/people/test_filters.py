import pytest

from app.contracts.filters import PeopleFilter
from app.directory import filters
from tests.product import Product, paper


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


def passing(product, years=None, **asked):
    with product.workspace() as workspace:
        snapshot = workspace.snapshot()
    mask = filters.select(snapshot, PeopleFilter(**asked), snapshot.period(years))
    return " ".join(snapshot.authors["id"].filter(mask))


@pytest.fixture(scope="module")
def funded(tmp_path_factory):
    def work(author, year, funder, grant="", at="Univ Tarvik", others=()):
        byline = [
            {"id": one, "name": one, "affiliations": [{"name": at, "city": "Tarvik"}]}
            for one in (author, *others)
        ]
        return paper(f"{author}{year}", year, byline, funding=[{"funder": funder, "grant": grant}])

    product = Product(tmp_path_factory.mktemp("funded"))
    product.load(
        [
            work("ada", 2019, "Norland Science Foundation (NSF)", "AB-12"),
            work("bo", 2020, "NSF", at="Tarvik Univ Hosp", others=[f"x{number}" for number in range(11)]),
            work("cy", 2021, "Belmese Norland Science Foundation", at="Tarvik Gen Hosp"),
            work("di", 2021, "The Quenby Trust", others=["ada"]),
        ]
    )
    return product


@pytest.mark.parametrize(
    ("funder", "people"),
    [
        ("norland science foundation", "ada bo"),
        ("nsf", "ada bo"),
        ("ab-12", "ada"),
        ("Quenby", "ada di"),
        ("science foundation", "ada cy"),
    ],
)
def test_a_funder_by_its_name_acronym_words_or_grant(funded, funder, people):
    assert passing(funded, funder=[funder]).partition(" x")[0] == people


def test_the_funder_filter_keeps_to_the_period_and_says_what_it_matched(funded, town):
    assert passing(funded, "2019-2019", funder=["NSF"]) == "ada"
    assert "No paper of 2021-2021 names" in funded.refusal(
        "bridges", "--funder", "NSF", "--years", "2021-2021"
    )
    assert "names a funder" in town.refusal("bridges", "--funder", "NSF")
    with funded.client() as client:
        notes = client.get("/api/v1/bridges?funder=foundation").json()["notes"]
        values = client.get("/api/v1/filter-values?field=funder&q=quen").json()["values"]
    assert notes[0].startswith("“foundation” matches 2 names of funders: Belmese")
    assert [(one["label"], one["people"]) for one in values] == [("The Quenby Trust", 2)]


def test_an_institution_takes_in_its_parts_but_a_part_not_its_whole(funded):
    assert passing(funded, institution=["Tarvik University"]).partition(" x")[0] == "ada bo di"
    assert passing(funded, institution=["Tarvik University Hospital"]).partition(" x")[0] == "bo"
    [stay] = funded.json("profile", "bo")["affiliations"]
    assert (stay["institution"], stay["part_of"]) == ("Tarvik Univ Hosp", "Univ Tarvik")


def test_one_stray_year_is_not_now(product):
    papers = [paper(f"p{n}", 2000 + n % 5, [{"id": f"y{2000 + n % 5}", "name": "Y"}]) for n in range(300)]
    product.load([*papers, paper("stray", 2019, [{"id": "z", "name": "Z"}])])
    assert passing(product, active_within=2) == "y2003 y2004 z"
    assert passing(product, max_career_age=0) == "y2004 z"
