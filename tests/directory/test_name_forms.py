"""Names as colleagues write them, in lists and in search. A question mark is a match that is in doubt."""

from urllib.parse import quote

import pytest

from app.contracts.errors import NotFoundError
from app.directory.lists import match_person
from app.directory.search import directory_of
from tests.product import Product, paper

NAMES = {
    "stephen": "Tarvik, Stephen",
    "kathleen": "Belmont, Kathleen",
    "mej": "Quenby, MEJ",
    "wj": "Haldane, WJ",
    "claude": "Müller, Claude P.",
    "lee": "Oskan, R. Lee",
    "maria": "Vornetti, Maria",
    "double": "Dravos Kestrel, Marcos",
    "berg": "van der Berg, Hans",
    "smith": "Smith, J",
    "wang": "王伟",
    "line\nbreak": "Lundqvist, Ilse",
}


@pytest.fixture(scope="module")
def named(tmp_path_factory):
    product = Product(tmp_path_factory.mktemp("named"))
    product.load(
        [
            paper("p", 2020, [{"id": key, "name": name} for key, name in NAMES.items()]),
            paper("q", 2021, ["a", "b"]),
        ]
    )
    return product


@pytest.fixture(scope="module")
def snapshot(named):
    with named.workspace() as workspace:
        return workspace.snapshot()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Steve Tarvik", "stephen"),
        ("Prof. Dr. Stephen Tarvik, PhD", "stephen"),
        ("TARVIK Stephen", "stephen"),
        ("Stephen Tarivk", "stephen"),
        ("Stehpen Tarvik", "stephen"),
        ("Stephen Darvik", "stephen?"),
        ("Sandra Tarvik", ""),
        ("Kathy Belmont", "kathleen"),
        ("Mara Quenby", "mej"),
        ("Eva Quenby", "mej?"),
        ("Bill Haldane", "wj"),
        ("Claude Paul Mueller", "claude"),
        ("Claude Robert Muller", "claude?"),
        ("Lee Oskan", "lee"),
        ("Mario Vornetti", "maria?"),
        ("Marcos Dravos", "double"),
        ("Marcos Dravos-Kestrel", "double"),
        ("Hans Vanderberg", "berg"),
        ("John Smith", "smith?"),
        ("王伟", "wang"),
        ("汪薇", ""),
    ],
)
def test_lists_and_search_share_one_matcher(snapshot, typed, meant):
    entry, ids = match_person(snapshot, typed), snapshot.authors["id"]
    assert "".join(ids[one] for one in entry.candidates) + "?" * (not entry.is_sure) == meant
    if meant:
        assert ids[int(directory_of(snapshot).search(typed)[0])] == meant.rstrip("?")


def test_what_changes_data_takes_no_guess(snapshot):
    directory = directory_of(snapshot)
    assert snapshot.authors["id"][directory.resolve("Mara Quenby")] == "mej"
    with pytest.raises(NotFoundError, match="Did you mean Quenby, MEJ"):
        directory.resolve("Mara Quenby", strictly=True)


def test_an_id_may_hold_a_line_break(named):
    with named.client() as client:
        path = "/api/v1/authors/" + quote("line\nbreak")
        assert client.get(path).json()["name"] == "Lundqvist, Ilse"
        suggestions = client.get(f"{path}/suggestions?method=cn")
        assert suggestions.status_code == 200, suggestions.text


def test_a_record_with_its_names_turned_round_is_a_likely_duplicate_and_no_namesake(product):
    def author(key, name, place):
        return {"id": key, "name": name, "affiliations": [{"name": place}]}

    main, turned = (
        author("main", "Vornetti, Pier Luigi", "Zoo Lab"),
        author("turned", "Luigi, Vornetti Pier", "Zoo Lab"),
    )
    thomas, martin = author("t", "Thomas, Martin", "Zoo Lab"), author("m", "Martin, Thomas", "Far Institute")
    bylines = [main, "x"], [main, thomas], [turned, "x"], [martin]
    product.load(paper(f"p{number}", 2020, byline) for number, byline in enumerate(bylines))
    with product.workspace() as workspace:
        snapshot = workspace.snapshot()
        found, ids = match_person(snapshot, "Pier Luigi Vornetti"), snapshot.authors["id"]
        assert (ids[found.author], [ids[one] for one in found.others]) == ("main", ["turned"])
        assert match_person(snapshot, "Thomas Martin").author is None
    listed = [{one["id"] for one in pair["authors"]} for pair in product.json("duplicates")["duplicates"]]
    assert {"main", "turned"} in listed
