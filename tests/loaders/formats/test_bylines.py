"""A byline never becomes one person, and one person never becomes two."""

import json

import pytest

from loaders.files.text import words
from loaders.records import Rejection

WRITERS = {
    "table": lambda text: f'title,authors\nT,"{text}"\n',
    "ris": lambda text: f"TY  - JOUR\nTI  - T\nAU  - {text}\nER  - \n",
    "bibtex": lambda text: f"@article{{k, title={{T}}, author={{{text}}}}}",
    "endnote": lambda text: f"%0 Journal Article\n%T T\n%A {text}\n",
    "native": lambda text: json.dumps({"id": "p", "authors": [text]}),
    "csl": lambda text: json.dumps({"title": "T", "author": [{"literal": text}]}),
}
every_writer = pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
THREE = [
    *(
        joint.join(["Ann Roe", "Bo Li", "Cy Poe"])
        for joint in ("; ", "|", ", ", " and ", " & ", " / ", "、", "", " und ")
    ),
    "Ann Roe, Bo Li, and Cy Poe",
    "Roe, Ann; Li, Bo; Poe, Cy;",
    "Roe, A., Li, B., & Poe, C.-D.",
    "Roe, A. Li, B. Poe, C.",
    "Roe AB, Li B, Poe C",
    "Roe A Li B Poe C",
    "A. Roe*, B. Li†, C. Poe",
    "Ann Roe; Bo Li; null; Cy Poe",
]
ONE = [
    "van der Roe, Ann Mary",
    "DE SOUZA, Maria Clara",
    "Roe, Al, Jr.",
    "Paz Luz, Ana M.",
    "Ann McDonald Roe",
    "Ann DeWitt Roe",
    "JongHyun Roe",
    "Ana Maria de Paz e Luz",
    "Null, Gary",
    "A. B. C. Roe",
]


@every_writer
def test_joined_names_are_split(read, write):
    for text in THREE:
        (paper,) = read(write(text))
        assert [{"roe", "li", "poe"} & set(words(one.name)) for one in paper.authors] == [
            {"roe"},
            {"li"},
            {"poe"},
        ], text


@every_writer
def test_one_name_stays_whole(read, write):
    for text in ONE:
        (paper,) = read(write(text))
        assert [sorted(words(one.name)) for one in paper.authors] == [sorted(words(text))], text
        assert not paper.byline_cut, text


@every_writer
def test_marks_of_more_authors_are_no_names(read, write):
    for text in (
        "Ann Roe; Bo Li…",
        "Ann Roe; ...; Bo Li",
        "Ann Roe; Bo Li et al.",
        "Ann Roe and Bo Li and others",
    ):
        (paper,) = read(write(text))
        assert ([one.name for one in paper.authors], paper.byline_cut) == (["Ann Roe", "Bo Li"], True), text


@every_writer
def test_an_unclear_byline_is_rejected(read, write):
    for text in ("Roe, Ann, Li, Bo", "Ann Roe; Bo Li, Cy Poe; Di Wu", "Jonna Tarvik Rui Belmo Dila Oskan"):
        (outcome,) = read(write(text))
        assert isinstance(outcome, Rejection), text
        assert "unclear" in outcome.reason


def test_a_bibtex_key_shows_a_double_surname(read):
    (paper,) = read("@article{pazluz2004, title={T}, author={Paz Luz, Ana Maria}}")
    assert len(paper.authors) == 1


def test_one_odd_cell_does_not_turn_a_column_of_comma_lists(read):
    cells = ["Ann Roe, Bo Li, Cy Poe", "Di Wu, Bo Li, Cy Poe", "Ann Roe, Sutomo", "Ann Roe, Bo Li"]
    found = read("title,authors\n" + "".join(f'T,"{cell}"\n' for cell in cells))
    assert [len(paper.authors) for paper in found] == [3, 3, 2, 2]


def test_portuguese_and_chinese_lists(read):
    first, second, unclear = read(
        'title,authors\nT,"Ann Roe, Bo Li e Cy Poe"\nU,"王伟，李娜"\nV,Ann Roe e Bo Li\n'
    )
    assert (len(first.authors), len(second.authors)) == (3, 2)
    assert "unclear" in unclear.reason


@pytest.mark.parametrize("row", ["Total,12,", "Total: 3 papers,,2004", ",Total,2004"])
def test_a_total_is_no_paper(read, row):
    assert isinstance(read(f"title,authors,year\n{row}\n")[0], Rejection)
