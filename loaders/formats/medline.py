"""PubMed's MEDLINE text (.nbib). An address or id belongs to the author whose name came last."""

import re
from collections.abc import Iterator
from functools import partial

from loaders.addresses import parse_addresses
from loaders.countries import country_named
from loaders.errors import InputError
from loaders.files.documents import Document
from loaders.files.text import one_line
from loaders.formats.bylines import byline
from loaders.formats.fields import date_in, first_page, person_name, publication_year, surname_first
from loaders.formats.funding import funding
from loaders.formats.kinds import CUT_SHORT, Outcomes, TextFormat, convert_each
from loaders.formats.tagged import Tagged
from loaders.identifiers import clean_doi, clean_orcid
from loaders.records import Mention, Record, Rejection
from loaders.report import FileReport
from loaders.work_types import work_type

_START = re.compile(r"^PMID- *\d", re.MULTILINE)
_TAG = re.compile(r"\n(?=.{4}[-–—])([A-Z]{2,4})[ \xa0]*[-–—]")


def _records(document: Document) -> Iterator[tuple[str, str] | Rejection]:
    pieces = document.split("\nPMID-")
    text = next(pieces).lstrip()
    text = text.removeprefix("PMID-") if text.startswith("PMID-") else next(pieces, "")
    number, closed_by_source = 1, False
    for following in pieces:
        yield f"{document.name}, record {number}", text
        text, number, closed_by_source = following, number + 1, "\nSO  -" in text
    place = f"{document.name}, record {number}"
    # The format has no end mark, but an article's last field is SO.
    whole = "\nSO  -" in text or "\nBTI -" in text or (text.endswith("\n") and not closed_by_source)
    yield (place, text) if whole else Rejection(place, CUT_SHORT)


def _record(report: FileReport, text: str) -> Record:
    pubmed_id, *parts = _TAG.split(text)
    if not pubmed_id.strip().isdecimal():
        raise InputError("The PMID is not a number. Export the record again from PubMed.")
    fields = Tagged(list(zip(parts[::2], map(one_line, parts[1::2]), strict=True)), report)
    first = fields.first
    year = publication_year(first("DP"))
    authors, cut = byline(_authors(fields.pairs), split=False)
    headings = [heading.partition("/")[0] for heading in fields.all("MH")]
    return Record(
        id=f"PMID:{pubmed_id.strip()}",
        source="pubmed",
        year=year,
        date=date_in(first("DP")[:11], year),
        title=first("TI", "BTI"),
        doi=clean_doi(next((each for each in fields.all("LID", "AID") if each.endswith("[doi]")), "")),
        venue=first("JT", "TA", "BTI"),
        volume=first("VI"),
        page=first_page(first("PG")),
        authors=authors,
        byline_cut=cut or bool(fields.all("CN")),
        keywords=tuple(dict.fromkeys(keyword.lstrip("*") for keyword in headings + fields.all("OT"))),
        abstract=first("AB"),
        type=work_type(";".join(fields.all("PT"))),
        accepted=first("PST") == "aheadofprint",
        funding=funding(map(_grant, fields.all("GR"))),
    )


def _grant(text: str) -> tuple[str, str]:
    """From "R01 CA1/CA/NCI NIH HHS/United States". The number may hold slashes, and any part may be absent."""
    parts = text.split("/")
    if len(parts) == 1:
        return text, ""
    funder = parts.pop(-2 if country_named(parts[-1]) or parts[-1] in ("", "International") else -1)
    numbers = parts[:-1] if text.endswith(f"{funder}/{parts[-1]}") else parts
    has_acronym = numbers and numbers[-1].rstrip("_").isalpha()
    return funder, "/".join(numbers[:-1] if has_acronym else numbers)


def _authors(tagged: list[tuple[str, str]]) -> list[Mention]:
    authors: list[Mention] = []
    current, previous_tag = None, ""
    for tag, value in tagged:
        if tag == "FAU" or (tag == "AU" and previous_tag != "FAU"):
            current = Mention(person_name(value) if tag == "FAU" else surname_first(value))
            authors.append(current)
        elif current and tag == "AUID" and value.startswith("ORCID"):
            current.orcid = clean_orcid(value)
        elif current and tag == "AD":
            current.affiliations = tuple(
                dict.fromkeys(current.affiliations + parse_addresses(value.split("; ")))
            )
        elif tag not in ("AU", "AUID"):
            current = None
        previous_tag = tag
    return authors


def _read(document: Document) -> Outcomes:
    document.report.reads(("FAU", "AU", "AUID", "AD"))
    return convert_each(_records(document), partial(_record, document.report))


FORMAT = TextFormat("PubMed MEDLINE", _START.search, _read)
