"""Writes everyone's suggestions into Neo4j, where they can be drawn and queried."""

import secrets
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from app.contracts.errors import RequestError
from app.core.arrays import Ranked
from app.core.ranker.scorer import Ranker
from app.core.selection.suggesting import lists_of
from app.features.browser.models import Publication
from app.features.suggestions.models import ListOptions
from app.features.suggestions.use_cases import Adviser, everyone_in
from app.workspace.cluster import block_map
from app.workspace.workspace import Workspace
from cypher.queries import query
from cypher.stores.neo4j_store import Neo4jStore

RELATIONSHIPS_PER_WRITE = 10_000


def neo4j_of(workspace: Workspace) -> Neo4jStore:
    if not isinstance(workspace.store, Neo4jStore):
        raise RequestError(
            "Publishing writes into Neo4j, and this data is in the embedded store. Set COLLABCAST_NEO4J_URI, "
            "or save everyone's suggestions to a file with `collabcast suggest --everyone --output FILE.csv`."
        )
    return workspace.store


def publish(workspace: Workspace, request: ListOptions) -> Publication:
    connection = neo4j_of(workspace).connection
    # As the graph's only writer, so that no load can change it under the suggestions.
    with workspace.writer.changing(), block_map(workspace.settings) as map_blocks:
        adviser = Adviser(workspace.snapshot(), request, workspace.progress)
        authors = everyone_in(adviser)
        publication = secrets.token_hex(6)
        shared = adviser.provenance.model_dump(include={"data_version", "period", "method"})
        shared["publication"] = publication
        lists = _lists(adviser, lists_of(adviser.suggester, authors, map_blocks))
        done = people = written = 0
        while batch := list(islice(lists, RELATIONSHIPS_PER_WRITE // request.top)):
            (row,) = connection.write(query("write/neo4j/publish_suggestions"), lists=batch, shared=shared)
            done, written = done + len(batch), written + row["written"]
            people += sum(bool(one["partners"]) for one in batch)
            workspace.progress("Publishing suggestions", done, len(authors))
        withdraw = query("write/neo4j/withdraw_suggestions")
        while connection.write(withdraw, publication=publication, batch=RELATIONSHIPS_PER_WRITE)[0][
            "withdrawn"
        ]:
            workspace.progress("Removing earlier suggestions", 0, 0)
    return Publication(
        method=adviser.method,
        people=people,
        suggestions=written,
        notes=adviser.shared_notes,
        provenance=adviser.provenance,
    )


def _lists(adviser: Adviser, blocks: Iterable[dict[int, Ranked]]) -> Iterator[dict[str, Any]]:
    ids, scorer = adviser.snapshot.authors["id"].to_numpy(), adviser.scorer
    for block in blocks:
        for author, (partners, scores) in block.items():
            yield {
                "author": ids[author],
                "partners": ids[partners].tolist(),
                "scores": scores.tolist(),
                "chances": scorer.chances(scores).tolist() if isinstance(scorer, Ranker) else [],
            }
