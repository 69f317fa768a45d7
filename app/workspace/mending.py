"""Mends a damaged import with the files that it was loaded from."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from cypher.stores.base import Store
from loaders.identity.screening import screen
from loaders.ledger.folder import DamagedLedgerError, Ledger, Manifest, digested, import_id_of
from loaders.records import Curriculum, Entry


def mended(
    ledger: Ledger, store: Store, manifest: Manifest, arriving: Sequence[Entry], sources: Sequence[str]
) -> Manifest:
    """The manifest as it is saved afterwards, which is the same if the entries are no damaged import's."""
    intact: dict[str, list[Entry]] = {}
    for item in manifest.imports:
        with suppress(DamagedLedgerError):
            intact[item.id] = list(ledger.read(item).values())
    held = [entry for entries in intact.values() for entry in entries]
    entries = digested(screen(arriving, held)[0])
    damaged = [item for item in manifest.imports if item.id not in intact]
    matches = [item for item in damaged if item.id == import_id_of(entries)]
    # Another release may have read the same files otherwise. But exports share names and sizes, so the
    # graph must also know these papers, and from no other import.
    if not matches and (missing := _paper_ids(entries.values()) - _paper_ids(held)) and store.state():
        papers = store.table("Paper")
        if missing <= {*papers["id"], *papers["source_ids"].explode()}:
            matches = [
                item for item in damaged if item.sources == tuple(sources) and item.records <= len(entries)
            ]
    if matches:
        manifest = manifest.with_imports_rewritten({matches[0].id: entries})
        ledger.commit(manifest, entries)
    return manifest


def _paper_ids(entries: Iterable[Entry]) -> set[str]:
    works = (entry.works if isinstance(entry, Curriculum) else (entry,) for entry in entries)
    return {record.id for records in works for record in records if not record.supplement}
