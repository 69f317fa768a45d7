import shutil

from app.directory.duplicates import other_records
from app.directory.search import directory_of
from tests.product import Product, paper

ORCIDS = "0000-0002-9999-0010", "0000-0002-9999-0029"


def author(author_id, name, **fields):
    return {"id": author_id, "name": name, **fields}


def pairs(product):
    found = product.json("duplicates")["duplicates"]
    return {" ".join(sorted(one["id"] for one in pair["authors"])): pair["reasons"] for pair in found}


def test_misprints_and_familiar_forms_are_listed_with_what_backs_them(product):
    names = {
        "a1": "Okafor, Virginia",
        "a2": "Okafor, Virgina",
        "b1": "Tarvik, William",
        "b2": "Tarvik, Bill",
        "c1": "Iulano, Barbara",
        "c2": "Julano, Barbara",
        "d1": "Belmo, Ada",
        "d2": "Belmo, Alan",
    }
    product.load(paper(one, 2020, [author(one, name), f"friend {one[0] * 9}"]) for one, name in names.items())
    assert pairs(product) == {
        "a1 a2": ["nearly the same spelling", "1 shared co-author"],
        "b1 b2": ["one name is a form of the other", "1 shared co-author"],
        "c1 c2": ["nearly the same spelling", "1 shared co-author"],
    }


def test_different_orcids_are_listed_only_on_strong_evidence(product):
    def both(name, *team):
        ids = name[0] + "1", name[0] + "2"
        return [
            paper(one, 2020, [author(one, name, orcid=orcid), *team])
            for one, orcid in zip(ids, ORCIDS, strict=True)
        ]

    product.load([*both("Okafor, Ada", "nils", "awa"), *both("Tarvik, Jonna")])
    assert pairs(product) == {"O1 O2": ["the same full name", "2 shared co-authors", "but different ORCIDs"]}


def test_a_reason_names_the_spellings_that_are_alike(product):
    bylines = [author("a", "Okafor, Adaeze")] * 2 + [
        author("a", "Reyes, Adaeze"),
        author("b", "Reyes, Adaeze"),
    ]
    product.load(paper(f"p{number}", 2020, [one]) for number, one in enumerate(bylines))
    assert pairs(product) == {"a b": ["the same full name (as “Reyes, Adaeze” and “Reyes, Adaeze”)"]}


def test_the_graph_alone_says_who_was_split_and_who_else_a_hidden_person_may_be(product, tmp_path):
    ada = author("a", "Okafor, Ada")
    product.load([paper("p1", 2020, [ada]), paper("p2", 2021, [ada]), paper("p3", 2021, [ada | {"id": "b"}])])
    product.json("split", "a", "p2")
    listed = pairs(product)
    assert len(listed) == 2 and all("b" in pair.split() for pair in listed)
    shutil.copytree(product.home / "graph", tmp_path / "replica/home/graph")
    assert pairs(Product(tmp_path / "replica")) == listed

    product.json("hide", "b")
    assert pairs(product) == {}
    with product.workspace() as workspace:
        snapshot = workspace.snapshot()
        a, b = map(directory_of(snapshot).resolve, "ab")
        assert [one.author for one in other_records(snapshot, [a])[a]] == [b]


def test_two_who_share_any_paper_are_two_people(product):
    twins = author("a", "Okafor, Ada"), author("b", "Okafor, Ada")
    product.load(paper(f"p{number}", 2020, [twins[number % 2]]) for number in range(9))
    assert list(pairs(product)) == ["a b"]
    product.load([paper("p9", 2021, twins)])
    assert pairs(product) == {}
