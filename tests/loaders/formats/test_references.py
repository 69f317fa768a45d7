"""Which loaded paper a written reference names."""

import gzip
import re

import pytest

from loaders.formats.written_references import add_references, scopus_references
from loaders.identifiers import citation_key
from loaders.identity.references import citations, hashes_of, reference_hashes
from loaders.reading import read_paths
from loaders.records import Mention, Record

TITLE = "Peat, tides and the slow growth of salt marshes"


def paper(author="Okafor, Ada", **fields):
    fields = {"year": 2010, "title": TITLE, "venue": "Coasts", "volume": "12", "page": "345", **fields}
    return Record(author, "scopus", authors=(Mention(author),), **fields)


def cited(papers, citing):
    return citations([[each] for each in (*papers, citing)]).of(len(papers))


@pytest.mark.parametrize(
    "reference",
    [
        f"Okafor, A., Li, B., {TITLE} (2010) Coasts, 12, art. no. 345",
        f"Okafor A., Li B., Et al., {TITLE}, Coasts, 12, (2010)",
        f"Okafor A.; Li B., {TITLE.upper()}, Coasts, (2009)",
        f"Okafor, Ada; Li, Bo, {TITLE}, Coasts, 12, (2011)",
        f"Okafor, A., & Li, B. (2010). {TITLE}. Coasts, 12(3).",
        f"Okafor A, Li B. {TITLE}. Coasts. 2010",
        TITLE,
    ],
)
def test_a_reference_without_pages_matches_by_title(reference):
    citing = add_references(Record("c", "scopus"), scopus_references(f"Roe A., A book, (1999); {reference}"))
    assert cited([paper()], citing) == [0]


def test_a_title_needs_its_author_and_year_and_skips_notices():
    citing = add_references(Record("c", "scopus"), [f"Okafor A., {TITLE}, Coasts, (2010)"])
    others = [paper("Berg, Nils"), paper(year=2014), paper(type="erratum"), paper(year=2011)]
    assert cited([*others, paper()], citing) == [4]


def test_a_key_that_may_agree_by_chance_needs_its_dois_series_shown():
    papers = [paper("Wang, Li", doi="10.1/a"), paper(doi="10.1/b")]
    common, rare = ((citation_key(one.id, 2010, "12", "345"), f"10.2/{one.id[0]}") for one in papers)
    assert cited(papers, Record("c", "wos", cited_works=(common,))) == []
    assert cited(papers, Record("c", "wos", cited_works=(common, rare))) == [0, 1]


def test_a_records_hashes_are_those_of_references_to_it():
    for work in (("okaf 2010 12 345", ""), ("", "10.1/b")):
        assert set(reference_hashes([[Record("c", "wos", cited_works=(work,))]]).of(0)) < hashes_of(
            paper(doi="10.1/b")
        )


def test_a_real_export_has_the_citations_that_its_dois_show(test_data):
    path = test_data / "more-samples/wos/2024_plaintext.txt.gz"
    texts = gzip.decompress(path.read_bytes()).decode().lower().split("\ner\n")[:-1]
    dois = {
        found[1]: number for number, text in enumerate(texts) if (found := re.search(r"\ndi (\S+)", text))
    }
    expected = {
        (number, dois[doi])
        for number, text in enumerate(texts)
        for doi in re.findall(r"10\.\d+/[^\s,\]]+", text.partition("\ncr ")[2].partition("\nnr ")[0])
        if dois.get(doi, number) != number
    }
    rows = citations([[record] for record in read_paths([path])])
    found = set(zip(rows.papers().tolist(), rows.values.tolist(), strict=True))
    assert len(expected) == 221
    assert found >= expected
    assert len(found - expected) == 5  # by author, year, volume and page
