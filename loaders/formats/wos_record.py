"""A Web of Science record from its tagged fields, whichever of the exports they came in.

Lists of authors, addresses and references have one item a line; other fields may wrap anywhere.
"""

import re
from collections.abc import Iterator, Mapping

from loaders.addresses import parse_address
from loaders.files.text import one_line, plain, split_list, unescape, without_emails
from loaders.formats.byline_index import EXACT, BylineIndex
from loaders.formats.fields import date_in, identified, place_addresses, publication_year, year_in
from loaders.formats.funding import listed_funding, unglued
from loaders.identifiers import SURNAME_LETTERS, clean_doi, clean_orcid, surname_stem
from loaders.identity.labels import hyphenated
from loaders.records import Affiliation, Mention, Record
from loaders.work_types import work_type

USED_TAGS = (
    *("PT", "UT", "PM", "DI", "PY", "PD", "EA", "EY", "TI", "SO", "VL", "BP", "AR", "DT", "AB", "FU", "DA"),
    *("AU", "AF", "CA", "GP", "OI", "RI", "C1", "C3", "RP", "DE", "ID", "CR"),
)

# "Ahuja G, 2000, ADMIN SCI QUART, V45, P425, DOI 10.2307/2667105", in lower case. A corpus has
# millions of these, so one pass of one pattern does the work of `citation_key` and `clean_doi`.
# Lines are given a closing comma first, because "up to a comma" is the fastest scan there is.
_REFERENCE = re.compile(
    rf"""\n[ ]*+ (?: ([a-z]{{{SURNAME_LETTERS}}}) [^,]*+ | ([^,]*+) ) ,[ ]  # the stem, or the whole name
    (?: [^,\d]{{1,40}}+ ,[ ] (?=\d{{4}},) )?+                                  # initials after a comma
    (?: (\d{{4}}) ,[ ] )?+
    [^,]*+ (?: ,[ ] (?!v\d|doi[ ]) [^,]*+ )*+ (?=,[ ])                      # the journal or book
    (?: ,[ ]v0*(\d\w*+) [^,]*+ (?: ,[ ]p0*(\w++) [^,]*+ )?+ )?+
    (?: (?: ,[ ] (?!doi[ ]) [^,]*+ )*+ ,[ ]doi[ ] (?:doi[ ]|\[|https?://[a-z.]*+/)*+ (10\.\d++/\S*[^\s.,;\]]) )?""",
    re.ASCII | re.VERBOSE,
)
_YEARS_OF_GLUED_FUNDERS = ("2019", "2020", "2021")  # of the export
_REPRINT_AUTHOR = re.compile(r" \((?:corresponding|reprint) author\)[,，]? ?", re.IGNORECASE)


def wos_record(fields: Mapping[str, str]) -> Record:
    get = fields.get
    year = publication_year(get("PY"))
    date = date_in(get("PD", ""), year)
    if year is None:
        year = publication_year(get("EY")) or year_in(get("EA", ""))
        date = date_in(get("EA", ""), year)
    accession = get("UT", "").strip()
    pubmed_id = get("PM", "").strip()
    record = Record(
        id=_record_id(accession) if accession else "",
        source="wos",
        year=year,
        date=date,
        title=plain(get("TI", "")),
        doi=clean_doi(get("DI", "")),
        venue=plain(get("SO", "")),
        volume=get("VL", "").strip(),
        page=(get("BP") or get("AR", "")).strip(),
        source_ids=(f"PMID:{pubmed_id}",) if pubmed_id else (),
        authors=_authors(get("AF", ""), get("AU", "")),
        byline_cut=bool(get("CA") or get("GP")),
        keywords=split_list(unescape(f"{get('DE', '')};{get('ID', '')}")),
        cited_works=cited_works(get("CR", "")),
        abstract=plain(get("AB", "")),
        type=work_type(get("DT", "")),
        funding=listed_funding(get("FU", "")),
        organisations=tuple(filter(None, map(str.strip, plain(get("C3", "")).split(";")))),
    )
    if record.funding and get("DA", "").strip()[:4] in _YEARS_OF_GLUED_FUNDERS:
        record.funding = unglued(record.funding)
    index = BylineIndex(record.authors)
    for position, ids in _claims(get("OI", ""), index):
        author = record.authors[position]
        author.orcid, *others = sorted(set(filter(None, map(clean_orcid, ids)))) or [""]
        author.source_ids = tuple(f"orcid:{hyphenated(each)}" for each in others)
    for position, ids in _claims(get("RI", ""), index):
        record.authors[position].source_ids += tuple(sorted({f"rid:{each}" for each in ids}))
    _add_addresses(record, index, get("C1", ""), get("RP", ""))
    return identified(record)


def cited_works(references: str) -> tuple[tuple[str, str], ...]:
    """The (citation key, DOI) of each reference that has either."""
    lines = f"\n{references}\n".lower().replace("\n", ",\n")
    return tuple(
        [
            (f"{stem or surname_stem(name.upper())} {year} {volume} {page}" if page and year else "", doi)
            for stem, name, year, volume, page, doi in _REFERENCE.findall(lines)
            if doi or (page and year)
        ]
    )


def _record_id(accession: str) -> str:
    collection, _, number = accession.rpartition(":")
    collection = collection.upper()
    if collection == "MEDLINE":
        return f"PMID:{number}"
    return f"WOS:{number}" if collection in ("", "WOS", "ISI") else f"WOS:{collection}:{number}"


def _items(text: str) -> list[str]:
    return [item for line in text.split("\n") if (item := line.strip())]


def _authors(full_names: str, short_names: str) -> tuple[Mention, ...]:
    full, short = _items(without_emails(full_names)), _items(without_emails(short_names))
    if len(full) != len(short):
        return tuple(map(Mention, full if len(full) > len(short) else short))
    return tuple(
        [
            Mention(name) if name == alias else Mention(name, aliases=(alias,))
            for name, alias in zip(full, short, strict=True)
        ]
    )


def _claims(text: str, index: BylineIndex) -> Iterator[tuple[int, list[str]]]:
    """From "Name/id; Name/id": each byline position, with the ids whose names fit it best."""
    best: dict[int, tuple[int, list[str]]] = {}
    for claim in one_line(text).split(";") if text else ():
        name, _, identifier = claim.rpartition("/")
        if (identifier := identifier.replace(" ", "")) and (found := index.find(name.strip())):
            # The same surname and first given name is as good as the very spelling.
            position, fit = found[0], min(found[1], EXACT - 1)
            if position not in best or fit > best[position][0]:
                best[position] = fit, [identifier]
            elif fit == best[position][0]:
                best[position][1].append(identifier)
    return ((position, ids) for position, (_, ids) in best.items())


def _add_addresses(record: Record, index: BylineIndex, addresses: str, reprint: str) -> None:
    untied: dict[Affiliation, None] = {}
    for line in _items(addresses):
        names, _, address = line[1:].partition("]") if line[0] == "[" else ("", "", line)
        affiliation = parse_address(address.strip(), True)
        if affiliation and not _tie(record, index, names, affiliation):
            untied[affiliation] = None
    # Before 1998 the first author's address is in the reprint field alone, so it counts as another.
    if reprint and (untied or not all(author.affiliations for author in record.authors)):
        for names, affiliation in _reprint_addresses(reprint):
            if len(untied) == 1 and affiliation in untied:
                continue
            if not _tie(record, index, names, affiliation, only_if_unplaced=True) and not addresses:
                untied[affiliation] = None
    if untied:
        place_addresses(record, tuple(untied))


def _reprint_addresses(reprint: str) -> Iterator[tuple[str, Affiliation]]:
    for entry in one_line(reprint).split(".; "):
        *names, address = _REPRINT_AUTHOR.split(entry, maxsplit=1)
        if affiliation := parse_address(address, True):
            yield "".join(names), affiliation


def _tie(
    record: Record, index: BylineIndex, names: str, affiliation: Affiliation, only_if_unplaced: bool = False
) -> bool:
    """Give the address to the authors in `names`. False if none of them was found."""
    tied = False
    for name in names.split(";") if names else ():
        if found := index.find(name.strip()):
            author, tied = record.authors[found[0]], True
            if affiliation not in author.affiliations and not (only_if_unplaced and author.affiliations):
                author.affiliations += (affiliation,)
    return tied
