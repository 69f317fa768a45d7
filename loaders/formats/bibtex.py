"""BibTeX and BibLaTeX. Keys are not ids: two files may give one key to different papers."""

import re
from collections.abc import Callable, Iterator
from functools import cache, partial

from loaders.addresses import parse_addresses
from loaders.errors import InputError
from loaders.files.documents import Document, check_record_size
from loaders.files.text import one_line, plain
from loaders.formats.fields import (
    byline,
    catalogue_ids,
    date_in,
    first_page,
    identified,
    person_name,
    place_addresses,
    split_keywords,
    year_in,
)
from loaders.formats.kinds import Outcomes, TextFormat, convert_each
from loaders.formats.scopus_references import cited_works
from loaders.identifiers import clean_doi
from loaders.records import Mention, Record

MAX_BRACE_DEPTH = 12

_START = re.compile(r"^[ \t]*@\w+ *[{(]", re.MULTILINE)
_ENTRY = re.compile(r"(?:^[ \t\ufeff]*|(?<=\})[ \t,]*)@(\w+) *[{(]")
_BRACED = r"\{(?:[^{}]++" + r"|\{(?:[^{}]++" * MAX_BRACE_DEPTH + r")*+\}" * (MAX_BRACE_DEPTH + 1)
_PIECE = re.compile(rf'{_BRACED}|"(?:[^"{{}}\\]++|\\.|{_BRACED})*+"|[^\s,#{{}}"()=]++', re.DOTALL)
_GAP = r"(?:[\s,]++|%.*+)*+"
_FIELD = re.compile(
    rf"{_GAP}([^\s=,{{}}][^=,{{}}\n]*+)=\s*((?:{_PIECE.pattern})(?:\s*#\s*(?:{_PIECE.pattern}))*+)"
)
_END = re.compile(rf"{_GAP}[}})]")
_KEY = re.compile(r"[^,=]*+,")
_LONGEST_LATEX = 5000


def _entries(document: Document) -> Iterator[tuple[str, tuple[str, str]]]:
    """Each entry's place, type, and text up to the next entry."""
    place, kind, size = "", "", 0
    body: list[str] = []
    for number, line in enumerate(document.split("\n"), 1):
        before, *starts = _ENTRY.split(line) if "@" in line and not line.startswith("%") else [line]
        body.append(before)
        check_record_size(size := size + len(line) + 1)
        for next_kind, rest in zip(starts[::2], starts[1::2], strict=True):
            if kind:
                yield place, (kind, "\n".join(body))
            place, kind, body, size = f"{document.name}, line {number}", next_kind.lower(), [rest], 0
    if kind:
        yield place, (kind, "\n".join(body))


def _fields(body: str, start: int, macros: dict[str, str]) -> tuple[dict[str, str], bool]:
    """The fields with their macros filled in, and whether the entry closes after them."""
    fields: dict[str, str] = {}
    while field := _FIELD.match(body, start):
        pieces = [
            piece[1:-1] if piece[0] in '{"' else macros.get(piece.lower(), piece)
            for piece in _PIECE.findall(field[2])
        ]
        check_record_size(sum(map(len, pieces)))
        fields.setdefault(field[1].strip().lower(), one_line("".join(pieces)))
        start = field.end()
    return fields, _END.match(body, start) is not None


def _record(macros: dict[str, str], body: str) -> Record:
    key = _KEY.match(body)
    fields, closes = _fields(body, key.end() if key else 0, macros)
    if not closes:
        raise InputError("The entry is cut short, or lacks a comma or a brace. Mend it or export it again.")

    def first(*names: str) -> str:
        return _from_latex(next((fields[name] for name in names if fields.get(name)), ""))

    year = year_in(first("year", "date"))
    month = first("month")
    names = re.sub(r"\bAND\b", "and", fields.get("author", ""))
    authors, cut = byline(map(_mention, _names(names)))
    link = fields.get("url", "")
    record = Record(
        id="",
        source="bibtex",
        year=year,
        date=date_in(first("date") or (f"{year}-{month}" if month.isdecimal() else month), year),
        title=first("title"),
        doi=clean_doi(re.sub(r"[\\{}]", "", fields.get("doi") or (link if "doi.org/" in link else ""))),
        venue=first("journal", "journaltitle", "booktitle"),
        volume=first("volume"),
        page=first_page(first("pages", "art_number", "article-number")),
        source_ids=catalogue_ids(f"{link} {first('unique-id')} PMID:{first('pmid')}"),
        authors=authors,
        byline_cut=cut,
        keywords=split_keywords(
            first("author_keywords"), first("keywords", "keyword"), first("keywords-plus")
        ),
        cited_works=cited_works(fields.get("references", "")),
    )
    return identified(
        place_addresses(record, parse_addresses(first("affiliations", "affiliation").split(";")))
    )


def _names(text: str) -> Iterator[str]:
    """Split at each "and" that is outside braces."""
    held: list[str] = []
    depth = 0
    for part in text.split(" and ") if text else ():
        held.append(part)
        depth += part.count("{") - part.count("}")
        if depth <= 0:
            yield " and ".join(held)
            held = []


def _mention(name: str) -> Mention:
    """Braces round a whole name of several words mark a group, which comes out nameless."""
    if " " in name and re.fullmatch(_BRACED, name):
        return Mention("")
    surname, *others = _from_latex(name).split(",")
    return Mention(person_name(surname, ", ".join(reversed(others))))  # "Roe, Jr., Al" is "Roe, Al, Jr."


def _from_latex(text: str) -> str:
    text = re.sub(r"\\([&%_#])", r"\1", text)
    if "\\" in text and len(text) < _LONGEST_LATEX:
        # To LaTeX a bare "%" starts a comment, but in an export it is a percentage.
        try:
            return plain(_latex_converter()(re.sub(r"([&%#])", r"\\\1", text)))
        except Exception:  # a macro without its arguments fails in many ways
            text = text.replace("\\", "")
    return plain(text.replace("{", "").replace("}", "").replace("~", " "))


@cache
def _latex_converter() -> Callable[[str], str]:
    from pylatexenc.latex2text import LatexNodes2Text

    convert: Callable[[str], str] = LatexNodes2Text().latex_to_text
    return convert


def _read(document: Document) -> Outcomes:
    macros: dict[str, str] = {}

    def works() -> Iterator[tuple[str, str]]:
        for place, (kind, body) in _entries(document):
            if kind == "string":
                macros.update(
                    {name: text[:_LONGEST_LATEX] for name, text in _fields(body, 0, macros)[0].items()}
                )
            elif kind not in ("comment", "preamble"):
                yield place, body

    return convert_each(works(), partial(_record, macros))


FORMAT = TextFormat("BibTeX", _START.search, _read)
