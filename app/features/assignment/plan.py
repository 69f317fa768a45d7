"""From a request to a solved round: who fits what, who may review what, and who does."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from app.contracts.errors import RequestError
from app.core.arrays import Floats, Ints, Mask
from app.core.progress import Progress
from app.core.selection.assignment import Round, even_load
from app.core.selection.expertise import PAPERS_SHOWN
from app.directory.expertise.matching import Matcher, encoder_for
from app.directory.expertise.vectors import encode_all
from app.features.assignment.barriers import Barriers
from app.features.assignment.models import MAX_PAIRS, AssignRequest, Rows
from app.features.assignment.pool import NOT_GIVEN, Pool
from app.features.assignment.proposals import read_proposals
from app.workspace.snapshot import Snapshot

STRAYS_NAMED = 5


class Plan:
    """All that can be refused is, before anything slow is done. The masks are proposal x reviewer."""

    def __init__(self, snapshot: Snapshot, request: AssignRequest, progress: Progress) -> None:
        self.snapshot, self.request, self.progress = snapshot, request, progress
        self.period = snapshot.period(request.years)
        progress("Reading the lists", 0, 0)
        self.proposals, self.notes = read_proposals(snapshot, request.proposals)
        self.pool = pool = Pool(snapshot, request)
        self.notes += pool.notes
        if len(self.proposals) * len(pool.reviewers) > MAX_PAIRS:
            raise RequestError(
                f"Proposals and reviewers make more than {MAX_PAIRS:,} pairs. Divide the round."
            )
        self.fixed, self.declined = (
            self._pairs(request.fixed, "fixed"),
            self._pairs(request.declined, "declined"),
        )
        self.earlier = self._pairs(request.previous, "previous")
        self._known = np.flatnonzero(pool.authors != NOT_GIVEN)
        self._matcher = Matcher(
            snapshot, pool.authors[self._known], self.period, progress, with_abstracts=True
        )
        self.has_papers = np.zeros(len(pool.reviewers), np.bool_)
        self.has_papers[self._known] = self._matcher.paper_counts > 0
        if not self.has_papers.any():
            raise RequestError(
                f"No reviewer is one loaded person with a paper of {self.period}, so no fit can be judged. "
                "Give their full names, ORCIDs or ids, or load their papers."
            )
        self.is_readable = np.array([not one.fault for one in self.proposals])
        progress("Screening for conflicts", 0, 0)
        self.barriers = Barriers(snapshot, pool.entries, pool.of_entry, self.proposals, request)
        self._check_fixed()
        self.fit, self.closest = self._fits()
        progress("Assigning", 0, 0)
        self.round = self._round()
        self.solution = self.round.solve()

    def _pairs(self, given: Rows, role: str) -> Mask:
        pairs, strays = self.pool.pairs(given, [one.id for one in self.proposals], role)
        named = "; ".join(strays[:STRAYS_NAMED]) + ("; and more" if len(strays) > STRAYS_NAMED else "")
        if strays and (role != "previous" or not pairs.any()):
            raise RequestError(f"In the {role} pairs, {named}. Correct or remove these.")
        if strays:
            self.notes.append(f"Some previous pairs could not be kept: {named}.")
        return pairs

    @cached_property
    def _limits(self) -> Ints:
        """NOT_GIVEN where neither the pool nor the request sets one."""
        given, most = self.pool.capacity, self.request.max_load
        return given if most is None else np.where(given == NOT_GIVEN, most, np.minimum(given, most))

    def _check_fixed(self) -> None:
        is_over = (self.fixed.sum(axis=0) > self._limits) & (self._limits != NOT_GIVEN)
        faults = {
            "is declined too": self.declined,
            "has a conflict": self.barriers.certain,
            "is one of more than that reviewer can take": is_over,
            "is one of more than that proposal needs": self.fixed.sum(axis=1, keepdims=True)
            > self.request.per_proposal,
        }
        for fault, pairs in faults.items():
            for row, column in np.argwhere(self.fixed & pairs)[:1].tolist():
                pair = f"{self.proposals[row].id} and {self.pool.reviewers[column].name}"
                evidence = self.barriers.evidence.get((row, column), [])
                raise RequestError(" ".join([f"The fixed pair of {pair} {fault}.", *evidence, "Remove it."]))

    @cached_property
    def vectors(self) -> Floats:
        """Of the readable proposals. They are confidential, so they are never kept."""
        texts = [one.text for one in self.proposals if not one.fault]
        return encode_all(
            encoder_for(self.snapshot, self.progress), texts, "Reading the proposals", self.progress
        )

    def _fits(self) -> tuple[Floats, Ints]:
        fit = np.zeros(self.fixed.shape)
        closest = np.full((*fit.shape, PAPERS_SHOWN), -1, np.int32)
        if texts := [one.text for one in self.proposals if not one.fault]:
            known = np.ix_(np.flatnonzero(self.is_readable), self._known)
            fit[known], closest[known] = self._matcher.fits(texts, self.vectors)
        return fit, closest

    def _round(self) -> Round:
        allowed = self.is_readable[:, None] & self.has_papers & ~self.barriers.barred
        allowed &= self.fit >= self.request.min_fit
        round_ = Round(self.fit, allowed, self.fixed, self.earlier, self.request.per_proposal, self._limits)
        if self.declined.any() and not self.earlier.any():
            # A pair is declined after it was offered, so the assignment without declines is the one to keep near.
            self.earlier = self._with_even_loads(round_).solve().pairs
        return self._with_even_loads(replace(round_, allowed=allowed & ~self.declined, earlier=self.earlier))

    def _with_even_loads(self, round_: Round) -> Round:
        is_open = self._limits == NOT_GIVEN
        round_ = replace(round_, capacity=np.maximum(self._limits, 0))
        if not (is_open & self.has_papers).any():
            return round_
        held = (round_.earlier & ~round_.fixed).sum(axis=0)[is_open].max()
        even = max(even_load(round_, is_open & self.has_papers), held)
        limits = np.maximum(even * self.has_papers, self.fixed.sum(axis=0))
        return replace(round_, capacity=np.where(is_open, limits, round_.capacity))
