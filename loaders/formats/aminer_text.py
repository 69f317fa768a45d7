"""AMiner's citation network in its text releases: a block of "#" lines for each paper."""

import re
from collections import defaultdict
from collections.abc import Iterator

from loaders.addresses import parse_addresses
from loaders.errors import InputError
from loaders.files.documents import Document, check_record_size
from loaders.files.text import plain
from loaders.formats.bylines import byline
from loaders.formats.fields import person_name, publication_year
from loaders.formats.kinds import Outcomes, TextFormat, convert_each
from loaders.records import Mention, Record

_START = re.compile(r"^#\*.*\n#(?:@|t|year)", re.MULTILINE)
_TAG = re.compile(r"#(index|year|conf|citation|arnetid|[*@tco%!])(.*)")
_SUFFIX = re.compile(r", ?(?=(?:Jr|Sr|II|III)\b)")

Fields = defaultdict[str, list[str]]


def _blocks(document: Document) -> Iterator[tuple[str, Fields]]:
    """A block ends where a title or an index comes for the second time."""
    fields: Fields = defaultdict(list)
    place, size = "", 0
    for number, line in enumerate(document.split("\n"), 1):
        tagged = _TAG.match(line)
        if tagged and tagged[1] in ("*", "index") and tagged[1] in fields:
            yield place, fields
            fields = defaultdict(list)
        if tagged:
            check_record_size(size := size + len(line) + 1 if fields else 0)
            place = place if fields else f"{document.name}, line {number}"
            fields[tagged[1]].append(tagged[2].strip())
    if fields:
        yield place, fields


def _record(fields: Fields) -> Record:
    def first(*tags: str) -> str:
        return next((value for tag in tags for value in fields[tag]), "")

    if not first("index"):
        raise InputError('The record has no "#index", so the file may be cut short. Download it again.')
    names = _SUFFIX.sub(" ", first("@"))
    listed = [
        Mention(person_name(name)) for name in names.split(";" if ";" in names else ",") if name.strip()
    ]
    addresses = first("o").split(";")
    for author, address in zip(listed, addresses, strict=True) if len(addresses) == len(listed) else ():
        author.affiliations = parse_addresses([address.strip("- ")])
    authors, cut = byline(listed)
    return Record(
        id=f"aminer:{first('index')}",
        source="aminer",
        year=publication_year(first("t", "year")),
        title=plain(first("*")),
        venue=plain(first("c", "conf")),
        authors=authors,
        byline_cut=cut,
        references=tuple(f"aminer:{each}" for each in fields["%"] if each),
        abstract=plain(first("!")),
    )


def _read(document: Document) -> Outcomes:
    return convert_each(_blocks(document), _record)


FORMAT = TextFormat("AMiner text", _START.search, _read)
