import pytest

from app.directory.institutions import institutions_of
from tests.product import paper


@pytest.fixture
def loaded(product):
    written = ["Univ Belmo", "Belmo Univ", "Univ Belmo", "Univ Belmo Quenby", "Belmo Univ Hosp"]
    people = [
        {"id": f"a{n}", "name": f"A{n}", "affiliations": [{"name": name, "city": "Belmo", "country": "IT"}]}
        for n, name in enumerate(written)
    ]
    product.load([paper(one["id"], 2020, [one]) for one in people])
    return product


def people_at(product):
    return {one["name"]: one["people"] for one in product.json("institutions")["institutions"]}


def test_an_institution_is_listed_with_its_spellings_and_parts(loaded):
    first = loaded.json("institutions", "university of belmo")["institutions"][0]
    assert (first["id"], first["people"], first["spellings"]) == ("univ-belmo", 4, ["Belmo Univ"])
    assert [part["name"] for part in first["parts"]] == ["Belmo Univ Hosp"]
    with loaded.client() as client:
        assert client.get("/api/v1/institutions?q=belmo-univ").json()["institutions"][0] == first
        assert client.get("/api/v1/institution-duplicates").json() == loaded.json("institution-duplicates")


def test_one_step_joins_or_parts_a_likely_duplicate(loaded):
    [pair] = loaded.json("institution-duplicates")["duplicates"]
    larger, smaller = (one["id"] for one in pair["institutions"])
    assert pair["reasons"] == ["one name is the other with more words", "both in Belmo"]
    loaded.json("alias", smaller, larger)
    assert people_at(loaded) == {"Univ Belmo": 5, "Belmo Univ Hosp": 1}
    assert loaded.json("institutions", smaller)["institutions"][0]["id"] == larger
    loaded.json("apart", smaller, larger)
    assert people_at(loaded) == {"Univ Belmo": 4, "Univ Belmo Quenby": 1, "Belmo Univ Hosp": 1}
    assert loaded.json("institution-duplicates")["total"] == 0


def test_an_export_keeps_institutions_and_their_parts(loaded, tmp_path):
    (tmp_path / "export.jsonl").write_text(loaded.run("export").stdout, encoding="utf-8")
    again = type(loaded)(tmp_path / "again")
    again.json("load", tmp_path / "export.jsonl")
    assert people_at(again) == people_at(loaded)


def test_an_acronym_that_no_record_gives_still_finds_its_institution(town):
    for acronym, name in (("USP", "Universidade de São Paulo"), ("UFBA", "Universidade Federal da Bahia")):
        assert [one["name"] for one in town.json("institutions", acronym)["institutions"]] == [name]


def test_a_typed_name_or_address_means_a_whole_or_nothing(product):
    places = [
        ("Univ Belmo", "Belmo", "IT"),
        ("Belmo Univ Hosp", "Belmo", "IT"),
        ("Minist Hlth", "Oslo", "NO"),
        ("Dept Chem", "Oslo", "NO"),
        ("Univ Washington", "Seattle", "US"),
    ]
    addresses = [dict(zip(("name", "city", "country"), place, strict=True)) for place in places]
    product.load([paper("p", 2020, [{"id": "a", "name": "A", "affiliations": addresses}])])
    with product.workspace() as workspace:
        known = institutions_of(workspace.snapshot())

    def named(*asked):
        return [known.names[row] for row in known.named(*asked)]

    assert named("Dept of Physics, Università degli Studi di Belmo, Italy") == ["Univ Belmo"]
    assert named("University Hospital of Belmo") == ["Univ Belmo"]
    assert named("Ministry of Health", "NO") == ["Minist Hlth"]
    assert named("Ministry of Health", "IT") == named("Department of Chemistry") == []
    assert named("Washington University") == named("Technical University of Belmo") == named("") == []
