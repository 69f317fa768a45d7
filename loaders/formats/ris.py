"""RIS, as reference managers and databases write it.

rispy is not used: it drops a cut last record unsaid, and joins two papers' authors where "ER" is missing.
"""

import re
from collections.abc import Iterator

from loaders.addresses import parse_addresses
from loaders.files.documents import Document, check_record_size
from loaders.files.text import plain, split_list, without_emails
from loaders.formats.byline_index import BylineIndex
from loaders.formats.bylines import byline
from loaders.formats.fields import (
    catalogue_ids,
    date_in,
    first_page,
    identified,
    is_in_press,
    person_name,
    place_addresses,
    publication_year,
    split_keywords,
    surname_first,
)
from loaders.formats.funding import listed_funding
from loaders.formats.kinds import CUT_SHORT, Outcomes, TextFormat, convert_each
from loaders.formats.tagged import Tagged
from loaders.formats.written_references import add_references, scopus_references
from loaders.identifiers import clean_doi, clean_orcid
from loaders.records import Mention, Record, Rejection
from loaders.work_types import WHOLE_VOLUMES, work_type

_START = re.compile(r"^TY {1,2}- ", re.MULTILINE)
# A word processor turns the hyphen into a dash, and a web page the spaces into no-break ones.
_TAG = re.compile(r"([A-Z][A-Z0-9]|DOI|URL)[ \xa0]{1,2}[-–—](?:[ \xa0]|$)(.*)")
_ONE_ITEM_A_LINE = ("KW", "AD", "AU")
_NUMBERED_ADDRESSES = re.compile(r"; Affiliations?: +(1 ?:.*?)(?:; (?:Source|Issue) Info:|$)")
_SHORTEST_REFERENCE = 40


def _records(document: Document) -> Iterator[tuple[str, Tagged] | Rejection]:
    pairs: list[tuple[str, str]] = []
    place, tag, size = "", "", 0
    for number, line in enumerate(document.split("\n"), 1):
        check_record_size(size := size + len(line) + 1 if pairs else 0)
        tagged = _TAG.match(line.lstrip("\ufeff"))
        if not tagged:
            if pairs and line.strip():
                # A wrapped line, but for the tags under which EndNote lists several items.
                pairs.append((tag, line if tag in _ONE_ITEM_A_LINE else f"{pairs.pop()[1][:99_999]} {line}"))
            continue
        tag = tagged[1]
        if pairs and tag == "ER":
            yield place, Tagged(pairs, document.report)
        elif pairs and tag == "TY":
            yield Rejection(place, 'The record lacks its "ER  -" line. Add it.')
        if tag in ("TY", "ER"):
            pairs = []
        if tag not in ("ER", "EF"):
            place = place if pairs else f"{document.name}, line {number}"
            pairs.append((tag, tagged[2]))
    if pairs:
        yield Rejection(place, CUT_SHORT)


def ris_record(fields: Tagged, source: str = "ris") -> Record:
    first = fields.first
    when = first("PY", "Y1", "DA")
    year = publication_year(when)
    kind, listed = work_type(";".join(fields.all("TY", "M3"))), _authors(fields)
    if not listed and kind in WHOLE_VOLUMES and (editors := fields.all("ED", "A3")):
        kind, listed = "edited-book", [Mention(person_name(name)) for name in editors]
    authors, cut = byline(listed)
    for author in authors:
        author.name = surname_first(author.name)
    links = fields.all("UR", "URL", "L3")
    known_ids = catalogue_ids(" ".join(fields.all("AN") + links))
    doi_link = next((link for link in links if "doi.org/" in link or link.startswith("10.")), "")
    record = Record(
        id="",
        source=source,
        year=year,
        date=date_in(first("DA", "Y1", "PY"), year),
        title=first("TI", "T1", "CT", "BT"),
        doi=clean_doi(first("DO", "DI", "DOI")) or clean_doi(doi_link),
        venue=first("T2", "JF", "JO", "JA", "J2", "BT"),
        volume=first("VL"),
        page=first_page(first("SP", "C7")),
        source_ids=known_ids,
        authors=authors,
        byline_cut=cut,
        keywords=_keywords(plain(";".join(fields.all("KW")))),
        abstract=first("AB", "N2"),
        type=kind,
        accepted=first("TY") == "INPR" or is_in_press(when, first("M3")),
        funding=listed_funding(";".join(fields.all("FU"))),
    )
    from_wos = any(each.startswith("WOS:") for each in known_ids)
    if from_wos:
        record.organisations = tuple(map(plain, fields.all("C3")))
    _add_numbered_addresses(record, fields)
    place_addresses(record, parse_addresses(_untied_addresses(record, fields), institution_first=from_wos))
    return identified(add_references(record, _references(fields)))


def _keywords(text: str) -> tuple[str, ...]:
    """Some publishers put their whole list under one tag. One comma may be a heading's: "Ulcer, Gastric"."""
    return split_keywords(text) if text.count(",") > 1 else split_list(text)


def _authors(fields: Tagged) -> list[Mention]:
    """OpenAlex writes each author's addresses under C1, straight after the name."""
    name_tag = "AU" if fields.all("AU") else "A1"
    fields.all(name_tag)
    authors: list[Mention] = []
    follows_name = False
    for tag, value in fields.pairs:
        if tag == name_tag:
            authors.append(Mention(person_name(value.strip(" ,"))))
        elif tag == "C1" and follows_name and fields.all("C1"):
            _give(authors[-1], value)
        follows_name = tag == name_tag or (follows_name and tag == "C1")
    return authors


def _give(author: Mention, address: str) -> None:
    author.affiliations = tuple(dict.fromkeys(author.affiliations + parse_addresses([address])))


def _untied_addresses(record: Record, fields: Tagged) -> list[str]:
    """Ovid begins a line with the author whom it concerns: an address in M2, an e-mail in AD, an ORCID in AI."""
    index = BylineIndex(record.authors)

    def author_named(name: str) -> Mention | None:
        found = index.find(name.strip(" ,")) if name.count(",") == 1 and len(name.split()) < 7 else None
        return record.authors[found[0]] if found and found[1] > 1 else None

    for line in fields.all("AI"):
        if author := author_named(line.partition(";")[0]):
            author.orcid = clean_orcid(line)
    for line in fields.peek("M2"):
        name, _, address = line.partition(":")
        if (author := author_named(name)) and fields.all("M2"):
            _give(author, address)
    untied = []
    for line in fields.all("AD"):
        name, _, address = without_emails(line).partition(":")
        author = author_named(name) if ":" in line or "@" in line else None
        if not author:
            untied.append(line)
        elif not author.affiliations:
            _give(author, address)
    return untied


def _add_numbered_addresses(record: Record, fields: Tagged) -> None:
    """EBSCO's note has "Roe, Ann 1,2 Li, Bo 2; Affiliation: 1: Univ Norte 2: Univ Sul"."""
    note = " ".join(fields.peek("N1"))
    if (found := _NUMBERED_ADDRESSES.search(note)) and fields.all("N1"):
        parts = re.split(r"(?:^| )(\d+) ?: ", found[1])
        addresses = dict(zip(parts[1::2], parts[2::2], strict=True))
        for author in record.authors:
            numbers = re.search(rf"{re.escape(author.name)} (\d+(?:,\d+)*)", note[: found.start()])
            for number in numbers[1].split(",") if numbers else ():
                _give(author, addresses.get(number, ""))


def _references(fields: Tagged) -> Iterator[str]:
    """Scopus lists them in a note, and Ovid under M1, which elsewhere holds a number."""
    for note in fields.peek("N1"):
        if note.startswith("References: ") and fields.all("N1"):
            yield from scopus_references(note.removeprefix("References: "))
    if any(len(text) > _SHORTEST_REFERENCE for text in fields.peek("M1")):
        yield from fields.all("M1")


def _read(document: Document) -> Outcomes:
    return convert_each(_records(document), ris_record)


FORMAT = TextFormat("RIS", _START.search, _read)
