"""The records of an XML file one at a time. Nothing is fetched, and no entity is expanded."""

import re
from collections.abc import Iterator
from typing import Any, TypeAlias

from lxml import etree

from loaders.errors import InputError
from loaders.files.documents import Document, check_record_size

Element: TypeAlias = Any

_DECLARATION = re.compile(r"(?:<\?xml[^>]*>)?")


def holds_element(head: str, *tags: str) -> bool:
    return head.lstrip().startswith("<") and re.search(rf"<(?:{'|'.join(tags)})[\s>]", head) is not None


def xml_items(document: Document, *tags: str, dtd: str = "") -> Iterator[Element]:
    """Each complete element with one of `tags`. It is valid until the next is asked for.

    `dtd` is assumed where the file names none, so that the likes of "&ouml;" stay in the text as written.
    """
    if "<!ENTITY" in document.head:
        raise InputError("The XML declares entities, and the limit is none. Export it again from its source.")
    parser = etree.XMLPullParser(
        tag=tags, resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    unfinished = 0
    try:
        for number, chunk in enumerate(document.chunks()):
            parser.feed(chunk if number else _opening(chunk.lstrip(), dtd))
            check_record_size(unfinished := unfinished + len(chunk))
            for _, element in parser.read_events():
                yield element
                unfinished = 0
                element.clear()
                while element.getprevious() is not None:
                    del element.getparent()[0]
        parser.close()
    except etree.XMLSyntaxError as error:
        raise InputError(
            f"The XML is cut short or broken ({error.msg}). Download or export it again."
        ) from error


def _opening(head: str, dtd: str) -> str:
    if not dtd or "<!DOCTYPE" in head:
        return head
    return _DECLARATION.sub(rf'\g<0><!DOCTYPE {dtd} SYSTEM "{dtd}.dtd">', head, count=1)
