"""Takes a person out of the ledger. The stores, caches and reports follow, as after any change."""

from contextlib import suppress

from msgspec.structs import replace

from app.contracts.answers import Provenance, counted
from app.contracts.errors import RequestError, StateError
from app.directory.duplicates import other_records
from app.directory.search import directory_of
from app.features.erasure.models import Erased, EraseRequest, ErasurePlan, ErasureQuery
from app.features.erasure.traces import Traces
from app.workspace.folders import as_only_service, download_folders, upload_folders
from app.workspace.workspace import Workspace
from cypher.atomic import discard
from loaders.identity import erasure
from loaders.ledger.folder import Entries, Manifest, digested

MAX_OTHERS_LISTED = 10
OUT_OF_REACH = [
    "backups, exports and downloads",
    "the files that you loaded",
    "their name in a title, in other people's references or in an id that you gave a paper",
]
IN_NEO4J = "Neo4j's logs and freed disk space, until its database is made anew"


def plan(workspace: Workspace, request: ErasureQuery) -> ErasurePlan:
    snapshot = workspace.snapshot()
    directory = directory_of(snapshot)
    author = directory.resolve(request.author, strictly=True)
    person, papers = directory.person(author), len(snapshot.corpus.papers_of(author))
    likely = other_records(snapshot, [author]).get(author, [])[:MAX_OTHERS_LISTED]
    others = directory.people([other.author for other in likely])
    on_neo4j = workspace.settings.neo4j_uri is not None
    what = "name, ids, addresses and CV" if snapshot.authors["has_cv"][author] else "name, ids and addresses"
    return ErasurePlan(
        author=person,
        papers=papers,
        effects=[
            f"This erases the {what} of {person.name} ({person.id}), and keeps them out of later loads.",
            f"They become nameless on {counted(papers, 'paper')}, where their co-authors stay.",
            *["What analysts attached to them in Neo4j goes too."] * on_neo4j,
            "The reports of all earlier jobs are deleted. It cannot be undone.",
        ],
        other_ids=[other.id for other in others],
        others=others,
        out_of_reach=[*OUT_OF_REACH, *[IN_NEO4J] * on_neo4j],
        provenance=Provenance(data_version=snapshot.data_version),
    )


def confirmed(workspace: Workspace, request: EraseRequest) -> EraseRequest:
    """The request by id, so that a load in between cannot make it mean someone else."""
    planned = plan(workspace, request)
    if not request.yes:
        raise RequestError(
            f"Nothing was erased. {' '.join(planned.sentences())} To go ahead, add --yes, or `yes: true` over REST."
        )
    return EraseRequest(author=planned.author.id, yes=True)


def erase(workspace: Workspace, request: EraseRequest) -> Erased:
    writer = workspace.writer
    with writer.changing():
        writer.catch_up()  # so that people are named as the ledger has them
        planned = plan(workspace, confirmed(workspace, request))
        person = workspace.snapshot().authors.filter(id=planned.author.id).row(0, named=True)
        workspace.progress("Erasing them from the records", 0, 0)
        before = writer.ledger.manifest()
        imports = {item.id: writer.ledger.read(item) for item in before.imports}
        after, rewritten = _without(before, imports, planned.author.id, Traces(person))
        writer.commit(after, _pooled(imports | rewritten), *rewritten.values())
        with suppress(StateError), as_only_service(workspace.settings):
            discard(upload_folders(workspace.settings))  # left by a service that was killed
        discard(download_folders(workspace.settings))
        state = workspace.state()
    return Erased(
        **planned.model_dump(include={"papers", "other_ids", "out_of_reach"}),
        provenance=Provenance(data_version=state and state.data_version),
    )


def _without(
    manifest: Manifest, imports: dict[str, Entries], author: str, traces: Traces
) -> tuple[Manifest, dict[str, Entries]]:
    """The manifest without the person, and the new entries of each import that held them."""
    held = _pooled(imports)
    corrections = [stored.correction for stored in manifest.corrections]
    erased = erasure.erase(list(held.values()), corrections, manifest.forwards, author)
    changed = {digest: new for digest, new in zip(held, erased.entries, strict=True) if new != [held[digest]]}
    for digest in changed:
        traces.add_from(held[digest], changed[digest])
    rewritten = {
        import_id: digested(new for digest, old in entries.items() for new in changed.get(digest, [old]))
        for import_id, entries in imports.items()
        if not changed.keys().isdisjoint(entries)
    }
    kept = zip(manifest.corrections, erased.corrections, strict=True)
    manifest = replace(
        manifest,
        imports=tuple(map(traces.removed_from, manifest.imports)),
        corrections=tuple(replace(stored, correction=new) for stored, new in kept if new is not None),
        forwards=erased.forwards,
        erasures=manifest.erasures + 1,
    )
    return manifest.with_imports_rewritten(rewritten).with_corrections([erased.marker]), rewritten


def _pooled(imports: dict[str, Entries]) -> Entries:
    return {digest: entry for entries in imports.values() for digest, entry in entries.items()}
