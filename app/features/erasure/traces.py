"""An import's name, file names and report are free text, in which a person may be named in any way."""

import re
import unicodedata
from typing import Any

from msgspec.structs import replace

from loaders.ledger.folder import Import
from loaders.records import Curriculum, Entry

ERASED = "(name erased)"
SHORTEST_PART = 4  # a shorter surname or id counts only as a word of its own


class Traces:
    def __init__(self, author: dict[str, Any]) -> None:
        """`author` is their row of the graph."""
        names = [author["name"], *author["name_variants"]]
        surnames = (name.partition(",")[0].split()[-1:] for name in names)
        ids = [author["id"], *author["former_ids"], author["orcid"] or ""]
        self._texts = {*ids, *(word for words in surnames for word in words)}

    def add_from(self, old: Entry, new: list[Entry]) -> None:
        """A CV's file, or a download from OpenAlex, is named after the id that its source gave them."""
        gone = _source_ids(old).difference(*map(_source_ids, new))
        self._texts.update(source_id.rpartition(":")[2] for source_id in gone)

    def removed_from(self, item: Import) -> Import:
        return replace(
            item,
            sources=tuple(ERASED if self._found_in(source) else source for source in item.sources),
            name=ERASED if self._found_in(item.name) else item.name,
            report="" if self._found_in(item.report) else item.report,
        )

    def _found_in(self, text: str) -> bool:
        plain = _plain(text)
        traces = filter(str.strip, map(_plain, self._texts))
        return any(
            trace in plain
            if len(trace) >= SHORTEST_PART or not trace.isascii()
            else f" {trace} " in f" {plain} "
            for trace in traces
        )


def _source_ids(entry: Entry) -> set[str]:
    mentions = [entry.owner] if isinstance(entry, Curriculum) else entry.authors
    return {source_id for mention in mentions for source_id in mention.source_ids}


def _plain(text: str) -> str:
    letters = (letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))
    return re.sub(r"[\W_]+", " ", "".join(letters).casefold())
