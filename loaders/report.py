"""What a load found in each file, beyond its records: what went unused, and what the papers lack."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from loaders.records import Curriculum, Entry, Record

MOST_FIELDS_LISTED = 200

_COUNT = re.compile(r"count(?!r)|number|\bn[_ ]|e-?mail", re.IGNORECASE)
# The names of fields that would hold what a file's papers lack.
_SIGNS = {
    "addresses": re.compile(
        r"affil|institu|organi[sz]ation|addresses|author.address|^(?:C1|C3|AD)$", re.IGNORECASE
    ),
    "references": re.compile(
        r"reference(?:s|d|.list)|referencias|cited.(?:ref|work|doi)|^CR$", re.IGNORECASE
    ),
}
# A replacement character, or UTF-8 that was once read as Windows-1252.
_DAMAGE = re.compile("\ufffd|Ã[¡-¼]|â€|ï¿½")


@dataclass
class FileReport:
    name: str
    format: str = ""
    fields: set[str] = field(default_factory=set)  # the columns, tags or keys that some record fills
    used: set[str] = field(default_factory=set)  # those that the reader reads
    remarks: list[str] = field(default_factory=list)  # the reader's own warnings
    entries: int = 0
    records: int = 0  # a CV counts as its works
    _having: Counter[str] = field(default_factory=Counter)
    _damaged: str = ""

    def reads(self, fields: Iterable[str]) -> None:
        self.used.update(fields)

    def count(self, entry: Entry) -> None:
        self.entries += 1
        for record in entry.works if isinstance(entry, Curriculum) else (entry,):
            self.records += 1
            if not record.supplement:
                self._count_paper(record)

    def unused(self) -> list[str]:
        return sorted({name[:80] for name in self.fields - self.used}, key=str.lower)[:MOST_FIELDS_LISTED]

    def warnings(self) -> list[str]:
        papers, said = self._having["papers"], []
        for part, effect in (("authors", "link no one"), ("year", "lie in no period")):
            if lacking := papers - self._having[part]:
                said.append(f"Records with no {part}, which {effect}: {lacking:,} of {papers:,}.")
        if 2 * (cut := self._having["cut"]) > papers:
            said.append(
                f"Records with authors left out, so that co-authors are missing: {cut:,} of {papers:,}."
            )
        for part, sign in _SIGNS.items():
            holders = sorted(name for name in self.fields if sign.search(name) and not _COUNT.search(name))
            if papers and holders and not self._having[part]:
                said.append(f"No paper got {part}, although the file fills {holders[0]!r:.80}.")
        if damaged := self._having["damage"]:
            said.append(
                f"Records whose letters were damaged before this load, as in {self._damaged!r}: {damaged:,}. "
                "Export the file again as UTF-8, or one person may be taken for two."
            )
        return [*dict.fromkeys(self.remarks), *said]

    def _count_paper(self, record: Record) -> None:
        having = self._having
        having["papers"] += 1
        having["authors"] += bool(record.authors)
        having["cut"] += record.byline_cut
        having["year"] += record.year is not None
        having["references"] += bool(record.references or record.cited_works or record.cited_titles)
        if not having["addresses"]:
            having["addresses"] += bool(
                record.affiliations or any(one.affiliations for one in record.authors)
            )
        for text in (*[author.name for author in record.authors], record.title):
            if not text.isascii() and (found := _DAMAGE.search(text)):
                having["damage"] += 1
                self._damaged = self._damaged or text[max(0, found.start() - 20) : found.end() + 20]
                break
