"""What is particular to each source."""

import json

import msgspec
import pytest

from loaders.errors import InputError
from loaders.identifiers import citation_key
from loaders.reading import read_paths
from loaders.records import Affiliation, Post
from tests.loaders.formats import exports
from tests.loaders.formats.exports import ORCID, OWNER

NORTE = Affiliation("Univ Norte", "Fortaleza", "CE", "BR")
LEEDS = Affiliation("Tide University", "Leeds", "", "GB")


def wos(*lines):
    return "FN Web of Science\nVR 1.0\nPT J\nTI T\n" + "\n".join(lines) + "\nUT WOS:1\nER\n\nEF\n"


def test_native_keeps_ids_and_takes_nulls(read):
    (paper,) = read(exports.NATIVE)
    ada, joao = paper.authors
    assert (paper.id, paper.references) == ("p/1", ("p0", "7"))
    assert (ada.id, ada.orcid, joao.id) == ("1", ORCID, "")
    assert ada.affiliations == (Affiliation("Univ Norte", "", "CE", "BR"),)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"title": "No id"}', "`id`"),
        ('{"id": "x", "authors": [{"id": "a"}]}', "`name`"),
        ('{"id": "x", "year": "soon"}', "not a year"),
        ('{"id": "x", "year": 20004}', "not a possible year"),
        ('{"id": "x", "auth', "not a whole JSON record"),
        ('{"id": "x", "extra": ' + "[" * 50_000, "not a whole JSON record"),
    ],
    ids=range(6),
)
def test_a_bad_native_line_is_rejected_alone(read, line, cause):
    rejection, paper = read(f"{line}\n{exports.NATIVE}")
    assert rejection.where.endswith("line 1")
    assert cause in rejection.reason
    assert not rejection.whole_file
    assert paper.id == "p/1"


def test_json_containers_are_alike(read):
    works = [{"id": n, "title": "x" * 999, "n_citation": 0} for n in range(1, 900)]
    lines = [json.dumps(work) for work in works]
    expected = read("\n".join(lines))
    assert len(expected) == len(works)
    assert read("[\n" + "\n,".join(lines) + "\n]") == expected
    assert read(json.dumps(works)) == expected
    assert read(json.dumps(works, indent=2).replace('": 0', '": NumberInt(0)')) == expected
    *loaded, rejection = read("[\n" + "\n,".join(lines))
    assert loaded == expected
    assert "cut short" in rejection.reason


def test_wos_ties_ids_and_addresses_to_authors_by_name(read):
    (paper,) = read(exports.WOS_TEXT)
    ada, joao = paper.authors
    assert (paper.id, paper.date) == ("WOS:000000000000001", "2004-03-17")
    assert paper.keywords == ("marsh", "tidal flats", "SEDIMENT")
    assert (ada.orcid, ada.aliases, ada.affiliations) == (ORCID, ("Okafor, A",), (NORTE,))
    assert (joao.orcid, joao.source_ids) == ("", ("rid:A-1234-2010",))
    assert joao.affiliations == (Affiliation("Beth Israel Hosp", "Boston", "MA", "US"),)


def test_wos_references_have_the_keys_of_the_papers_they_cite(read):
    assert read(exports.WOS_TEXT)[0].cited_works == (
        (citation_key("Bar Yosef, Ofer", 1998, "6", "159"), "10.5555/(sici)6:5<159::a>3.0.co;2-7"),
        (citation_key("Xiao Li", 2001, "12", "S5"), ""),
        ("", "10.5555/b"),
    )


def test_wos_tab_equals_plain_text_and_takes_quotes_literally(read):
    assert read(exports.WOS_TAB) == read(exports.WOS_TEXT)
    assert read(exports.WOS_TAB.replace("Salt", '"Salt'))[0].title.startswith('"Salt')


def test_wos_spreadsheet_keeps_particles_within_names(read):
    (paper,) = read('Authors,Article Title,UT (Unique WOS ID)\n"De Luca, A; Dos Reis, B",T,WOS:1\n')
    assert [author.name for author in paper.authors] == ["De Luca, A", "Dos Reis, B"]


def test_wos_bibtex(read):
    (paper,) = read(exports.WOS_BIBTEX)
    ada, joao = paper.authors
    assert (paper.id, paper.page) == ("WOS:000000000000001", "45")
    assert (ada.orcid, joao.orcid) == (ORCID, "0000000100000002")
    assert [place.name for place in joao.affiliations] == ["Univ Norte", "Texas A&M Univ"]
    assert ada.affiliations == (NORTE,)
    assert paper.cited_works == ((citation_key("Roe, Al", 1999, "3", "7"), "10.5555/a_b"),)


def test_an_orcid_that_fits_two_authors_goes_to_neither(read):
    (paper,) = read(wos("AF Li, Xiao", "   Li, Xin", f"OI Li, X/{exports.HYPHENATED}"))
    assert [author.orcid for author in paper.authors] == ["", ""]


def test_an_orcid_does_not_go_to_a_relative(read):
    (paper,) = read(wos("AF Roe, Jane", f"OI Roe, John/{exports.HYPHENATED}"))
    assert paper.authors[0].orcid == ""


def test_wos_addresses_without_names_are_tied_only_when_certain(read):
    two = ("AU Roe, A", "   Poe, B")
    (paper,) = read(wos(*two, "C1 Univ A, Rome, Italy."))
    assert [len(author.affiliations) for author in paper.authors] == [1, 1]
    reprint = "RP Poe, B (corresponding author), Univ B, Oslo, Norway."
    (paper,) = read(wos(*two, "C1 Univ A, Rome, Italy.", "   Univ B, Oslo, Norway.", reprint))
    assert [[place.name for place in author.affiliations] for author in paper.authors] == [[], ["Univ B"]]
    assert [place.country for place in paper.affiliations] == ["IT", "NO"]


def test_wos_needs_no_address_or_references_and_marks_groups(read):
    (paper,) = read(wos("AU Roe, A", "CA Delta Consortium", "EA DEC 2022"))
    assert (len(paper.authors), paper.byline_cut, paper.date) == (1, True, "2022-12")


def test_every_author_of_a_huge_byline_is_kept_with_their_address(read):
    names = [f"Name{number}, Ann" for number in range(3000)]
    addresses = "\n   ".join(f"[{name}] Univ {name[:-5]}, Rome, Italy." for name in names)
    (paper,) = read(wos("AF " + "\n   ".join(names), f"C1 {addresses}"))
    assert [author.affiliations[0].name for author in paper.authors] == [f"Univ {n[:-5]}" for n in names]


@pytest.mark.parametrize("text", [exports.SCOPUS_OLD, exports.SCOPUS_2024, exports.SCOPUS_2026], ids=range(3))
def test_scopus_layouts_agree(read, text):
    (paper,) = read(text)
    assert paper.id == "scopus:2-s2.0-1"
    assert [author.source_ids for author in paper.authors] == [("scopus:71",), ("scopus:72",)]
    assert paper.cited_works == ((citation_key("Roe, Al", 1999, "3", "7"), ""),)


def test_scopus_finds_each_of_an_authors_addresses(read):
    ada, joao = read(exports.SCOPUS_OLD)[0].authors
    assert [place.name for place in ada.affiliations] == ["Universidade do Norte", "Tide Institute"]
    assert [place.country for place in joao.affiliations] == ["GB"]


def test_old_scopus_names_with_commas_inside_and_between(read):
    rows = ['"Roe, A.B., Poe C., Jr., Li X.",1;2;3;', '"Roe A., Poe C.",1;', "[No author name available],"]
    matched, unmatched, anonymous = read(
        "Authors,Author(s) ID,Title\n" + "".join(f"{row},T\n" for row in rows)
    )
    assert [author.name for author in matched.authors] == ["Roe, A.B.", "Poe, C., Jr.", "Li, X."]
    assert [author.source_ids for author in unmatched.authors] == [(), ()]
    assert anonymous.authors == ()


def test_scopus_names_of_one_letter_are_refused(read):
    assert "single letter" in read('Authors,EID\n"R; o; e",2-s2.0-1\n')[0].reason


def test_medline_addresses_belong_to_the_author_above(read):
    (paper,) = read(exports.MEDLINE)
    assert [(author.orcid, author.affiliations) for author in paper.authors] == [(ORCID, ()), ("", (LEEDS,))]
    assert (paper.id, paper.date, paper.byline_cut) == ("PMID:11", "2004-03-17", True)


def test_pubmed_xml_cites_only_its_references(read):
    (paper,) = read(exports.PUBMED_XML)
    assert (paper.id, paper.references, paper.byline_cut) == ("PMID:11", ("PMID:5",), True)
    assert paper.authors[0].orcid == ORCID


def test_pubmed_addresses_part_at_a_semicolon_before_any_kind_of_space(read):
    address = "<Affiliation>Tide University, Leeds, UK;\u00a0Univ Norte, Fortaleza, CE, Brazil</Affiliation>"
    (paper,) = read(exports.PUBMED_XML.replace("</Author>", f"{address}</Author>", 1))
    assert paper.authors[0].affiliations == (LEEDS, NORTE)


def test_ris_keeps_the_catalogue_id_and_leaves_addresses_untied(read):
    (paper,) = read(exports.RIS)
    assert (paper.source_ids, paper.date) == (("WOS:000000000000001",), "2004-03-17")
    assert [place.country for place in paper.affiliations] == ["GB", "BR"]


def test_bibtex_macros_accents_and_groups(read):
    (paper,) = read(exports.BIBTEX)
    assert [author.name for author in paper.authors] == ["Okafor, Ada", "da Silva, João"]
    assert (paper.venue, paper.date, paper.byline_cut) == ("Coasts & 100% Deltas", "2004-03", True)


def test_bibtex_ids_come_from_content_and_not_from_keys(read):
    one, other, again = read("@misc{k, title={One}}\n@misc{k, title={Two}} @misc{j, title={One}}")
    assert one.id == again.id != other.id


def test_openalex_institutions_and_unresolved_authors(read):
    (paper,) = read(exports.OPENALEX_PAGE)
    ada, joao = paper.authors
    assert ada.affiliations == (Affiliation("Northern University", "Fortaleza", "CE", "BR", "ror:0abc"),)
    assert (ada.source_ids, joao.source_ids, joao.name) == (("openalex:A1",), (), "João da Silva")
    assert paper.references == ("openalex:W0",)


@pytest.mark.parametrize(("count", "cut"), [(99, False), (100, True), (101, False)])
def test_exactly_100_openalex_authors_may_be_cut(read, count, cut):
    work = {"id": "W1", "authorships": [{"raw_author_name": f"Ann Roe{n}"} for n in range(count)]}
    assert read(json.dumps(work))[0].byline_cut is cut


def test_openalex_csv_leaves_more_institutions_than_authors_untied(read):
    (paper,) = read(exports.OPENALEX_CSV.replace("North|South", "North|South|North"))
    assert [(each.source_ids, each.affiliations) for each in paper.authors] == [
        ((), ()),
        (("openalex:A2",), ()),
    ]
    assert len(paper.affiliations) == 2


def test_openalex_csv_dates_that_a_spreadsheet_saved_as_day_counts(read):
    (paper,) = read(exports.OPENALEX_CSV.replace("_year", "_date").replace(",2004,", ",38063,"))
    assert (paper.year, paper.date) == (2004, "2004-03-17")


def test_aps_people_are_people_in_any_letter_case(read):
    assert read(exports.APS.replace("Person", "PERSON")) == read(exports.APS)


def test_aps_articles_and_citations(read):
    (paper,) = read(exports.APS)
    assert (paper.byline_cut, paper.keywords) == (True, ("marsh", "physh c2"))
    assert paper.authors[0].affiliations == (LEEDS,)
    (citing,) = read(exports.APS_CITATIONS)
    assert (citing.doi, citing.references, citing.supplement) == (paper.doi, ("10.5555/a", "10.5555/b"), True)


def test_an_aminer_year_may_have_a_decimal_point(read):
    (paper,) = read(
        json.dumps({"id": 7, "title": "T", "year": 2004.0, "n_citation": 0, "authors": ["Bo Li"]})
    )
    assert (paper.source, paper.year) == ("aminer", 2004)


def test_an_aminer_year_with_a_fraction_is_refused(read):
    (rejection,) = read(
        json.dumps({"id": 7, "title": "T", "year": 2004.5, "n_citation": 0, "authors": ["Bo Li"]})
    )
    assert "year" in rejection.reason


def test_aminer_text_skips_empty_references(read):
    first, second = read(exports.AMINER_TEXT + "#*Two\n#@\n#year2005\n#confC\n#index2\n")
    assert (first.references, second.year, second.venue, second.authors) == (("aminer:7",), 2005, "C", ())


def test_keeping_what_aps_and_aminer_both_have(tmp_path):
    for name, text in {
        "aps": exports.APS,
        "aminer": exports.AMINER_V13,
        "cites": exports.APS_CITATIONS,
    }.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
        (tmp_path / f"{name}-alone").write_text(text.replace("arsh_1", name), encoding="utf-8")
    kept = list(read_paths([tmp_path], aps_and_aminer_only=True))
    assert [(each.source, each.doi) for each in kept] == [
        (source, exports.DOI) for source in ("aminer", "aps", "aps-citations")
    ]
    with pytest.raises(InputError, match="No DOI is in both"):
        read_paths([tmp_path / "aps"], aps_and_aminer_only=True)


def test_lattes_finds_the_owner_by_name_and_takes_the_id_off_others(read):
    (cv,) = read(exports.LATTES)
    ada, joao = cv.works[0].authors
    assert (ada.name, ada.source_ids) == ("Okafor, Ada", ())
    assert (joao.name, joao.source_ids, joao.orcid) == ("da Silva, João", (f"lattes:{OWNER}",), ORCID)
    assert cv.works[0].venue == "Coasts & Deltas"


def test_lattes_career(read):
    (cv,) = read(exports.LATTES)
    assert (cv.updated, cv.phd_year, cv.areas) == ("2020-03-02", 2001, ("Geociências",))
    assert cv.posts == (Post(Affiliation("Universidade do Norte", "Fortaleza", "CE", "BR"), 2002, 2020),)
    supervisions = [(each.other.name, each.owner_supervised, each.year) for each in cv.supervisions]
    assert supervisions == [("Rui Paz", False, 2001), ("Bia Luz", True, 2010)]
    assert b"SECRET" not in msgspec.json.encode(cv)
    assert read(exports.LATTES.replace('"CONCLUIDO"', '"EM_ANDAMENTO"'))[0].phd_year is None


def test_a_lattes_work_keeps_its_id_in_a_newer_cv(read):
    newer = exports.LATTES.replace("02032020", "02032024").replace('PRODUCAO="1"', 'PRODUCAO="9"')
    assert read(newer.replace(exports.DOI, ""))[0].works[0].id == read(exports.LATTES)[0].works[0].id


@pytest.mark.parametrize("export", [exports.RIS, exports.MEDLINE], ids=["ris", "medline"])
def test_a_tag_retyped_by_a_word_processor_keeps_its_field(read, export):
    retyped = export.replace("TI  - ", "TI \xa0– ")
    assert retyped != export
    assert read(retyped) == read(export)
