"""The APS table of citing and cited DOIs. It adds references to papers that other files describe."""

import sys
from collections import defaultdict

from loaders.files.tables import Table
from loaders.formats.fields import identified
from loaders.formats.kinds import Outcomes, TableFormat
from loaders.identifiers import clean_doi
from loaders.records import Record, Rejection


def _read(table: Table) -> Outcomes:
    table.reads(("citing doi", "cited doi"))
    references = defaultdict(list)
    for item in table.rows():
        if isinstance(item, Rejection):
            yield item
            continue
        place, row = item
        citing, cited = clean_doi(row.get("citing doi", "")), clean_doi(row.get("cited doi", ""))
        if citing and cited:
            references[citing].append(sys.intern(cited))
        else:
            yield Rejection(place, "The row does not hold two DOIs. Correct it or remove it.")
    for doi, listed in references.items():
        yield identified(
            Record("", "aps-citations", doi=doi, references=tuple(sorted(set(listed))), supplement=True)
        )


FORMAT = TableFormat("APS citation CSV", {"citing doi", "cited doi"}.issubset, _read)
