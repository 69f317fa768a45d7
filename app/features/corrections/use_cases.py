"""Making, listing and undoing corrections."""

from collections.abc import Iterator
from functools import cached_property

import polars as pl

from app.contracts.answers import Person, Provenance
from app.contracts.errors import NotFoundError, RequestError
from app.contracts.requests import Request
from app.directory.institutions import institutions_of
from app.directory.search import directory_of
from app.features.corrections.models import (
    Action,
    Changes,
    Corrected,
    Corrections,
    CorrectionSummary,
    SplitRequest,
)
from app.workspace.snapshot import Snapshot
from app.workspace.workspace import Workspace
from loaders.identifiers import clean_doi
from loaders.identity.institutions import name_key
from loaders.identity.keywords import keyword_key
from loaders.identity.mentions import mention_id
from loaders.ledger.corrections import (
    Correction,
    Hide,
    InstitutionAlias,
    InstitutionsApart,
    KeywordExclusion,
    KeywordSynonym,
    Merge,
    Split,
)
from loaders.ledger.folder import Manifest, StoredCorrection

MAX_NOTES = 20


def list_corrections(workspace: Workspace, request: Request) -> Corrections:
    stored = workspace.writer.ledger.manifest().corrections
    return Corrections(corrections=list(map(_summary, stored)), provenance=_provenance(workspace))


def check_changes(workspace: Workspace, changes: Changes) -> None:
    """Refuse at once what `correct` would refuse."""
    _Plan(workspace, workspace.writer.ledger.manifest(), changes)


def correct(workspace: Workspace, changes: Changes) -> Corrected:
    workspace.writer.require_writable()
    workspace.writer.catch_up()  # so that people are named as the ledger has them
    with workspace.writer.changing() as before:
        plan = _Plan(workspace, before, changes)
        after = before.without_corrections(changes.undo).with_corrections(plan.corrections)
        workspace.writer.commit(after, workspace.writer.ledger.entries(after))
        return Corrected(
            made=[_summary(one) for one in after.corrections if one.id > before.corrections_made],
            undone=[_summary(one) for one in before.corrections if one.id in changes.undo],
            authors=_holders(workspace.snapshot(), plan.affected) if plan.affected else [],
            notes=plan.notes[:MAX_NOTES],
            provenance=_provenance(workspace),
        )


def _holders(snapshot: Snapshot, ids: list[str]) -> list[Person]:
    holds_one = pl.concat_list("id", "former_ids").list.eval(pl.element().is_in(ids)).list.any()
    return directory_of(snapshot).people(snapshot.authors.select(holds_one.arg_true()).to_series().to_numpy())


def _provenance(workspace: Workspace) -> Provenance:
    state = workspace.state()
    return Provenance(data_version=state.data_version if state else None)


def _summary(stored: StoredCorrection) -> CorrectionSummary:
    action: Action
    match stored.correction:
        case Merge(label=description):
            action = "merge"
        case Split(label=description):
            action = "split"
        case Hide(label=description):
            action = "hide"
        case KeywordSynonym(keyword, preferred):
            action, description = "synonym", f"{keyword} → {preferred}"
        case KeywordExclusion(description):
            action = "exclude"
        case InstitutionAlias(institution, preferred, as_part):
            action, description = "alias", f"{institution} {'is part of' if as_part else '→'} {preferred}"
        case InstitutionsApart(institution, other):
            action, description = "apart", f"{institution} ≠ {other}"
    return CorrectionSummary(id=stored.id, made_at=stored.made_at, action=action, description=description)


class _Plan:
    """The changes as the ledger keeps them, with people named by anchors."""

    def __init__(self, workspace: Workspace, manifest: Manifest, changes: Changes) -> None:
        self._workspace = workspace
        self.affected: list[str] = []  # ids that lead to the people who result
        self.notes: list[str] = []
        if not any(dict(changes).values()):
            raise RequestError("No correction was given. Give at least one, or the id of one to undo.")
        if unknown := set(changes.undo) - {one.id for one in manifest.corrections}:
            raise NotFoundError(
                f"There is no correction {min(unknown)}. `collabcast corrections` lists them."
            )
        self.corrections: list[Correction] = [*self._of_people(changes), *self._of_terms(changes)]

    @cached_property
    def _snapshot(self) -> Snapshot:
        return self._workspace.snapshot()

    def _of_people(self, changes: Changes) -> Iterator[Correction]:
        merged: set[int] = set()
        for merge in changes.merge:
            authors = list(dict.fromkeys(map(directory_of(self._snapshot).resolve, merge.authors)))
            if len(authors) < 2:
                raise RequestError(
                    f"{' and '.join(merge.authors)} are one person already, so leave that merge out."
                )
            merged.update(authors)
            self.affected.append(self._anchors(authors[0])[0])
            yield Merge(tuple(map(self._anchors, authors)), " = ".join(map(self._label, authors)))
        for split in changes.split:
            author = directory_of(self._snapshot).resolve(split.author)
            if author in merged:
                raise RequestError(
                    f"{self._label(author)} is both merged and split. Make the split first, by itself."
                )
            yield from self._split(author, split)
        for query in (query for hide in changes.hide for query in hide.authors):
            author = directory_of(self._snapshot).resolve(query)
            yield Hide(self._anchors(author), self._label(author))

    def _split(self, author: int, request: SplitRequest) -> Iterator[Correction]:
        own = self._snapshot.papers[self._snapshot.corpus.papers_of(author)].select("id", "doi", "source_ids")
        by_name = {
            name: (paper, *others) for paper, doi, others in own.iter_rows() for name in (*others, doi)
        }
        by_name |= {paper: (paper, *others) for paper, _, others in own.iter_rows()}
        papers = {}
        for query in request.papers:
            if not (ids := by_name.get(query.strip()) or by_name.get(clean_doi(query))):
                raise NotFoundError(
                    f"{self._label(author)} has no paper '{query}'. "
                    "`collabcast profile` lists their papers; give an id or a DOI."
                )
            papers[ids[0]] = ids
        anchors = self._anchors(author)
        if len(papers) == len(own) and not self._snapshot.authors["has_cv"][author]:
            raise RequestError(
                f"Those are all the papers of {self._label(author)}. Leave them at least one, or use a merge."
            )
        records = sorted({record for ids in papers.values() for record in ids})
        prefixes = tuple(map(mention_id, records))
        # Where the byline gave a native id, the moved mention's id is made from it.
        moved = [anchor for anchor in anchors if anchor.startswith(prefixes)]
        moved = moved or [mention_id(paper, anchor) for paper in papers for anchor in anchors]
        yield Split(anchors, tuple(records), f"{self._label(author)} did not write {', '.join(papers)}")
        if request.to:
            owner = directory_of(self._snapshot).resolve(request.to)
            if owner == author:
                raise RequestError(f"{self._label(author)} has those papers already. Name someone else.")
            yield Merge(
                (self._anchors(owner), tuple(moved)), f"{self._label(owner)} wrote {', '.join(papers)}"
            )
        self.affected += [*anchors, *moved]

    def _of_terms(self, changes: Changes) -> Iterator[Correction]:
        for synonym in changes.synonym:
            self._check_keyword(synonym.keyword)
            _require_words(synonym.preferred, keyword_key(synonym.preferred))
            yield KeywordSynonym(synonym.keyword.strip(), synonym.preferred.strip())
        for keyword in (keyword for exclusion in changes.exclude for keyword in exclusion.keywords):
            self._check_keyword(keyword)
            yield KeywordExclusion(keyword.strip())
        for alias in changes.alias:
            self._check_institution(alias.institution)
            _require_words(alias.preferred, name_key(alias.preferred))
            yield InstitutionAlias(alias.institution.strip(), alias.preferred.strip(), alias.as_part)
        for apart in changes.apart:
            self._check_institution(apart.institution)
            self._check_institution(apart.other)
            yield InstitutionsApart(apart.institution.strip(), apart.other.strip())

    def _check_institution(self, text: str) -> None:
        _require_words(text, name_key(text))
        if not institutions_of(self._snapshot).rows_named(text):
            self.notes.append(f"No loaded institution is called '{text}' so far.")

    def _check_keyword(self, text: str) -> None:
        _require_words(text, keyword_key(text))
        if keyword_key(text) not in self._keywords:
            self.notes.append(f"No loaded paper has the keyword '{text}' so far.")

    @cached_property
    def _keywords(self) -> set[str]:
        return set(self._snapshot.keywords["id"])

    def _anchors(self, author: int) -> tuple[str, ...]:
        row = self._snapshot.authors[author].select(pl.concat_list("id", "former_ids"))
        return tuple(row.item())

    def _label(self, author: int) -> str:
        person = directory_of(self._snapshot).person(author)
        return f"{person.name} ({person.id})"


def _require_words(text: str, key: str) -> None:
    if not key:
        raise RequestError(f"'{text}' has no letter or digit. Give the term as papers write it.")
