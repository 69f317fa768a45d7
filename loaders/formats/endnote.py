"""EndNote's tagged text and XML. Both hold what RIS holds, under other names."""

import re
from collections.abc import Iterator
from functools import partial

from loaders.files.documents import Document, check_record_size
from loaders.files.xml_items import Element, holds_element, xml_items
from loaders.formats.kinds import Outcomes, TextFormat, convert_each, numbered
from loaders.formats.ris import ris_record
from loaders.formats.tagged import Tagged

_START = re.compile(r"\A\s*%[0AT][ \xa0]\S.*\n(?:[^%\n].*\n)*%[0-9A-Z][ \xa0]")
_LINE = re.compile(r"(%\S)(?:[ \xa0]|$)(.*)")
# Each RIS tag, with its name in tagged text and its path in XML.
_NAMES = {
    "TY": ("%0", "ref-type"),
    "AU": ("%A", "contributors/authors/author"),
    "A3": ("%Y", "contributors/tertiary-authors/author"),
    "TI": ("%T", "titles/title"),
    "T2": ("%B", "titles/secondary-title"),
    "JF": ("%J", "periodical/full-title"),
    "PY": ("%D", "dates/year"),
    "DA": ("%8", "dates/pub-dates/date"),
    "VL": ("%V", "volume"),
    "SP": ("%P", "pages"),
    "DO": ("%R", "electronic-resource-num"),
    "KW": ("%K", "keywords/keyword"),
    "AB": ("%X", "abstract"),
    "AD": ("%+", "auth-address"),
    "AN": ("%M", "accession-num"),
    "UR": ("%U", "urls/related-urls/url", "urls/web-urls/url"),
    "M3": ("%9", "work-type"),
}
_RIS_TAGS = {name: tag for tag, names in _NAMES.items() for name in names}
_ONE_ITEM_A_LINE = ("KW", "AD", "AU")

Pairs = list[tuple[str, str]]


def _tagged_records(document: Document) -> Iterator[Pairs]:
    """A record ends at a blank line before a tag, or where a second type or title comes."""
    pairs: Pairs = []
    after_blank, size = False, 0
    for line in document.split("\n"):
        check_record_size(size := size + len(line) + 1 if pairs else 0)
        if found := _LINE.match(line.lstrip("\ufeff")):
            is_second = found[1] in ("%0", "%T") and any(tag == found[1] for tag, _ in pairs)
            if pairs and (is_second or (after_blank and found[1] in ("%0", "%A", "%T"))):
                yield pairs
                pairs = []
            pairs.append((found[1], found[2]))
        elif pairs and line.strip():
            tag, text = pairs.pop()
            pairs.append((tag, f"{text[:99_999]}\n{line}"))
        after_blank = not line.strip()
    if pairs:
        yield pairs


def _leaves(element: Element, path: str = "") -> Iterator[tuple[str, str]]:
    """Each field under its path. Text is wrapped in <style> elements, which are no fields."""
    for child in element.iterchildren("*"):
        name = f"{path}{child.tag}"
        if name in _RIS_TAGS or all(inner.tag == "style" for inner in child.iterchildren("*")):
            yield name, child.get("name", "") if name == "ref-type" else "".join(child.itertext())
        else:
            yield from _leaves(child, f"{name}/")


def _convert(document: Document, records: Iterator[Pairs]) -> Outcomes:
    def as_ris(pairs: Pairs) -> Tagged:
        renamed = [(_RIS_TAGS.get(name, name), text) for name, text in pairs]
        items = [
            (tag, item)
            for tag, text in renamed
            for item in (text.splitlines() if tag in _ONE_ITEM_A_LINE else [text])
        ]
        return Tagged(items, document.report)

    return convert_each(numbered(document, map(as_ris, records)), partial(ris_record, source="endnote"))


TAGGED = TextFormat(
    "EndNote tagged text", _START.match, lambda document: _convert(document, _tagged_records(document))
)
XML = TextFormat(
    "EndNote XML",
    lambda head: holds_element(head, "records") and holds_element(head, "ref-type", "contributors"),
    lambda document: _convert(document, (list(_leaves(each)) for each in xml_items(document, "record"))),
)
