"""Corrections in words, and whether each still applies. Names and titles come from what is loaded now."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

import polars as pl

from app.contracts.answers import counted
from app.contracts.errors import StateError
from app.directory.institutions import institutions_of
from app.directory.search import directory_of
from app.features.corrections.models import Action, CorrectionSummary
from app.workspace.snapshot import Snapshot
from app.workspace.workspace import Workspace
from loaders.identity.keywords import keyword_key
from loaders.identity.mentions import has_made_up_id, paper_key
from loaders.ledger.corrections import (
    Correction,
    Erasure,
    Hide,
    InstitutionAlias,
    InstitutionsApart,
    KeywordExclusion,
    KeywordSynonym,
    Merge,
    Preference,
    ShownIds,
    Split,
)
from loaders.ledger.folder import StoredCorrection

MOST_TITLES = 3
GONE = "someone who is no longer loaded"


def can_be_undone(stored: StoredCorrection) -> bool:
    return not isinstance(stored.correction, Erasure | ShownIds)


def paper_names(papers: pl.DataFrame) -> list[tuple[str, ...]]:
    """All that a split may call each paper by, beginning with its id."""
    return [
        (
            paper,
            *others,
            *filter(None, [paper_key(title or "", year, venue or "") if has_made_up_id(paper) else ""]),
        )
        for paper, others, title, year, venue in papers.select(
            "id", "source_ids", "title", "year", "venue"
        ).iter_rows()
    ]


def summaries(workspace: Workspace, corrections: Sequence[StoredCorrection]) -> list[CorrectionSummary]:
    words = _Words(workspace)
    return [
        CorrectionSummary(
            id=stored.id,
            made_at=stored.made_at,
            action=action,
            description=description,
            applies=not lapse,
            lapse=lapse or None,
            can_be_undone=can_be_undone(stored),
        )
        for stored in corrections
        if not isinstance(stored.correction, ShownIds)
        for action, description, lapse in [words.of(stored.correction)]
    ]


class _Words:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    @cached_property
    def _snapshot(self) -> Snapshot | None:
        with suppress(StateError):
            return self._workspace.snapshot()
        return None

    def of(self, correction: Correction) -> tuple[Action, str, str]:
        """The action, a description, and why it has no effect now, if it has none."""
        match correction:
            case Merge(people, label):
                found = list(map(self._author, people))
                lapse = "Only one of these people is loaded." * (found.count(None) == len(found) - 1)
                lapse += "None of these people is loaded." * (found.count(None) == len(found))
                return "merge", label or " = ".join(map(self._named, found, people)), lapse
            case Split():
                return "split", *self._split(correction)
            case Hide(anchors):
                author = self._author(anchors)
                return "hide", self._named(author), "This person is no longer loaded." * (author is None)
            case Preference(choices, import_id):
                is_loaded = any(
                    one.id == import_id for one in self._workspace.writer.ledger.manifest().imports
                )
                records = counted(len({record for record, _, _ in choices}), "record")
                return (
                    "prefer",
                    f"{records} as in import {import_id}",
                    "That import was removed." * (not is_loaded),
                )
            case KeywordSynonym(keyword, preferred):
                is_used = self._snapshot and keyword_key(preferred) in self._snapshot.keywords["id"]
                is_used = is_used or keyword_key(preferred) in self._renamed_keywords
                return (
                    "synonym",
                    f"{keyword} → {preferred}",
                    "No loaded paper has either keyword." * (not is_used),
                )
            case KeywordExclusion(keyword):
                return "exclude", keyword, ""
            case InstitutionAlias(institution, preferred, as_part):
                description = f"{institution} {'is part of' if as_part else '→'} {preferred}"
                is_known = self._is_institution(institution) or self._is_institution(preferred)
                return "alias", description, "Neither institution is loaded." * (not is_known)
            case InstitutionsApart(institution, other):
                are_known = self._is_institution(institution) and self._is_institution(other)
                return "apart", f"{institution} ≠ {other}", "One of the two is not loaded." * (not are_known)
        return "erase", "A person was erased", ""

    @cached_property
    def _renamed_keywords(self) -> set[str]:
        stored = self._workspace.writer.ledger.manifest().corrections
        terms = (one.correction for one in stored)
        return {
            keyword_key(one.keyword) for one in terms if isinstance(one, KeywordSynonym | KeywordExclusion)
        }

    def _is_institution(self, text: str) -> bool:
        return bool(self._snapshot and institutions_of(self._snapshot).rows_named(text))

    def _author(self, anchors: Sequence[str]) -> int | None:
        found = (
            (directory_of(self._snapshot).identified(anchor) for anchor in anchors) if self._snapshot else ()
        )
        return next((authors[0] for authors in found if authors), None)

    def _named(self, author: int | None, anchors: Sequence[str] = ()) -> str:
        if author is None or self._snapshot is None:
            return GONE
        person = directory_of(self._snapshot).person(author)
        return f"{person.name} ({anchors[0] if anchors else person.id})"

    def _split(self, split: Split) -> tuple[str, str]:
        snapshot = self._snapshot
        holders = [
            one
            for one in dict.fromkeys(self._author([anchor]) for anchor in split.anchors)
            if one is not None
        ]
        if not holders or snapshot is None:
            return f"Papers were taken from {GONE}", "This person is no longer loaded."
        # The papers are with whoever was split off, or back with this person after a later merge.
        parted = [self._author([one]) for one in snapshot.authors["distinct_from"][holders[0]]]
        moved = {one: _titles(snapshot, one, split) for one in (*holders, *parted) if one is not None}
        # The first anchor may be an id that went with the papers, such as an ORCID.
        author = min(holders, key=lambda one: bool(moved[one]))
        titles = list({paper: title for own in moved.values() for paper, title in own.items()}.values())
        if not titles:
            return f"Papers were taken from {self._named(author)}", "Those papers are no longer loaded."
        more = (
            f" and {counted(len(titles) - MOST_TITLES, 'other paper')}" if len(titles) > MOST_TITLES else ""
        )
        owner = f"; {self._named(self._author(split.to))} did" if split.to else ""
        return f"{self._named(author)} did not write {', '.join(titles[:MOST_TITLES])}{more}{owner}", ""


def _titles(snapshot: Snapshot, author: int, split: Split) -> dict[str, str]:
    """By id, of the split's papers that this person has."""
    papers, wanted = snapshot.papers[snapshot.corpus.papers_of(author)], set(split.papers)
    return {
        names[0]: f"“{title}”" if title else names[0]
        for names, title in zip(paper_names(papers), papers["title"], strict=True)
        if not wanted.isdisjoint(names)
    }
