"""Which loaded paper a written reference names."""

import gzip
import re
from collections import defaultdict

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


TEXT = {"id": "UT", "author": "AU", "year": "PY", "volume": "VL", "page": "BP", "doi": "DI", "cited": "CR"}
BIBTEX = {
    "id": "Unique-ID",
    "author": "Author",
    "year": "Year",
    "volume": "Volume",
    "page": "Pages",
    "doi": "DOI",
}
BIBTEX["cited"] = "Cited-References"


def raw_papers(path):
    """The fields of a Web of Science export, read without the product's code."""
    text = gzip.decompress(path.read_bytes()).decode("utf-8-sig").replace("\r", "")
    is_bibtex = ".bib" in path.name
    for entry in re.sub(r"[{}\\]", "", text).split("\n@") if is_bibtex else text.split("\nER\n"):
        tags = dict(re.findall(r"^([\w-]+) (?: *= )?(.*(?:\n   .*)*)", entry, re.MULTILINE))
        found = {
            name: tags.get(tag, "").rstrip(",").lower()
            for name, tag in (BIBTEX if is_bibtex else TEXT).items()
        }
        if found["id"]:
            yield found | {"id": "WOS:" + found["id"][4:].upper()}


def plainly_counted(raw):
    """A reference names a paper by any of its DOIs, or else by whole surname, year, volume and page."""
    by_doi = {each["doi"]: each["id"] for each in raw}
    by_place = {(each["year"], each["volume"], each["page"].partition("-")[0]): each for each in raw}
    for each in raw:
        for line in each["cited"].splitlines():
            dois = [doi.rstrip(",].") for doi in re.findall(r"10\.\d+/\S+", line)]
            target = next(filter(None, map(by_doi.get, dois)), None)
            if not target and (place := re.search(r", (\d{4}), .*, v(\w+), p(\w+)", line)):
                other = by_place.get(place.groups())
                target = other and line.strip().startswith(other["author"].partition(",")[0]) and other["id"]
            if target and target != each["id"]:
                yield each["id"], target


@pytest.mark.parametrize("name", ["corpora/wos-archaeology", "corpora/wos-veterinary", "more-samples/wos"])
def test_real_citations_agree_with_a_plain_count(test_data, name):
    paths = [path for path in sorted((test_data / name).rglob("*.gz")) if ".xls" not in path.name]
    expected = set(plainly_counted([each for path in paths for each in raw_papers(path)]))
    versions = defaultdict(list)
    for record in read_paths(paths):
        versions[record.id].append(record)
    ids, rows = list(versions), citations(list(versions.values()))
    found = {(ids[citing], ids[target]) for citing, target in zip(rows.papers(), rows.values, strict=True)}
    print(
        name,
        "counted",
        len(expected),
        "of which found",
        len(found & expected),
        "further",
        len(found - expected),
    )
    assert len(found & expected) >= 0.99 * len(expected) > 0
