"""What is particular to each format of `more_exports`, and the fields that all formats may fill."""

import json

import pytest

from loaders.formats.funding import listed_funding
from loaders.formats.openalex_json import mixed_vocabularies
from loaders.records import Affiliation, Funding, Post, Record
from loaders.work_types import notice_type, work_type
from tests.loaders.formats import exports
from tests.loaders.formats import more_exports as more


def places(author):
    return [(place.name, place.country) for place in author.affiliations]


@pytest.mark.parametrize("name", more.MORE_PAPERS)
def test_type_abstract_and_funding(read, name):
    text = more.MORE_PAPERS[name]
    (paper,) = read(text)
    assert paper.type == "article"
    assert paper.abstract == (more.ABSTRACT if more.ABSTRACT in text else "")
    assert {each.funder for each in paper.funding} == ({"Marsh Fund"} if "Marsh Fund" in text else set())


def test_dimensions_gives_each_author_their_standard_institutions(read):
    (paper,) = read(more.DIMENSIONS)
    ada, joao = paper.authors
    assert ada.affiliations == (Affiliation("Northern University", "Fortaleza", "", "BR"),)
    assert places(joao) == [("Tide Institute (United Kingdom)", "GB"), ("Northern University", "BR")]
    assert (paper.id, paper.references) == ("dimensions:pub.1", ("dimensions:pub.2",))


def test_scival_has_scopus_ids_and_institutions_in_no_authors_order(read):
    (paper,) = read(more.SCIVAL)
    assert (paper.id, paper.volume) == ("scopus:2-s2.0-1", "")
    assert [(one.source_ids, one.affiliations) for one in paper.authors] == [
        (("scopus:71",), ()),
        (("scopus:72",), ()),
    ]
    assert places(paper) == [("Tide Institute", "BR"), ("Northern University", "BR")]
    (older,) = read(more.SCIVAL.replace("A.| da", "A., da").replace("71| 72", '"71, 72"'))
    assert older.authors == paper.authors


def test_ieee_has_one_affiliation_an_author(read):
    assert [places(author) for author in read(more.IEEE)[0].authors] == [[("Univ Norte", "BR")], []]


def test_a_count_of_authors_shows_a_cut_byline(read):
    assert read(more.PUBLISH_OR_PERISH.replace(",2,", ",7,"))[0].byline_cut


def test_openalex_plain_headings_tie_countries_but_not_distinct_institutions(read):
    (paper,) = read(more.OPENALEX_PLAIN)
    assert [places(author) for author in paper.authors] == [[("", "BR")], [("", "GB")]]
    assert [place.name for place in paper.affiliations] == ["North", "South"]


def test_openalex_text_leaves_empty_tags_empty(read):
    (paper,) = read(more.OPENALEX_TEXT)
    assert (paper.venue, paper.volume, paper.page, paper.source_ids) == ("", "", "", ())
    assert [places(author) for author in paper.authors] == [[], [("Tide Institute", "CA")]]


def test_crossref_groups_references_and_notices(read):
    (paper,) = read(more.CROSSREF)
    assert (paper.id, paper.date, paper.byline_cut) == (f"crossref:{exports.DOI}", "2004-03", True)
    assert paper.cited_works == (("", "10.5555/b"), ("roe 1999 3 7", ""))
    notice = '"update-to": [{"type": "retraction", "DOI": "10.5555/b"}], "member"'
    assert read(more.CROSSREF.replace('"member"', notice))[0].type == "retraction"


def test_endnote_keeps_editors_out_and_addresses_apart(read):
    assert [place.country for place in read(more.ENDNOTE_XML)[0].affiliations] == ["BR", "GB"]
    first, second = read(more.ENDNOTE_TAGGED.rstrip() + "\n" + more.ENDNOTE_TAGGED)
    assert first == second
    assert first.keywords == ("marsh", "tides")


def test_dblp_keeps_namesakes_apart(read):
    (paper,) = read(more.DBLP)
    assert [(author.name, author.source_ids) for author in paper.authors] == [
        ("Ada Okafor", ("dblp-name:Ada Okafor 0002",)),
        ("João da Silva", ("dblp:12/345",)),
    ]
    assert paper.references == ("dblp:journals/coasts/Roe99",)


def test_an_orcid_record_is_a_cv_in_json_and_in_xml(read):
    (cv,) = read(more.ORCID_RECORD)
    (work,) = cv.works
    assert read(more.ORCID_XML) == [cv]
    assert (cv.owner.name, cv.owner.orcid, cv.updated) == ("Okafor, Ada", exports.ORCID, "2006-01-01")
    assert cv.posts == (Post(Affiliation("Univ Norte", "Fortaleza", "", "BR"), 2001, 2006),)
    assert (work.doi, work.date, work.byline_cut, len(work.authors)) == (exports.DOI, "2004-03", True, 1)


def test_lattes_accepted_articles_editors_and_running_supervisions(read):
    works = """<ARTIGO-ACEITO-PARA-PUBLICACAO><DADOS-BASICOS-DO-ARTIGO TITULO-DO-ARTIGO="A" ANO-DO-ARTIGO="2009"/>
    </ARTIGO-ACEITO-PARA-PUBLICACAO><LIVRO-PUBLICADO-OU-ORGANIZADO>
    <DADOS-BASICOS-DO-LIVRO TIPO="LIVRO_ORGANIZADO_OU_EDICAO" TITULO-DO-LIVRO="B"/></LIVRO-PUBLICADO-OU-ORGANIZADO>
    </PRODUCAO-BIBLIOGRAFICA><ORIENTACOES-EM-ANDAMENTO><ORIENTACAO-EM-ANDAMENTO-DE-POS-DOUTORADO>
    <DADOS ANO="2008" NOME-DO-ORIENTANDO="Cy Poe"/></ORIENTACAO-EM-ANDAMENTO-DE-POS-DOUTORADO>
    </ORIENTACOES-EM-ANDAMENTO>"""
    (cv,) = read(exports.LATTES.replace("</PRODUCAO-BIBLIOGRAFICA>", works))
    assert [(work.type, work.accepted) for work in cv.works[1:]] == [
        ("article", True),
        ("edited-book", False),
    ]
    supervised = {
        one.other.name: (one.level, one.in_progress) for one in cv.supervisions if one.owner_supervised
    }
    assert supervised == {"Cy Poe": ("postdoc", True), "Bia Luz": ("masters", False)}


def test_openalex_abstract_and_awards(read):
    work = {
        "id": "https://openalex.org/W1",
        "abstract_inverted_index": {"the": [0, 3], "tide": [1], "shapes": [2], "marsh": [4]},
        "awards": [{"funder_display_name": "Marsh Fund", "funder_award_id": "M-1"}],
        "funders": [{"display_name": "Marsh Fund"}, {"display_name": "Tide Trust"}],
    }
    (paper,) = read(json.dumps(work))
    assert paper.abstract == "the tide shapes the marsh"
    assert paper.funding == (Funding("Marsh Fund", "M-1"), Funding("Tide Trust"))


@pytest.mark.parametrize(
    "text",
    [
        "Marsh Fund (MF) [M-1, M-2] Funding Source: X; Tide Trust",
        "Marsh Fund (MF)(grant numbers:M-1,M-2); Tide Trust; ",
        "Marsh Fund (MF), (M-1, M-2); Tide Trust",
        "Marsh Fund (MF): M-1, M-2; Marsh Fund (MF); Tide Trust",
    ],
)
def test_ways_to_list_grants(text):
    fund = "Marsh Fund (MF)"
    assert listed_funding(text) == (Funding(fund, "M-1"), Funding(fund, "M-2"), Funding("Tide Trust"))


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("R01 CA1/CA/NCI NIH HHS/United States", Funding("NCI NIH HHS", "R01 CA1")),
        (
            "MR/K1/1/MRC_/Medical Research Council/United Kingdom",
            Funding("Medical Research Council", "MR/K1/1"),
        ),
        ("Marsh Trust/United Kingdom", Funding("Marsh Trust")),
        ("8177/Marsh Fund/", Funding("Marsh Fund", "8177")),
    ],
)
def test_medline_grants(read, line, expected):
    assert read(f"PMID- 1\nTI  - T\nGR  - {line}\nSO  - x\n")[0].funding == (expected,)


def test_web_of_science_exports_of_2021_glue_funders_names_together(read):
    line = (
        "FU EUEuropean Commission [7]; AstraZeneca; Tide TrustTide TrustWider Body; [8] Funding Source: X\n"
    )
    (paper,) = read(exports.WOS_TEXT.replace("PY ", f"{line}DA 2021-05-01\nPY "))
    assert [each.funder for each in paper.funding] == [
        "EU",
        "European Commission",
        "AstraZeneca",
        "Tide Trust",
        "",
    ]


def test_types_share_one_vocabulary():
    names = [
        "Article; Proceedings Paper",
        "Journal Article;Review",
        "JOUR;Erratum",
        "inproceedings",
        "GEN",
        "News Item",
    ]
    assert list(map(work_type, names)) == [
        "article",
        "review",
        "erratum",
        "conference-paper",
        "",
        "news-item",
    ]


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Author Correction: Salt marshes", "erratum"),
        ("Corrigendum to “Salt marshes”", "erratum"),
        ("Retraction Note: Salt marshes", "retraction"),
        ("Decision letter: Salt marshes", "peer-review"),
        ("Editorial Board", "paratext"),
        ("Correction of tidal heights", ""),
        ("Corrections for tidal heights", ""),
        ("Retraction of the salt wedge", ""),
        ("Editorial board interlocks in ecology", ""),
        ("RETRACTED: Salt marshes", ""),
    ],
)
def test_a_title_gives_a_notice_away(read, title, expected):
    assert notice_type(title) == expected
    assert read(f"TY  - JOUR\nTI  - {title}\nER  - \n")[0].type == (expected or "article")


def test_old_and_new_openalex_keywords_together_are_noticed():
    old, new, topic = (
        Record("W", "openalex", keywords=keywords)
        for keywords in (
            ("Salt marsh", "Ecology"),
            ("salt marsh", "tides", "Brazil"),
            ("Coastal Wetland Ecology",),
        )
    )
    assert "2026-09-29" in mixed_vocabularies([old, new])[0]
    assert mixed_vocabularies([old, topic]) == mixed_vocabularies([new, topic]) == []
