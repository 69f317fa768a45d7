"""Changes as the ledger keeps them, with people named by anchors."""

from collections.abc import Iterator
from functools import cached_property

from app.contracts.errors import NotFoundError, RequestError
from app.directory.institutions import institutions_of
from app.directory.search import directory_of
from app.features.corrections.listing import can_be_undone, paper_names
from app.features.corrections.models import Changes, SplitRequest
from app.workspace.snapshot import Snapshot
from app.workspace.workspace import Workspace
from loaders.identifiers import clean_doi
from loaders.identity.institutions import name_key
from loaders.identity.keywords import keyword_key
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
from loaders.ledger.folder import Manifest


class Plan:
    """Making one refuses whatever cannot be done."""

    def __init__(self, workspace: Workspace, manifest: Manifest, changes: Changes) -> None:
        self._workspace = workspace
        merges = (one.correction for one in manifest.corrections if isinstance(one.correction, Merge))
        self._merged_away = {anchors[0] for merge in merges for anchors in merge.people[1:]}
        self.affected: list[str] = []  # ids that lead to the people who result
        self.notes: list[str] = []
        if not any(dict(changes).values()):
            raise RequestError("No correction was given. Give at least one, or the id of one to undo.")
        if unknown := set(changes.undo) - {one.id for one in manifest.corrections if can_be_undone(one)}:
            raise NotFoundError(
                f"There is no correction {min(unknown)} that can be undone. `collabcast corrections` lists them."
            )
        if unknown_imports := {one.import_id for one in changes.prefer} - {
            one.id for one in manifest.imports
        }:
            raise NotFoundError(
                f"There is no import '{min(unknown_imports)}'. `collabcast imports` lists them."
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
            yield self._split(author, split)
        for query in (query for hide in changes.hide for query in hide.authors):
            author = directory_of(self._snapshot).resolve(query)
            # Whoever was named by their id from before a merge stays hidden if that merge is undone.
            named = self._merged_away & {query}
            yield Hide(tuple(dict.fromkeys((*named, *self._anchors(author)))))

    def _split(self, author: int, request: SplitRequest) -> Split:
        own = self._snapshot.papers[self._snapshot.corpus.papers_of(author)]
        names = paper_names(own)
        by_name = {name: ids for ids, doi in zip(names, own["doi"], strict=True) for name in (*ids, doi)}
        by_name |= {ids[0]: ids for ids in names}
        papers = set()
        for query in request.papers:
            if not (ids := by_name.get(query.strip()) or by_name.get(clean_doi(query))):
                raise NotFoundError(
                    f"{self._label(author)} has no paper '{query}'. "
                    "`collabcast profile` lists their papers; give an id or a DOI."
                )
            papers.add(ids)
        if len(papers) == len(own) and not self._snapshot.authors["has_cv"][author]:
            raise RequestError(
                f"Those are all the papers of {self._label(author)}. Leave them at least one, or use a merge."
            )
        owner = directory_of(self._snapshot).resolve(request.to) if request.to else None
        if owner == author:
            raise RequestError(f"{self._label(author)} has those papers already. Name someone else.")
        anchors, to = self._anchors(author), () if owner is None else self._anchors(owner)
        self.affected += [*anchors, *to[:1]]
        return Split(anchors, tuple(sorted({name for ids in papers for name in ids})), to=to, keeps_id=True)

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
        authors = self._snapshot.authors
        return authors["id"][author], *authors["former_ids"][author]

    def _label(self, author: int) -> str:
        person = directory_of(self._snapshot).person(author)
        return f"{person.name} ({person.id})"


def _require_words(text: str, key: str) -> None:
    if not key:
        raise RequestError(f"'{text}' has no letter or digit. Give the term as papers write it.")
