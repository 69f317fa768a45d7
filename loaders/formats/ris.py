"""RIS, as reference managers and databases write it."""

import re
from collections import defaultdict
from collections.abc import Iterator

from loaders.addresses import parse_addresses
from loaders.files.documents import Document, check_record_size
from loaders.files.text import plain, split_list
from loaders.formats.fields import (
    byline,
    catalogue_ids,
    date_in,
    first_page,
    identified,
    place_addresses,
    surname_first,
    year_in,
)
from loaders.formats.kinds import CUT_SHORT, Outcomes, TextFormat, convert_each
from loaders.identifiers import clean_doi
from loaders.records import Mention, Record, Rejection

_START = re.compile(r"^TY {1,2}- ", re.MULTILINE)
# A word processor turns the hyphen into a dash, and a web page the spaces into no-break ones.
_TAG = re.compile(r"([A-Z][A-Z0-9])[ \xa0]{1,2}[-–—](?:[ \xa0]|$)(.*)")
_ONE_ITEM_A_LINE = ("KW", "AD", "AU")

Fields = defaultdict[str, list[str]]


def _records(document: Document) -> Iterator[tuple[str, Fields] | Rejection]:
    fields: Fields = defaultdict(list)
    place, tag, size = "", "", 0
    for number, line in enumerate(document.split("\n"), 1):
        check_record_size(size := size + len(line) + 1 if fields else 0)
        tagged = _TAG.match(line.lstrip("\ufeff"))
        if not tagged:
            if fields and line.strip():
                # A wrapped line, but for the tags under which EndNote lists several items.
                fields[tag].append(line if tag in _ONE_ITEM_A_LINE else f"{fields[tag].pop()[:9999]} {line}")
            continue
        tag = tagged[1]
        if fields and tag in ("TY", "ER"):
            yield (
                (place, fields)
                if tag == "ER"
                else Rejection(place, 'The record lacks its "ER  -" line. Add it.')
            )
            fields = defaultdict(list)
        if tag not in ("ER", "EF"):
            place = place if fields else f"{document.name}, line {number}"
            fields[tag].append(tagged[2])
    if fields:
        yield Rejection(place, CUT_SHORT)


def _record(fields: Fields) -> Record:
    def first(*tags: str) -> str:
        return next((text for tag in tags for value in fields[tag] if (text := plain(value))), "")

    year = year_in(first("PY", "Y1", "DA"))
    authors, cut = byline(Mention(surname_first(name.strip(" ,"))) for name in fields["AU"] or fields["A1"])
    known_ids = catalogue_ids(" ".join(fields["AN"] + fields["UR"]))
    record = Record(
        id="",
        source="ris",
        year=year,
        date=date_in(first("DA", "Y1", "PY"), year),
        title=first("TI", "T1", "CT", "BT"),
        doi=clean_doi(first("DO", "DI") or next((url for url in fields["UR"] if "doi.org/" in url), "")),
        venue=first("T2", "JF", "JO", "JA", "J2", "BT"),
        volume=first("VL"),
        page=first_page(first("SP", "C7")),
        source_ids=known_ids,
        authors=authors,
        byline_cut=cut,
        keywords=split_list(plain(";".join(fields["KW"]))),
    )
    from_wos = any(each.startswith("WOS:") for each in known_ids)
    return identified(place_addresses(record, parse_addresses(fields["AD"], institution_first=from_wos)))


def _read(document: Document) -> Outcomes:
    return convert_each(_records(document), _record)


FORMAT = TextFormat("RIS", _START.search, _read)
