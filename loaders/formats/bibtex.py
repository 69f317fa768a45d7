"""BibTeX and BibLaTeX. Keys are not ids: two files may give one key to different papers."""

import logging
import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

from loaders.addresses import parse_addresses
from loaders.errors import InputError
from loaders.files.documents import Document, check_record_size
from loaders.files.text import one_line, plain, words
from loaders.formats.bylines import byline, could_be_two_names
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
)
from loaders.formats.funding import listed_funding
from loaders.formats.kinds import Outcomes, TextFormat, convert_each
from loaders.formats.tagged import Tagged
from loaders.formats.written_references import add_references, scopus_references
from loaders.identifiers import clean_doi
from loaders.records import Mention, Record
from loaders.report import FileReport
from loaders.work_types import work_type

MAX_BRACE_DEPTH = 12

_START = re.compile(r"^[ \t]*@\w+ *[{(]", re.MULTILINE)
_BRACED = r"\{(?:[^{}]++" + r"|\{(?:[^{}]++" * MAX_BRACE_DEPTH + r")*+\}" * (MAX_BRACE_DEPTH + 1)
_PIECE = re.compile(rf'{_BRACED}|"(?:[^"{{}}\\]++|\\.|{_BRACED})*+"|[^\s,#{{}}"()=]++', re.DOTALL)
_VALUE = re.compile(rf"\s*(?:(?:{_PIECE.pattern})(?:\s*#\s*(?:{_PIECE.pattern}))*+)?\s*(?:%.*\s*)?")
_COMMENT = re.compile(
    r"^[ \t]*%[ \t%]*(?:@|[\w-]+ *=|[^{}\n]*$).*|(?<=[}\"\d],)[ \t]*%[^{}\n]*$", re.MULTILINE
)
_NO_KEY = re.compile(
    r"^([ \t]*@(?!string|comment|preamble)\w+ *\{)(?=\s*[\w-]+\s*=)", re.MULTILINE | re.IGNORECASE
)
_NAME_PART = re.compile(r"\b(family|given|prefix|suffix) *= *(\{[^{}]*\}|[^,]*)")
_LONGEST_LATEX = 5000
_BROKEN = "The entry is cut short, or lacks a comma or a brace. Mend it or export it again."


def _value(written: str, macros: dict[str, str]) -> str:
    """bibtexparser leaves "#" unjoined, and takes a field that follows a missing comma for more of the value."""
    if not _VALUE.fullmatch(written):
        raise InputError(_BROKEN)
    pieces = [
        piece[1:-1] if piece[0] in '{"' else macros.get(piece.lower(), piece)
        for piece in _PIECE.findall(written)
    ]
    check_record_size(sum(map(len, pieces)))
    return one_line("".join(pieces))


def _record(macros: dict[str, str], report: FileReport, entry: Any) -> Record:
    if not hasattr(entry, "fields"):
        raise InputError(_BROKEN)
    fields = Tagged([(each.key.lower(), _value(each.value, macros)) for each in entry.fields], report)

    def written(*names: str) -> str:
        return next(iter(fields.all(*names)), "")

    def first(*names: str) -> str:
        return _from_latex(written(*names))

    year = publication_year(first("year", "date"))
    month = first("month")
    authors, cut = _authors(written("author"), entry.key)
    link = written("url")
    is_edited = fields.peek("editor") and not authors and entry.entry_type == "book"
    record = Record(
        id="",
        source="bibtex",
        year=year,
        date=date_in(first("date") or (f"{year}-{month}" if month.isdecimal() else month), year),
        title=first("title"),
        doi=clean_doi(re.sub(r"[\\{}]", "", written("doi") or (link if "doi.org/" in link else ""))),
        venue=first("journal", "journaltitle", "booktitle"),
        volume=first("volume"),
        page=first_page(first("pages", "art_number", "article-number")),
        source_ids=catalogue_ids(f"{link} {first('unique-id')} PMID:{first('pmid', 'pubmed_id')}"),
        authors=authors,
        byline_cut=cut,
        keywords=split_keywords(
            first("author_keywords"), first("keywords", "keyword"), first("keywords-plus")
        ),
        abstract=first("abstract"),
        type="edited-book"
        if is_edited
        else work_type(f"{entry.entry_type};{first('type', 'document_type')}"),
        accepted=is_in_press(first("year"), first("pubstate", "publication_stage"), *fields.peek("note")),
        funding=listed_funding(first("funding_details", "funding")),
    )
    add_references(record, scopus_references(written("references")))
    return identified(
        place_addresses(record, parse_addresses(first("affiliations", "affiliation").split(";")))
    )


def _authors(text: str, key: str) -> tuple[tuple[Mention, ...], bool]:
    is_prose = ", and " in text and text.count(" and ") == 1  # "Ann Roe, Bo Li, and Cy Poe"
    names = [text] if is_prose else list(_names(re.sub(r"\bAND\b", "and", text)))
    authors, cut = byline(map(_mention, names))
    # A key mostly holds the surname, which shows whether the first word is part of one.
    has_one_comma = text.count(",") == 1 and 0 < len(authors) < 3 and not text.startswith("{")
    if has_one_comma and could_be_two_names(authors[0].name):
        first_word = "".join(words(authors[0].name)[:1])
        if first_word not in "".join(words(key)):
            raise InputError(
                f'{authors[0].name!r:.80} may be one author or two. Put "and" between two, or braces round a surname.'
            )
    return authors, cut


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
    """Braces round a whole name mark a group, which comes out nameless."""
    if "," not in name and re.fullmatch(_BRACED, name):
        return Mention("")
    if parts := {part: _from_latex(text) for part, text in _NAME_PART.findall(name)}:
        surname = f"{parts.get('prefix', '')} {parts.get('family', '')}"
        return Mention(person_name(surname, f"{parts.get('given', '')} {parts.get('suffix', '')}"))
    surname, *others = _from_latex(name).split(",")
    if len(others) == 2 and re.fullmatch(r" ?(?:Jr|Sr|II|III|IV)\.?", others[0]):
        others.reverse()  # "Roe, Jr., Al" is "Roe, Al, Jr."
    return Mention(person_name(surname, ", ".join(others)))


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


def cited_byline(citation: str) -> tuple[tuple[Mention, ...], bool]:
    """The byline of the entry that another format quotes, or none if it cannot be read."""
    paper = next(_outcomes(citation, FileReport("")), None) if _START.search(citation) else None
    return (paper.authors, paper.byline_cut) if isinstance(paper, Record) else ((), False)


def _read(document: Document) -> Outcomes:
    return _outcomes("\n".join(document.split("\n")), document.report)


def _outcomes(written: str, report: FileReport) -> Outcomes:
    from bibtexparser import model
    from bibtexparser.entrypoint import parse_string

    logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)  # a broken entry goes into the load report
    text = _NO_KEY.sub(r"\1,", _COMMENT.sub("", written))
    macros: dict[str, str] = {}

    def entries() -> Iterator[tuple[str, Any]]:
        for found in parse_string(text, parse_stack=[]).blocks:
            # An entry that repeats a key or a field is set aside by the parser, but is whole.
            block = getattr(found, "ignore_error_block", None) or found
            if isinstance(block, model.String) and _VALUE.fullmatch(block.value):
                macros[block.key.lower()] = _value(block.value, macros)[:_LONGEST_LATEX]
            elif isinstance(block, model.Entry | model.ParsingFailedBlock):
                yield f"{report.name}, line {(block.start_line or 0) + 1}", block

    return convert_each(entries(), partial(_record, macros, report))


FORMAT = TextFormat("BibTeX", _START.search, _read)
