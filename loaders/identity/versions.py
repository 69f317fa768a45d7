"""Which version counts, where the ledger holds several of one CV or record."""

from collections.abc import Iterable

import msgspec

from loaders.records import Curriculum, Entry


def newest_cvs(entries: Iterable[Entry]) -> dict[str, Curriculum]:
    """By id, in order of id. Of two from one day, the fuller counts."""
    cvs = (entry for entry in entries if isinstance(entry, Curriculum))
    return {cv.id: cv for cv in sorted(cvs, key=_age)}


def _age(cv: Curriculum) -> tuple[str, str, int, int, bytes]:
    content = msgspec.msgpack.encode(cv)
    return cv.id, cv.updated, len(cv.works), len(content), content
