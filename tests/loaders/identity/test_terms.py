import pytest
from hypothesis import given
from hypothesis import strategies as st

from loaders.graph import build_graph
from loaders.identity.keywords import keyword_key
from loaders.ledger.corrections import KeywordExclusion, KeywordSynonym
from loaders.records import Affiliation
from tests.loaders.identity.made import LAGOS, PORTO, at, record


@pytest.mark.parametrize(
    "spellings",
    [
        "Neural Networks|neural network|NEURAL-NETWORKS| neural  network.",
        "data base|Databases|data-bases",
        "colour centres|Color Center",
        "Palaeolithic|paleolithic",
        "visualisations|Visualization",
        "behavioural modelling|behavioral modeling",
        "analyses|analysis",
        "case studies|case study",
        "viruses|virus",
        "zoonoses|zoonosis",
        "GPUs|gpu",
        "mice|Mouse",
        "cerâmica|CERAMICA",
        "Alzheimer's disease|Alzheimer disease",
        "hearing aids|hearing aid",
        "AIDS|aids|AIDs",
        "β-lactams|beta lactam",
        "C-14|c14",
    ],
)
def test_spellings_of_one_keyword(spellings):
    assert len(set(map(keyword_key, spellings.split("|")))) == 1


@pytest.mark.parametrize(
    "terms",
    [
        "AIDS|aid",
        "AIDS policy|aid policy",
        "physics|physic",
        "economics|economic",
        "C|C++|C#",
        ".NET|net",
        "news|new",
        "SARS|SAR",
        "GPS|GP",
        "k1|k12|k1 2|k12s",
        "Web 2.0|Web 20",
        "CD4(+)|CD4",
        "four|for",
        "timbre|timber",
        "陶器|淘气",
        "мой|мои",
    ],
)
def test_different_terms_stay_apart(terms):
    assert len(set(map(keyword_key, terms.split("|")))) == len(terms.split("|"))


@given(
    st.lists(st.sampled_from(["aids", "studies", "colour", "hearing", "x", "series", "2", "c++"]), max_size=4)
)
def test_case_and_separators_never_matter(words):
    assert (
        keyword_key(" ".join(words))
        == keyword_key("-".join(words).upper())
        == keyword_key("/".join(words).title())
    )


def keywords_of(texts, *corrections):
    graph = build_graph([record(f"p{n}", keywords=(text,)) for n, text in enumerate(texts)], corrections)
    uses = graph["HAS_KEYWORD"].join(graph["Keyword"], left_on="target", right_on="id")
    return dict(uses["name"].value_counts().iter_rows())


def test_the_commonest_form_is_shown_and_punctuation_alone_is_no_keyword():
    assert keywords_of(["STONE TOOL", "stone tools", "Stone-Tool", "stone tools", "--"]) == {"stone tools": 4}


def test_the_capitals_of_web_of_science_yield_to_authors_spelling_except_in_acronyms():
    assert keywords_of(["SHEEP", "SHEEP", "sheep", "DNA", "DNA", "dna"]) == {"sheep": 3, "DNA": 3}


def test_synonyms_chain_and_the_later_of_two_opposed_ones_wins():
    texts = ["14C", "C14 dates", "radiocarbon"]
    chain = KeywordSynonym("14c", "c14 date"), KeywordSynonym("C14 DATE", "Radiocarbon")
    assert keywords_of(texts, *chain) == {"Radiocarbon": 3}
    assert keywords_of(texts, *chain, KeywordSynonym("radiocarbon", "14C")) == {"14C": 3}


def test_an_exclusion_covers_every_spelling_and_synonym():
    corrections = KeywordSynonym("example", "case study"), KeywordExclusion("Case Study")
    assert keywords_of(["case-studies", "examples", "millet"], *corrections) == {"millet": 1}


def test_an_address_is_dated_and_keeps_the_place_written_that_year():
    moved = Affiliation(LAGOS.name, "Abuja", "", "NG")
    papers = [
        record(str(year), at("Okafor, Ada", one), year=year) for year, one in [(2001, LAGOS), (2009, moved)]
    ]
    stays = build_graph(papers)["AFFILIATED_WITH"]
    assert stays.select("target", "year", "city").rows() == [
        ("univ-lagos", 2001, "Lagos"),
        ("univ-lagos", 2009, "Abuja"),
    ]


@pytest.mark.parametrize(("addresses", "stays"), [((LAGOS,), 2), ((LAGOS, PORTO), 0)])
def test_untied_addresses_go_to_the_authors_only_where_there_is_no_doubt(addresses, stays):
    assert (
        len(
            build_graph([record("a", "Okafor, Ada", "Berg, Nils", affiliations=addresses)])["AFFILIATED_WITH"]
        )
        == stays
    )
