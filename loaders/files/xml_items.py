"""The records of an XML file one at a time. Nothing is fetched, and no entity is expanded."""

import re
from collections.abc import Iterator
from typing import Any, TypeAlias

from lxml import etree

from loaders.errors import InputError
from loaders.files.documents import Document, check_record_size

Element: TypeAlias = Any


def holds_element(head: str, *tags: str) -> bool:
    return head.lstrip().startswith("<") and re.search(rf"<(?:{'|'.join(tags)})[\s>]", head) is not None


def xml_items(document: Document, *tags: str) -> Iterator[Element]:
    """Each complete element with one of `tags`. It is valid until the next is asked for."""
    if "<!ENTITY" in document.head:
        raise InputError("The XML declares entities, and the limit is none. Export it again from its source.")
    parser = etree.XMLPullParser(
        tag=tags, resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    unfinished = 0
    try:
        for number, chunk in enumerate(document.chunks()):
            parser.feed(chunk if number else chunk.lstrip())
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
