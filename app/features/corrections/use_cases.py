"""Making, listing and undoing corrections."""

import polars as pl
from msgspec.structs import replace

from app.contracts.answers import Person, Provenance
from app.contracts.errors import RequestError
from app.contracts.requests import Request
from app.directory.search import directory_of
from app.features.corrections.listing import summaries
from app.features.corrections.models import Changes, Corrected, Corrections
from app.features.corrections.plan import Plan
from app.workspace.snapshot import Snapshot
from app.workspace.workspace import Workspace
from loaders.identity.continuity import every_id
from loaders.identity.versions import disagreeing, version_of
from loaders.ledger.corrections import Preference
from loaders.ledger.folder import Manifest

MAX_NOTES = 20


def list_corrections(workspace: Workspace, request: Request) -> Corrections:
    provenance = _provenance(workspace)
    stored = workspace.writer.ledger.manifest().corrections
    return Corrections(corrections=summaries(workspace, stored), provenance=provenance)


def check_changes(workspace: Workspace, changes: Changes) -> None:
    """Refuse at once what `correct` would refuse, as far as that needs no records."""
    Plan(workspace, workspace.writer.ledger.manifest(), changes)


def correct(workspace: Workspace, changes: Changes) -> Corrected:
    workspace.writer.require_writable()
    workspace.writer.catch_up()  # so that people are named as the ledger has them
    with workspace.writer.changing() as before:
        plan = Plan(workspace, before, changes)
        preferences = [_preference(workspace, before, one.import_id) for one in changes.prefer]
        undone = summaries(workspace, [one for one in before.corrections if one.id in changes.undo])
        after = before.without_corrections(changes.undo).with_corrections([*plan.corrections, *preferences])
        workspace.writer.commit(after)
        return Corrected(
            made=summaries(workspace, [one for one in after.corrections if one.id > before.corrections_made]),
            undone=undone,
            authors=_results(workspace.snapshot(), plan.affected, bool(changes.split))
            if plan.affected
            else [],
            notes=plan.notes[:MAX_NOTES],
            provenance=_provenance(workspace),
        )


def _preference(workspace: Workspace, manifest: Manifest, import_id: str) -> Preference:
    ledger = workspace.writer.ledger
    own, others = (
        ledger.entries(
            replace(
                manifest, imports=tuple(one for one in manifest.imports if (one.id == import_id) == is_own)
            )
        )
        for is_own in (True, False)
    )
    found = disagreeing(own.values(), (entry for digest, entry in others.items() if digest not in own))
    if not (choices := sorted({(one.new.id, version_of(one.old), version_of(one.new)) for one in found})):
        raise RequestError(
            f"No other import disagrees with {import_id} about a record, so it counts in full already."
        )
    return Preference(tuple(choices), import_id)


def _results(snapshot: Snapshot, ids: list[str], with_split_off: bool) -> list[Person]:
    authors = snapshot.authors.with_row_index()
    holders = every_id(authors).filter(pl.col("id").is_in(ids))["holder"].to_list()
    if with_split_off:
        holders += (
            authors.filter(pl.col("id").is_in(holders))["distinct_from"].explode().drop_nulls().to_list()
        )
    return directory_of(snapshot).people(authors.filter(pl.col("id").is_in(holders))["index"].to_numpy())


def _provenance(workspace: Workspace) -> Provenance:
    state = workspace.state()
    return Provenance(data_version=state.data_version if state else None)
