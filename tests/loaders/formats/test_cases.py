"""Small invented files that are easy to misread, each with its right answer."""

import csv
from pathlib import Path

import pytest
from msgspec import json

from loaders.graph import build_graph
from loaders.reading import read_paths
from loaders.records import Record, Rejection

CASES = Path(__file__).with_name("cases")


def papers(name, **options):
    return [each for each in read_paths([CASES / name], **options) if isinstance(each, Record)]


def reasons(name):
    return [each.reason for each in read_paths([CASES / name]) if isinstance(each, Rejection)]


def places(paper):
    return [[(place.name, place.country) for place in author.affiliations] for author in paper.authors]


@pytest.mark.parametrize(
    ("name", "sizes", "rejected"),
    [
        ("ris_all_authors_on_one_au_line.ris", [4], 0),
        ("bib_comma_list_without_and.bib", [4, 4], 1),
        ("springer_glued_authors.csv", [3, 2], 0),
        ("openalex_text.txt", [2], 0),
    ],
)
def test_sizes_of_bylines(name, sizes, rejected):
    assert ([len(paper.authors) for paper in papers(name)], len(reasons(name))) == (sizes, rejected)


@pytest.mark.parametrize(
    ("name", "table", "count"),
    [
        ("bib_biblatex_extended_names.bib", "Author", 3),
        ("bib_corporate_author.bib", "Author", 4),
        ("openalex_work_types.jsonl", "AUTHORED", 0),
        ("lens_references_and_fields.csv", "CITES", 1),
        ("lens_references_and_fields.csv", "Keyword", 4),
        ("dimensions_mesh_and_affiliations.csv", "Keyword", 2),
        ("ris_ovid_ad_is_email.ris", "Institution", 0),
        ("wos_refs_comma_author_and_doi_doi.txt", "CITES", 3),
        ("wos_paper_with_two_dois.txt", "CITES", 1),
        ("scopus_cites_article_number.csv", "CITES", 2),
    ],
)
def test_counts_in_the_graph(name, table, count):
    assert len(build_graph(papers(name))[table]) == count


def test_a_group_or_an_ellipsis_cuts_the_byline():
    graph = build_graph(papers("wos_bibtex_group_author.bib"))
    assert (len(graph["Author"]), graph["Paper"]["byline_cut"].to_list()) == (2, [True])
    cut, whole = papers("publish_or_perish_ellipsis.csv")
    assert (cut.authors[-1].name, cut.byline_cut, whole.byline_cut) == ("DM Oskan", True, False)


def test_fields_in_unusual_places():
    (paper,) = papers("csl_json_zotero.json")
    assert (len(paper.authors), paper.year, paper.venue, paper.doi) == (2, 2020, "Marsh Reviews", "10.5555/a")
    assert papers("ris_ebsco_doi_in_l3.ris")[0].doi == "10.5555/peat.1"
    assert [paper.year for paper in papers("wos_early_access.txt")] == [2019, 2018]


def test_each_authors_institutions():
    for name in ("openalex.ris", "openalex_text.txt"):
        assert places(papers(name)[0]) == [
            [("Universidade de São Paulo", "BR")],
            [("University of Toronto", "CA")],
        ]
    dotted = papers("openalex_web_dotted_headings.csv")
    assert list(map(places, dotted)) == [
        [[("Univ Norte", "NO")], [("Univ Sul", "BR")]],
        [[("Kuzey Univ", "TR")]],
    ]
    assert [paper.keywords for paper in dotted] == [("Coastal wetland ecology",), ("Peatland carbon",)]
    assert list(map(len, places(papers("dimensions_mesh_and_affiliations.csv")[0]))) == [2, 1]


def test_openalex_ids_are_those_of_the_api():
    plain = papers("openalex_web_plain_headings.csv")[1]
    assert plain.id == "openalex:W12"
    for paper in (plain, *papers("openalex_text.txt")):
        assert [author.source_ids for author in paper.authors] == [("openalex:A1",), ("openalex:A2",)]


def test_windows_1250_is_named_and_then_read():
    assert "--encoding windows-1250" in reasons("windows_1250.csv")[0]
    assert papers("windows_1250.csv", encoding="windows-1250")[0].authors[0].name == "Dvořák, Jiří"


def test_impossible_years_are_reported():
    found = [
        reason for name in ("odd_years.ris", "odd_date.csv", "year_2102.csv") for reason in reasons(name)
    ]
    assert [reason.partition(" is not a possible year")[0] for reason in found] == [
        "'1066'",
        "'20244'",
        "'20244'",
        "'2102'",
    ]


def test_every_further_real_sample_has_its_known_count(test_data):
    with (test_data / "more-samples/SOURCES.tsv").open(encoding="utf-8") as listing:
        expected = {row["file"]: int(row["records"]) for row in csv.DictReader(listing, delimiter="\t")}
    found = {name: list(read_paths([test_data / "more-samples" / name])) for name in expected}
    assert {name: len(items) for name, items in found.items()} == expected
    # One SpringerLink byline is glued together in capitals.
    (rejection,) = (item for items in found.values() for item in items if isinstance(item, Rejection))
    assert "unclear where one name ends" in rejection.reason
    assert all(paper.doi for paper in found["ris/asreview_ebsco.ris"])
    assert all(author.affiliations for paper in found["ris/asreview_ovid.ris"] for author in paper.authors)
    assert sum(bool(paper.keywords) for paper in found["other/ieee_xplore.csv"]) == 125
    assert all(paper.references for paper in found["other/lens.csv"])

    def shared_fields(paper):
        """The Excel export has no references, drops quotation marks, and holds page numbers as floats."""
        paper.cited_works = ()
        paper.page = f"{float(paper.page):.12g}" if paper.page.isdecimal() else paper.page
        return json.encode(paper).replace(b'\\"', b"").replace(b" ", b"")

    excel, text = (
        sorted(map(shared_fields, found[f"wos/2024_{form}.gz"])) for form in ("excel.xls", "plaintext.txt")
    )
    assert excel == text
