"""The graph that a ledger's content gives: built from its records, or amended from the last one."""

from __future__ import annotations

import secrets
from typing import NamedTuple

from app.contracts.totals import Totals
from app.workspace.totals import totals_of
from cypher.schema import Graph
from cypher.stores.base import GraphState
from loaders.graph import build_graph
from loaders.identity.amendments import corrected_graph
from loaders.identity.continuity import carry_over
from loaders.ledger.folder import Entries, Manifest, import_id_of


class StoredVersion(NamedTuple):
    graph: Graph
    state: GraphState


class NewVersion(NamedTuple):
    graph: Graph
    manifest: Manifest
    state: GraphState


def built(manifest: Manifest, entries: Entries, before: StoredVersion | None) -> NewVersion:
    records = list(entries.values())
    graph = build_graph(records, [stored.correction for stored in manifest.corrections], manifest.forwards)
    graph, manifest = carry_over(before.graph["Author"] if before else None, graph, manifest)
    return _version(graph, manifest, import_id_of(entries), totals_of(graph, records))


def amended(before: StoredVersion, saved: Manifest, manifest: Manifest) -> NewVersion | None:
    """The same as `built`, where the only change is further corrections that need no records. Otherwise None."""
    made = len(saved.corrections)
    added = [stored.correction for stored in manifest.corrections[made:]]
    is_extension = manifest.imports == saved.imports and manifest.corrections[:made] == saved.corrections
    if not (added and is_extension and before.state.stamp == saved.stamp):
        return None
    if (graph := corrected_graph(before.graph, added)) is None:
        return None
    duplicates = Totals.model_validate_json(before.state.totals).duplicates
    totals = totals_of(graph, []).model_copy(update={"duplicates": duplicates})
    return _version(graph, manifest, before.state.records, totals)


def _version(graph: Graph, manifest: Manifest, records: str, totals: Totals) -> NewVersion:
    state = GraphState(
        ledger=manifest.id,
        stamp=manifest.stamp,
        data_version=manifest.version_of(records),
        revision=secrets.token_hex(6),
        complete=True,
        totals=totals.model_dump_json(),
        format=manifest.format,
        records=records,
        erasures=manifest.erasures,
    )
    return NewVersion(graph, manifest, state)
