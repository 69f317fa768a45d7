"""Web of Science BibTeX. Its layout is fixed and its braces do not always balance, so it is read by lines."""

import re
from functools import partial

from loaders.errors import InputError
from loaders.files.documents import Document
from loaders.files.text import one_line
from loaders.formats.kinds import CUT_SHORT, Outcomes, TextFormat, convert_each, numbered
from loaders.formats.wos_record import wos_record
from loaders.records import Record
from loaders.report import FileReport

_START = re.compile(r"\A\s*@\w+\{ (?:WOS|ISI):\w+, *\n\w[\w-]* = \{")
_FIELD = re.compile(r"\n([A-Z][\w-]*+) ++= \{")
_KEY = re.compile(r"\w+\{ ?(\w+:\w+),")
_REPRINT = re.compile(r"\((?:Corresponding|Reprint) Author\)", re.IGNORECASE)
_ID_AT_LINE_END = re.compile(r"(/[\w-]*\w) *\n")
_TAGS = {
    "Author": "AF",
    "Title": "TI",
    "Booktitle": "SO",
    "Journal": "SO",
    "Year": "PY",
    "Month": "PD",
    "EarlyAccessDate": "EA",
    "Volume": "VL",
    "Pages": "BP",
    "Article-Number": "AR",
    "DOI": "DI",
    "Keywords": "DE",
    "Keywords-Plus": "ID",
    "Affiliation": "C1",
    "ResearcherID-Numbers": "RI",
    "ORCID-Numbers": "OI",
    "Cited-References": "CR",
    "Book-Group-Author": "GP",
    "Abstract": "AB",
    "Type": "DT",
    "Funding-Acknowledgement": "FU",
    "Affiliations": "C3",
    "DA": "DA",
    "Unique-ID": "UT",
}


def _record(report: FileReport, entry: str) -> Record:
    body, end, _ = entry.rpartition("\n}")
    if not end:
        raise InputError(CUT_SHORT)
    parts = _FIELD.split(body)
    values = dict(zip(parts[1::2], parts[2::2], strict=True))
    report.fields.update(values)
    fields = {tag: _unescaped(values[name]) for name, tag in _TAGS.items() if name in values}
    if key := _KEY.match(entry):
        fields.setdefault("UT", key[1])
    names = one_line(fields.get("AF", "")).split(" and ")
    fields["AF"] = "\n".join(names)
    fields["BP"] = fields.get("BP", "").partition("-")[0].rstrip("+")
    for tag in ("OI", "RI"):
        fields[tag] = _ID_AT_LINE_END.sub(r"\1; ", fields.get(tag, ""))
    lines = [line.strip() for line in fields.get("C1", "").split("\n")]
    fields["RP"] = "; ".join(line for line in lines if _REPRINT.search(line))
    known = set(names)
    fields["C1"] = "\n".join(_bracketed(line, known) for line in lines if not _REPRINT.search(line))
    return wos_record(fields)


def _unescaped(value: str) -> str:
    value = value.rstrip().removesuffix(",")
    return value.replace("{", "").replace("}", "").replace("\\", "").replace("``", '"').replace("''", '"')


def _bracketed(line: str, names: set[str]) -> str:
    """ "Roe, Ann; Poe, Al, Univ X, Rome" in the usual form, "[Roe, Ann; Poe, Al] Univ X, Rome"."""
    listed, _, last = line.rpartition("; ")
    parts = last.split(", ")
    length = next((count for count in (3, 2, 1) if ", ".join(parts[:count]) in names), 2 if listed else 0)
    if not length:
        return line
    return f"[{listed}; {', '.join(parts[:length])}] {', '.join(parts[length:])}"


def _read(document: Document) -> Outcomes:
    entries = (entry.lstrip("@ \n") for entry in document.split("\n@"))
    document.report.reads(_TAGS)
    return convert_each(numbered(document, filter(None, entries)), partial(_record, document.report))


FORMAT = TextFormat("Web of Science BibTeX", _START.match, _read)
