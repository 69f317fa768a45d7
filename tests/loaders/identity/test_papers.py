import pytest
from msgspec.structs import replace

from loaders.graph import build_graph
from loaders.identifiers import citation_key
from loaders.identity.screening import screen
from loaders.records import Funding, Mention
from tests.loaders.identity.made import LAGOS, ORCID_1, at, names_on, native, record

TITLE = "The spread of millet across the Niger bend"
ADA, NILS = "Okafor, Ada", "Berg, Nils"


def entry(record_id, title=TITLE, author=ADA, source="lattes", **fields):
    return record(record_id, author, title=title, source=source, **fields)


SAME = {
    "DOI despite a character": (entry("a", doi="10.1/x"), entry("b", TITLE + "s", doi="10.1/x", year=2011)),
    "DOI despite a translation": (entry("a", doi="10.1/x"), entry("b", "A difusão do painço", doi="10.1/x")),
    "source id": (entry("PMID:1", source="pubmed"), entry("b", "Other words", source_ids=("PMID:1",))),
    "accents and stop words": (entry("a"), entry("b", "SPREAD OF MÍLLET ACROSS NIGER BEND.", "OKAFOR, A.")),
    "typo at the start": (entry("a"), entry("b", TITLE.replace("spread", "zpread"))),
    "typo at the end": (entry("a"), entry("b", TITLE.replace("bend", "bned"))),
    "two catalogues": (entry("a", source="wos", doi="10.1/x"), entry("b", source="scopus")),
    "one catalogue, same pages": [entry(one, source="wos", volume="3", page="9") for one in "ab"],
}
DIFFERENT = {
    "forewords by two people": (entry("a", "Foreword", venue="V"), entry("b", "Foreword", NILS, venue="V")),
    "forewords in two books": (
        entry("a", "Foreword", venue="Millet"),
        entry("b", "Foreword", venue="Bronze Age"),
    ),
    "editorials in two issues": [entry(page, "Editorial", venue="V", page=page) for page in "19"],
    "no author in common": (entry("a"), entry("b", author=NILS)),
    "another year": (entry("a"), entry("b", year=2012)),
    "a preprint": (entry("a", doi="10.1/x"), entry("b", doi="10.2/preprint")),
    "parts of a series": (entry("a", TITLE + ", part I"), entry("b", TITLE + ", part II")),
    "one catalogue, two ids": [entry(one, source="openalex") for one in "ab"],
    "chapters with their book's DOI": (
        entry("a", doi="10.1/x"),
        entry("b", "Iron tools", NILS, doi="10.1/x"),
    ),
    "native ids": [entry(one, source="native", doi="10.1/x") for one in "ab"],
}


@pytest.mark.parametrize("case", SAME)
def test_one_paper(case):
    assert len(build_graph(SAME[case])["Paper"]) == 1


@pytest.mark.parametrize("case", DIFFERENT)
def test_two_papers(case):
    assert len(build_graph(DIFFERENT[case])["Paper"]) == 2


def test_a_record_without_a_doi_does_not_chain_a_paper_to_its_preprint():
    assert len(build_graph([*DIFFERENT["a preprint"], entry("c")])["Paper"]) == 2


def test_duplicates_pool_their_fields():
    graph = build_graph(
        [
            record(
                "WOS:1",
                "Okafor, A",
                "Berg, N",
                title=TITLE,
                venue="",
                keywords=("millet",),
                references=("old",),
            ),
            record(
                "ris:1",
                NILS,
                at(ADA, LAGOS, orcid=ORCID_1),
                source="ris",
                title=TITLE,
                doi="10.1/x",
                venue="V",
            ),
            record(
                "ris:2", "Okafr, Ada", "Diallo, Awa", source="ris", title="", doi="10.1/x", keywords=("Mali",)
            ),
            record("old"),
        ]
    )
    paper = graph["Paper"].select("id", "doi", "venue", "source_ids").row(0)
    assert paper == ("WOS:1", "10.1/x", "V", ["WOS:1", "ris:1", "ris:2"])
    assert names_on(graph, "WOS:1") == [ADA, NILS, "Diallo, Awa"]
    assert graph["AFFILIATED_WITH"].select("source", "target").rows() == [
        ("orcid:0000-0001-0000-0001", "univ-lagos")
    ]
    assert sorted(graph["HAS_KEYWORD"]["target"]) == ["mali", "millet"]
    assert graph["CITES"].rows() == [("WOS:1", "old")]


def test_two_versions_of_one_record_are_one_paper_with_one_byline():
    graph = build_graph([record("W1", "Okafor, Adaeze", NILS), record("W1", "Okafor, Adeze", "Berg, N.")])
    assert names_on(graph, "W1") == ["Okafor, Adaeze", NILS]


def test_references_resolve_by_id_doi_and_author_year_volume_page():
    key = citation_key("OKAFOR A", 2010, "12", "345")
    cited = record("old", ADA, doi="10.5555/old", volume="12", page="345", source_ids=("PMID:7",))
    citing = {
        "by id": {"references": ("old", "missing", "by id")},
        "by other id": {"references": ("PMID:7",)},
        "by DOI": {"references": ("https://doi.org/10.5555/OLD",)},
        "by cited DOI": {"cited_works": (("", "10.5555/old"),)},
        "by key": {"cited_works": ((key, ""), (key, ""))},
        "by key under a second DOI": {"cited_works": ((key, "10.5555/other"),)},
    }
    graph = build_graph([cited, *(record(name, **fields) for name, fields in citing.items())])
    assert graph["CITES"].rows() == [(name, "old") for name in sorted(citing) if name.startswith("by")]


def test_a_key_that_fits_two_papers_names_neither():
    twins = [
        record(one, ADA, title=title, volume="1", page="2") for one, title in [("a", TITLE), ("b", "Iron")]
    ]
    citing = record("c", cited_works=((citation_key(ADA, 2010, "1", "2"), ""),))
    assert build_graph([*twins, citing])["CITES"].is_empty()


def test_papers_that_cite_one_outside_work_share_a_hash():
    papers = [record("a", references=("10.1/out",)), record("b", cited_works=(("", "10.1/out"), ("k", "")))]
    a, b = build_graph(papers)["Paper"]["reference_hashes"].to_list()
    assert (len(a), len(b), len({*a, *b})) == (1, 2, 2)


def test_a_citation_list_adds_references_but_no_papers():
    lists = [
        record(f"list:{doi}", doi=doi, references=("old",), supplement=True) for doi in ("10.1/x", "10.1/y")
    ]
    graph = build_graph([*lists, record("new", doi="10.1/x"), record("old")])
    assert graph["Paper"]["source_ids"].to_list() == [["new"], ["old"]]
    assert graph["CITES"].rows() == [("new", "old")]


HELD = native("p", Mention(ADA, "a"), title=TITLE)


@pytest.mark.parametrize(
    ("new", "cause"),
    [
        (native("p", Mention(ADA, "a"), title="Iron tools of the Sahel"), "different paper"),
        (native("p", Mention(NILS, "n"), title=""), "different paper"),
        (native("q", Mention(NILS, "a")), "different person, Okafor, Ada"),
        (native("q", Mention("Okafor, Benjamin", "a")), "different person"),
        (native("q", Mention(NILS, "n"), Mention("Diallo, Awa", "n")), "different person, Berg, Nils"),
    ],
)
def test_an_id_reused_for_something_else_is_rejected(new, cause):
    for kept, [rejection] in (screen([new], [HELD]), screen([HELD, new], [])):
        assert new not in kept
        assert cause in rejection.reason


@pytest.mark.parametrize(
    "name", ["Ada Okafor", "OKAFOR, A.", "Okafr, Ada", "Reyes, Ada", "Okafor-Reyes, A. N."]
)
def test_a_corrected_paper_or_a_changed_name_keeps_its_id(name):
    new = [native("p", Mention(name, "a"), title=TITLE + ": a review", year=2011)]
    assert screen(new, [HELD]) == (new, [])


@pytest.mark.parametrize("title", ["Editorial", "Introduction to the special issue"])
def test_a_short_title_is_one_paper_only_for_one_team(title):
    def papers(*other_team):
        ours = record("a", "Wang, Xiaoming", NILS, source="ris", title=title, venue="")
        return len(
            build_graph([ours, record("b", *other_team, source="ris", title=title, venue="")])["Paper"]
        )

    assert (papers("Wang, X", "Berg, N"), papers("Wang, Xiuying", ADA), papers("Wang, X", ADA)) == (1, 2, 2)


def test_an_archives_doi_and_the_publishers_are_one_paper_on_the_same_pages():
    def papers(doi):
        fields = {"title": TITLE, "volume": "3", "page": "7"}
        both = record("a", ADA, doi="10.5555/a", **fields), record("b", ADA, source="ris", doi=doi, **fields)
        graph = build_graph([*both, record("c", references=(doi,))])
        return len(graph["Paper"]), graph["CITES"]["target"].to_list()

    assert (papers("10.4444/b"), papers("10.5555/b")) == ((2, ["a"]), (3, ["b"]))


def test_a_notice_makes_no_coauthors_and_does_not_take_those_of_its_paper():
    paper, notice = record("a", ADA, NILS, source="ris", title=TITLE), record("b", ADA, NILS, title=TITLE)
    assert names_on(build_graph([paper, notice]), "b") == [ADA, NILS]
    graph = build_graph([paper, notice, replace(notice, type="erratum")])
    assert (names_on(graph, "a"), names_on(graph, "b")) == ([ADA, NILS], [])


def test_a_record_read_again_fills_in_what_was_not_kept_before():
    old = record("a", ADA, NILS)
    new = replace(old, abstract="Millet.", type="review", accepted=True, byline_cut=True)
    graph = build_graph([old, replace(new, funding=(Funding("Kestrel Trust", "K1"), Funding(grant="7")))])
    assert graph["Paper"].select(
        "abstract", "type", "accepted", "byline_cut", "funders", "grants"
    ).rows() == [("Millet.", "review", True, True, ["Kestrel Trust", ""], ["K1", "7"])]


def test_a_paper_that_is_out_is_no_longer_in_press():
    accepted = record("a", ADA, title=TITLE, doi="10.5555/a", year=2010, accepted=True)
    graph = build_graph([accepted, record("b", ADA, source="ris", doi="10.5555/a", year=2011)])
    assert graph["Paper"].select("year", "accepted").rows() == [(2011, False)]
