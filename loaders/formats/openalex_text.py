"""OpenAlex's "Text" export. It has Web of Science's tags, but its own names, ids and country codes."""

import re
from collections.abc import Mapping

from loaders.countries import country_code
from loaders.files.documents import Document
from loaders.files.text import plain
from loaders.formats.bylines import byline
from loaders.formats.fields import catalogue_ids, date_in, identified, publication_year
from loaders.formats.funding import listed_funding
from loaders.formats.kinds import Outcomes, TextFormat, convert_each
from loaders.formats.openalex_json import LISTED_AUTHORS, mention
from loaders.formats.wos_text import tagged_records
from loaders.identifiers import clean_doi
from loaders.records import Affiliation, Record
from loaders.work_types import work_type

_USED = ("PT", "AU", "AF", "TI", "SO", "DT", "C1", "RI", "OI", "FU", "PD", "PY", "VL", "BP", "DI", "PM", "AB")
_NAME_AND_ID = re.compile(r"(?:^|, )([^/]*+)/(?:https://openalex\.org/)?(A\d+|[\dX-]{19})")
_ADDRESS = re.compile(r"\[([^\]\n]*+)\] (.+?)(?:, ([A-Z]{2}))?$", re.MULTILINE)


def _record(fields: Mapping[str, str]) -> Record:
    def get(tag: str) -> str:
        """A tag without a value has no space after it, and so is left at the end of the one before."""
        value = re.split(r"\n(?=[A-Z][A-Z0-9]$)", fields.get(tag, ""), flags=re.MULTILINE)[0].strip()
        return "" if value == "None" else value

    names = [name.strip() for name in (get("AF") or get("AU")).splitlines()]
    ids, orcids = (dict(_NAME_AND_ID.findall(get(tag))) for tag in ("RI", "OI"))
    addresses = _ADDRESS.findall(get("C1"))
    listed = []
    for name in names:
        key = name if names.count(name) == 1 else None  # namesakes on one byline cannot be told apart
        author = mention(ids.get(key, ""), name, "", orcids.get(key, ""))
        own = (
            Affiliation(plain(place), country=country_code(code))
            for who, place, code in addresses
            if who == key
        )
        author.affiliations = tuple(dict.fromkeys(own))
        listed.append(author)
    authors, cut = byline(listed)
    year = publication_year(get("PY"))
    return identified(
        Record(
            id="",
            source="openalex-text",
            year=year,
            date=date_in(get("PD"), year),
            title=plain(get("TI")),
            doi=clean_doi(get("DI")),
            venue=plain(get("SO")),
            volume=get("VL"),
            page=get("BP"),
            source_ids=catalogue_ids(f"PMID:{get('PM')}"),
            authors=authors,
            byline_cut=cut or len(names) == LISTED_AUTHORS,
            abstract=plain(get("AB")),
            type=work_type(get("DT")),
            funding=listed_funding(get("FU")),
        )
    )


def _read(document: Document) -> Outcomes:
    document.report.reads(_USED)
    return convert_each(tagged_records(document, needs_end_mark=False), _record)


FORMAT = TextFormat("OpenAlex text", re.compile(r"\s*FN OpenAlex").match, _read)
