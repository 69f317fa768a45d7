"""What each reader must do, whatever its format."""

import csv
import gzip
import random

import msgspec
import pytest

from loaders.files.text import words
from loaders.reading import read_paths
from loaders.records import Curriculum, Record, Rejection
from tests.loaders.formats import exports
from tests.loaders.formats.exports import APS_CITATIONS, DOI, TITLE
from tests.loaders.formats.more_exports import MORE_PAPERS, ORCID_RECORD, ORCID_XML

PAPERS = exports.PAPERS | MORE_PAPERS
OTHERS = {"aps-citations": APS_CITATIONS, "orcid-record": ORCID_RECORD, "orcid-xml": ORCID_XML}
WITHOUT_KEYWORDS = {"aminer-text", "springer", "publish-or-perish", "openalex-text", "dblp", "orcid-works"}
every_format = pytest.mark.parametrize("name", PAPERS)
SPLINTERS = [
    *(bytes([byte]) for byte in b'\x00\xff\xc3\n\t"\\{}[]<>,;@#&-/ 9'),
    b"null",
    b"\\ud800",
    "²٣".encode(),
]


def papers(items):
    return [work for item in items for work in (item.works if isinstance(item, Curriculum) else [item])]


@every_format
def test_reads_the_paper(read, name):
    (paper,) = papers(read(PAPERS[name]))
    assert (paper.title, paper.year) == (TITLE, 2004)
    assert len(paper.authors) == 2
    assert "okafor" in words(paper.authors[0].name)
    assert {"da", "silva"} <= set(words(paper.authors[1].name))
    if name != "aminer-text":
        assert paper.doi == DOI
    if name not in WITHOUT_KEYWORDS:
        assert "marsh" in [keyword.lower() for keyword in paper.keywords]


@every_format
def test_keeps_no_email_address(read, name):
    assert b"example.org" not in msgspec.json.encode(read(PAPERS[name]))


@every_format
def test_encoding_line_ends_and_compression_change_nothing(read, name):
    text = PAPERS[name]
    expected = read(text)
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        assert read(text.encode(encoding)) == expected, encoding
    assert read(b"\xfe\xff" + text.encode("utf-16-be")) == expected
    assert read(text.replace("\n", "\r\n")) == expected
    assert read(text.replace("\n", "\r")) == expected
    assert read(f"\n\n{text}\n\n") == expected
    assert read(gzip.compress(text.encode())) == expected


@pytest.mark.parametrize("name", sorted(PAPERS.keys() - {"aminer-text", "table", "endnote-tagged", "scival"}))
def test_a_file_cut_short_says_so(read, name):
    text = PAPERS[name]
    for share in (0.6, 0.75, 0.9):
        cut = text[: int(len(text) * share)].rstrip("\n")
        assert any(isinstance(item, Rejection) for item in read(cut)), share


@pytest.mark.parametrize("text", (PAPERS | OTHERS).values(), ids=list(PAPERS | OTHERS))
def test_a_mutated_file_gives_records_or_a_clear_refusal(read, text):
    rng = random.Random(text)
    for _ in range(100):
        data = bytearray(text.encode())
        for _ in range(rng.randint(1, 4)):
            start, other = rng.randrange(len(data)), rng.randrange(len(data))
            replacement = rng.choice([b"", rng.choice(SPLINTERS), data[other : other + 30]])
            data[start : start + rng.choice([0, 1, 5, 40])] = replacement
            data += b" "
        for item in read(bytes(data)):
            if isinstance(item, Rejection):
                assert "export.dat" in item.where
                assert item.reason.endswith(".")
            else:
                assert msgspec.msgpack.decode(msgspec.msgpack.encode(item), type=Record | Curriculum) == item


@pytest.mark.parametrize("year", ["1066", "2102"])
@every_format
def test_an_impossible_year_is_rejected_alike(read, name, year):
    outcomes = read(PAPERS[name].replace("2004", year).replace("2005", year))
    (rejection,) = (item for item in outcomes if isinstance(item, Rejection))
    assert "is not a possible year" in rejection.reason
    assert papers(outcomes) == [rejection]


def test_every_real_sample_has_its_known_count(test_data):
    with (test_data / "samples/SOURCES.tsv").open(encoding="utf-8") as listing:
        expected = {row["file"]: int(row["records"]) for row in csv.DictReader(listing, delimiter="\t")}
    found = {name: papers(read_paths([test_data / "samples" / name])) for name in expected}
    assert [item for items in found.values() for item in items if isinstance(item, Rejection)] == []
    assert {name: len(items) for name, items in found.items()} == expected
    # Author entries counted in the files themselves.
    assert sum(len(work.authors) for name in found if "lattes" in name for work in found[name]) == 3785
    assert found["wos/wosfile_plaintext.txt"] == found["wos/wosfile_tab_utf16.txt"]
