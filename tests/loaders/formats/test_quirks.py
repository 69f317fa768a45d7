"""What real exports do that their documentation does not say. The records are invented."""

import json

import pytest

from loaders.graph import build_graph
from loaders.records import Affiliation, Funding
from loaders.work_types import work_type
from tests.loaders.formats import exports
from tests.loaders.formats import more_exports as more

DIMENSIONS = """Publication ID,Title,Funding,PubYear,Authors,Authors (Raw Affiliation),Authors Affiliations,\
Fields of Research (ANZSRC 2020)
pub.1,T,"This work was supported by the Marsh Foundation (MF) (M-101, M-102) and the Ministry of Tides. \
The funders had no role. Ann Roe thanks Bo Li.",2020,"Roe, Ann",\
"Roe, Ann (Northern University, Leeds, UK; Tide Institute, Natal, Brazil; Lab 4, Reed Museum, Oslo, Norway)",\
"Roe, Ann (Tide Institute; Northern University; Lab 4, Reed Museum, Oslo, Norway)",37 Earth Sciences; 3705 Geology
"""
EDITED = {
    "csl": json.dumps(
        [
            {
                "type": "book",
                "title": "T",
                "issued": "2004",
                "editor": [{"literal": "Ed Roe"}, {"literal": "Bo Li"}],
            }
        ]
    ),
    "ris": "TY  - BOOK\nTI  - T\nED  - Ed Roe\nED  - Bo Li\nER  - \n",
    "endnote": "%0 Book\n%T T\n%Y Ed Roe\n%Y Bo Li\n",
    "dblp": '<dblp><book key="k"><editor>Ed Roe</editor><editor>Bo Li</editor><title>T</title></book></dblp>',
}


def names(paper):
    return [author.name for author in paper.authors]


def test_dimensions_places_each_of_several_institutions(read):
    (paper,) = read(DIMENSIONS)
    assert paper.authors[0].affiliations == (
        Affiliation("Tide Institute", "Natal", "", "BR"),
        Affiliation("Northern University", "Leeds", "", "GB"),
        Affiliation("Reed Museum", "Oslo", "", "NO"),
    )
    assert paper.keywords == ("Geology",)


@pytest.mark.parametrize("first_column", ["Publication ID", "Row"])
def test_a_funding_statement_is_no_funders_name(read, first_column):
    assert read(DIMENSIONS.replace("Publication ID", first_column))[0].funding == (
        Funding("Marsh Foundation", "M-101"),
        Funding("Marsh Foundation", "M-102"),
        Funding("Ministry of Tides"),
    )


def test_dimensions_standard_funders_come_before_the_statement(read):
    both = DIMENSIONS.replace("2020)\n", "2020),Funder\n").replace("Geology\n", "Geology,Tide Trust\n")
    assert read(both)[0].funding == (Funding("Tide Trust"),)


def test_lens_grants_qualifiers_and_paragraphs(read):
    (paper,) = read(
        "Lens ID,Title,Author/s,Abstract,MeSH Terms,Funding\n000-000-000-000-01X,T,Ann Roe,"
        "<jats:title>Abstract</jats:title><jats:p>One.</jats:p><jats:p>H<jats:sub>2</jats:sub>O.</jats:p>,"
        "Wetlands/history; Wetlands,Marsh Fund (MF) (R01 M1) United States; Tide Trust (TT)\n"
    )
    assert (paper.abstract, paper.keywords) == ("One. H2O.", ("Wetlands",))
    assert paper.funding == (Funding("Marsh Fund (MF)", "R01 M1"), Funding("Tide Trust (TT)"))


def test_ieee_without_any_address(read):
    (paper,) = read(more.IEEE.replace("Univ Norte, Fortaleza, Brazil", "NA"))
    assert not paper.affiliations
    assert [author.affiliations for author in paper.authors] == [(), ()]


def test_kinds_of_link_are_no_types_and_publishers_do_not_matter():
    written = ["HTML", "PDF", "CITATION", "IET Journals", "VDE Conferences", "IEEE Early Access Articles"]
    assert list(map(work_type, written)) == ["", "", "", "article", "conference-paper", "article"]


def test_scival_stops_at_500_authors_and_once_parted_institutions_by_commas(read):
    many = "| ".join(["Roe, A."] * 500)
    assert read(f'Title,Authors,Scopus Source title\nT,"{many}",Coasts\n')[0].byline_cut
    (paper,) = read(
        'Title,Authors,Scopus Source title,Institutions\nT,"Roe, A., Li, B.",C,"Tide Institute, Univ Sul"\n'
    )
    assert [place.name for place in paper.affiliations] == ["Tide Institute", "Univ Sul"]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("Prof. Dr. Ann Roe", "Ann Roe"),
        ("Ann Roe, Ph.D.", "Ann Roe"),
        ("Roe, Ph.D.", "Roe, Ph.D."),
        ("Drew Roe", "Drew Roe"),
        ("Marsh Directive – Tidal Advisory Group", "Marsh Directive – Tidal Advisory Group"),
    ],
)
def test_titles_are_no_part_of_a_name_and_a_group_stays_whole(read, written, expected):
    assert names(read(f"TY  - JOUR\nTI  - T\nAU  - {written}\nER  - \n")[0]) == [expected]


def test_keywords_under_one_tag_and_mendeleys_links(read):
    text = more.ENDNOTE_XML.replace(">marsh<", ">marsh,tides,reeds<").replace(
        f"<electronic-resource-num>{exports.DOI}</electronic-resource-num>",
        f"<urls><web-urls><url>https://doi.org/{exports.DOI}</url></web-urls></urls>",
    )
    (paper,) = read(text)
    assert (paper.keywords, paper.doi) == (("marsh", "tides", "reeds"), exports.DOI)


@pytest.mark.parametrize("first_line", [0, 2])
def test_dblp_entities_need_no_doctype(read, first_line):
    lines = more.DBLP.splitlines()[first_line:]
    assert read("\n".join(line for line in lines if "DOCTYPE" not in line)) == read(more.DBLP)


@pytest.mark.parametrize("name", EDITED)
def test_editors_are_the_byline_of_a_whole_volume_only(read, name):
    (book,) = read(EDITED[name])
    assert (book.type, names(book)) == ("edited-book", ["Ed Roe", "Bo Li"])
    part = {"csl": "chapter", "ris": "CHAP", "endnote": "Book Section", "dblp": "incollection"}[name]
    (chapter,) = read(EDITED[name].replace("BOOK", "book").replace("Book", "book").replace("book", part))
    assert (chapter.type, names(chapter)) == ("chapter", [])


def test_an_orcid_list_of_works_is_its_owners(read):
    path = f"/{exports.HYPHENATED}/works"
    source = {"source-orcid": {"path": exports.HYPHENATED}, "source-name": {"value": "Ada Okafor, PhD"}}
    work = {"put-code": 7, "title": {"title": {"value": "T"}}, "source": source}
    listed = json.dumps({"group": [{"work-summary": [work]}], "path": path})
    (paper,) = read(listed)
    assert (names(paper), paper.authors[0].orcid, paper.byline_cut) == (["Ada Okafor"], exports.ORCID, True)
    assert [paper] == read(
        f'<a:works path="{path}" xmlns:a="http://www.orcid.org/ns/activities"><group><work-summary put-code="7">'
        f"<source><source-orcid><path>{exports.HYPHENATED}</path></source-orcid><source-name>Ada Okafor"
        "</source-name></source><title><title>T</title></title></work-summary></group></a:works>"
    )
    assert "names no one" in read(listed.replace("source-orcid", "source-client-id"))[0].reason


def test_orcid_sections_that_were_not_read_are_reported(read):
    record = json.loads(more.ORCID_RECORD)
    record["person"] |= {
        "keywords": {"keyword": [{"content": "marsh"}]},
        "emails": {"email": [], "path": "/e"},
    }
    sections = '<keywords><keyword><content>marsh</content></keyword></keywords><emails path="/e"/></person>'
    reports = []
    read(json.dumps(record), reports=reports)
    read(more.ORCID_XML.replace("</person>", sections), reports=reports)
    assert [report.unused() for report in reports] == [["keywords"], ["keywords"]]


@pytest.mark.parametrize(
    "cited", ["Salt marshes of the northern delta", "Las marismas saladas del delta del norte"]
)
def test_a_title_in_two_languages_is_cited_in_either(read, cited):
    papers = read(
        "Authors,Title,Year,References,EID\n"
        "Roe A.,Salt marshes of the northern delta; Las marismas saladas del delta del norte,2020,,2-s2.0-1\n"
        f'Li B.,Tides,2022,"Roe A.; Poe C., {cited}, Coasts, 12, (2020)",2-s2.0-2\n'
    )
    assert len(build_graph(papers, [])["CITES"]) == 1


def test_an_orcid_work_may_name_its_authors_only_in_a_citation(read):
    def work(citation):
        return json.dumps({"put-code": 7, "title": {"title": "T"}, "citation": {"citation-value": citation}})

    assert names(read(work("@article{k, Title= {T}, Author= {Roe, Ann and Bo Li}}"))[0]) == [
        "Roe, Ann",
        "Bo Li",
    ]
    assert names(read(work("Roe, A. (2004). T."))[0]) == names(read(work("@article{k, author={"))[0]) == []


def test_openalex_columns_without_the_works_id(read):
    (paper,) = read(
        "Title,Author,Year,Citation count,Open access,Author IDs,Country\n"
        "T,Ann Roe|Bo Li,2016,3,Open Access,A1|A2,BR|\n"
    )
    assert [(one.source_ids, one.affiliations) for one in paper.authors] == [
        (("openalex:A1",), (Affiliation(country="BR"),)),
        (("openalex:A2",), ()),
    ]


def test_publish_or_perish_json(read):
    item = {
        "title": "T",
        "source": "Coasts",
        "year": 2004,
        "volume": 0,
        "startpage": 45,
        "cites": 3,
        "ecc": 3,
    }
    (paper,) = read(json.dumps([{**item, "authors": ["A Roe", "BC Li", "..."]}]))
    assert (names(paper), paper.byline_cut) == (["A Roe", "BC Li"], True)
    assert (paper.year, paper.venue, paper.volume, paper.page) == (2004, "Coasts", "", "45")
