"""The institutions of wos-veterinary, whose ten regional institutes are each written in dozens of ways."""

import re
from collections import defaultdict

import pytest

from loaders.identity.institutions import institution_id
from loaders.reading import read_paths
from loaders.work_types import NO_COAUTHORSHIP
from tests.recount import Recount

ABRUZZO = "Istituto Zooprofilattico Sperimentale dell'Abruzzo e del Molise"


@pytest.fixture(scope="module")
def veterinary(real_corpus):
    return real_corpus("corpora/wos-veterinary")


@pytest.fixture(scope="module")
def recount(veterinary):
    return Recount(veterinary)


@pytest.fixture(scope="module")
def workplaces(recount):
    """The wholes that each person gave in their last year with an address."""
    by_year = defaultdict(dict)
    for paper in recount.papers.values():
        for author in paper["authors"]:
            if author["affiliations"] and paper["year"]:
                wholes = {
                    one["parent_id"] or one["source_id"] for one in author["affiliations"] if one["name"]
                }
                by_year[author["id"]][paper["year"]] = wholes
    return {author: years[max(years)] for author, years in by_year.items()}


def found(product, text):
    return product.json("institutions", text)["institutions"][0]


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        (
            "Universita degli Studi di Bari Aldo Moro",
            ["Univ Bari", "Univ Aldo Moro Bari", "univ-bari-aldo-moro"],
        ),
        ("IZS Lombardia e Emilia", ["IZSLER", "Ist Zooprofilattico Sperimentale Lombardia & Emil"]),
        ("University of Turin", ["Univ Torino", "Università degli Studi di Torino"]),
        ("University of Milan", ["Univ Milano"]),
        ("University of Milano-Bicocca", ["Univ Milano Bicocca"]),
    ],
)
def test_spellings_lead_to_the_full_name(veterinary, name, spellings):
    assert {found(veterinary, text)["name"] for text in spellings} == {name}


def test_other_institutions_are_not_spellings_of_ones_own(veterinary, workplaces):
    answer = veterinary.json("suggest", "Acutis, Pier Luigi", "--other-institutions", "--method", "maa")
    people = [one["author"] for one in answer["suggestions"]]
    assert len(people) == 10
    assert not any(workplaces[one["id"]] & workplaces[answer["author"]["id"]] for one in people)
    assert not [one for one in people if re.search("Piemonte Lig|Piedmont|PLV|CEA", one["institution"])]


def test_a_team_of_one_from_each_institution_has_one_from_abruzzo(veterinary, workplaces):
    topics = [
        word for topic in ("bluetongue", "brucella", "west nile", "listeria") for word in ("--topic", topic)
    ]
    answer = veterinary.json("team", *topics, "--size", 4, "--max-per-institution", 1)
    members = [one["author"] for one in answer["members"]]
    wholes = [whole for one in members for whole in workplaces[one["id"]]]
    assert len(members) > 1
    assert len(wholes) == len(set(wholes))
    assert sum(bool(re.search("(?i)abruzz|caporale|izsam", one["institution"])) for one in members) <= 1


def test_the_filter_finds_everyone_at_an_institute(veterinary, workplaces):
    institute = found(veterinary, ABRUZZO)["id"]
    [group] = [
        one
        for one in veterinary.json("bridges", "--by", "institution", "--institution", ABRUZZO)["groups"]
        if one["name"] == found(veterinary, institute)["name"]
    ]
    assert group["people"] == sum(institute in wholes for wholes in workplaces.values()) > 400


def test_bridges_between_institutes_equal_the_totals_and_a_recount(veterinary, recount, workplaces):
    totals = veterinary.json("bridges", "--by", "institution", "--across")["groups"]
    first, second = sorted(totals, key=lambda one: -one["people"])[:2]
    ids = [found(veterinary, one["name"])["id"] for one in (first, second)]
    a, b = ({person for person, wholes in workplaces.items() if id in wholes} for id in ids)
    assert (first["people"], second["people"]) == (len(a), len(b))
    placed = {person for person, wholes in workplaces.items() if wholes}
    assert first["existing_links"] == sum(
        not workplaces[one] & workplaces[other] for one in a for other in recount.coauthors(one) & placed
    )

    answer = veterinary.json(
        "bridges", "--by", "institution", "--between", first["name"], "--between", second["name"]
    )
    links = sum(len(recount.coauthors(one) & (b - a)) for one in a - b)
    assert links > 0
    assert {one["name"]: (one["people"], one["existing_links"]) for one in answer["groups"]} == {
        first["name"]: (len(a), links),
        second["name"]: (len(b), links),
    }

    pairs = veterinary.json("bridges", "--by", "institution", "--between", first["name"])["pairs"]
    assert len(pairs) == 20
    for pair in pairs:
        one, other = pair["a"]["id"], pair["b"]["id"]
        assert one in a
        assert other not in a
        assert not recount.joint_papers(one, other)
        recount.check_reason(one, other, pair["reason"])


def test_countries_typed_as_institutions_say_what_they_matched(veterinary):
    answer = veterinary.json("bridges", "--by", "institution", "--between", "Italy", "--between", "France")
    assert [(one["text"], one["is_country"]) for one in answer["matches"]] == [
        ("Italy", True),
        ("France", True),
    ]
    assert all(name in answer["notes"][0] for name in answer["matches"][0]["groups"])
    assert "group people by country" in answer["notes"][0]


def test_profiles_and_totals_equal_a_recount(veterinary, recount):
    for person in recount.by_output[:2000:400]:
        profile = veterinary.json("profile", person)
        assert (profile["papers"], profile["coauthor_count"]) == (
            len(recount.written[person]),
            len(recount.coauthors(person)),
        )
        for other in profile["coauthors"]:
            assert other["joint_papers"] == len(recount.joint_papers(person, other["id"]))
        for use in profile["keywords"]:
            own = (recount.papers[paper]["keywords"] for paper in recount.written[person])
            assert use["papers"] == sum(use["name"] in keywords for keywords in own)
    papers, stats = recount.papers.values(), veterinary.json("stats")
    assert (stats["papers"], stats["authors"]) == (len(papers), len(recount.names))
    assert stats["citations"] == sum(len(paper["references"]) for paper in papers)
    assert stats["coverage"]["funding"] == sum(bool(paper.get("funding")) for paper in papers)


def test_the_id_that_an_address_has_by_itself_goes_on_resolving(veterinary, test_data):
    with veterinary.workspace() as workspace:
        table = workspace.snapshot().institutions
    records = read_paths([test_data / "corpora/wos-veterinary/izsum.bib.gz"])
    records = [record for record in records if record.type not in NO_COAUTHORSHIP]
    earlier = {
        institution_id(one) for record in records for author in record.authors for one in author.affiliations
    }
    assert len(earlier) > 200
    assert earlier <= {*table["id"], *table["former_ids"].explode()}
