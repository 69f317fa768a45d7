import pytest

from app.features.imports.use_cases import load_entries
from loaders.records import Affiliation, Curriculum, Mention, Post, Record, Supervision
from tests.product import Product, paper

LAGOS = {"name": "University of Lagos", "city": "Lagos", "country": "NG"}
USP = {"name": "Universidade de São Paulo", "city": "São Paulo", "state": "SP", "country": "BR"}
UFBA = {"name": "Universidade Federal da Bahia", "city": "Salvador", "state": "BA", "country": "BR"}
PORTO = {"name": "Universidade do Porto", "city": "Porto", "country": "PT"}
PEOPLE = {
    "ada": ("Okafor, Ada", LAGOS),
    "rui": ("Lima, Rui", USP),
    "joao": ("Conceição, João", UFBA),
    "emi": ("Sato, Emi", USP),
    "ines": ("da Silva, Inês", PORTO),
    "tom": ("Berg, Tom", LAGOS),
    "wei1": ("Wang, Wei", PORTO),
    "wei2": ("Wang, Wei", UFBA),
    "a/b,c": ("Okafor, A.", None),
    "eve": ('=Evil & <Co>, "Eve"', PORTO),
}


def written(paper_id, year, ids, **fields):
    byline = [
        {"id": one, "name": PEOPLE[one][0], "affiliations": list(filter(None, [PEOPLE[one][1]]))}
        | ({"orcid": "0000-0002-1825-0097"} if one == "ada" else {})
        for one in ids.split()
    ]
    return paper(paper_id, year, byline, doi=f"10.5555/{paper_id}", **fields)


@pytest.fixture(scope="session")
def town(tmp_path_factory):
    """Ten people whose links can be worked out on paper. Read it, never change it."""
    product = Product(tmp_path_factory.mktemp("town"))
    crowd = written("crowd", 2021, "ada eve")
    crowd["authors"] += [{"id": f"x{number}", "name": f"Extra, Number{number}"} for number in range(20)]
    product.load(
        [
            written("p1", 2018, "ada rui", keywords=["rabies", "bats"]),
            written("p2", 2020, "rui joao", keywords=["rabies"], references=["p1"]),
            written("p3", 2020, "ada emi", keywords=["bats"], date="2020-03"),
            written("p4", 2022, "emi joao", keywords=["vaccines"], references=["p3"]),
            written("p5", 2022, "rui ines", keywords=["wild boar"]),
            written("p6", 2022, "tom wei1", keywords=["Rabies", "bat"], title="Honey bees and rabies"),
            written("p7", 2016, "emi wei2", keywords=["soil"]),
            written("p8", 2022, "a/b,c ines", keywords=["wild boars"]),
            written("p9", None, "tom joao"),
            written("p10", 2022, "eve emi", keywords=["soil"]),
            written("p11", 2023, "ada", keywords=["rabies"]),
            written("p12", 2023, "tom", keywords=["honey"]),
            crowd,
        ]
    )
    return product


@pytest.fixture(scope="session")
def cvs(tmp_path_factory):
    """Three CV owners who each wrote with Hub. Lima supervised Sato, and has since moved to Bahia."""
    usp, ufba = Affiliation(**USP), Affiliation(**UFBA)

    def cv(number, name, **fields):
        source_id = f"lattes:{number:016}"
        owner, hub = (
            Mention(name, source_ids=(source_id,)),
            Mention("Hub, Hugo", source_ids=("lattes:" + "9" * 16,)),
        )
        works = tuple(
            Record(f"{source_id}:{year}", "lattes", year, title=f"On {name} in {year}", authors=(owner, hub))
            for year in (2010, 2020)
        )
        return Curriculum(source_id, "2021-01-01", owner, works=works, **fields)

    student = Mention("Sato, Emi", source_ids=(f"lattes:{2:016}",))
    entries = [
        cv(
            1,
            "Lima, Rui",
            address=ufba,
            posts=(Post(usp, 2000, 2012),),
            phd_year=1999,
            areas=("Física",),
            supervisions=(Supervision(student, True, 2012),),
        ),
        cv(
            2,
            "Sato, Emi",
            address=usp,
            posts=(Post(usp, 2008, 2020),),
            phd_year=2012,
            areas=("Ciência da Computação",),
        ),
        cv(3, "Berg, Tom", areas=("Física",)),
    ]
    product = Product(tmp_path_factory.mktemp("cvs"))
    with product.workspace() as workspace:
        load_entries(workspace, entries, ["invented CVs"])
    return product


@pytest.fixture
def listing(tmp_path):
    def write(name, *lines):
        (tmp_path / name).write_text("\n".join(lines), encoding="utf-8")
        return tmp_path / name

    return write
