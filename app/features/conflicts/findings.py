"""Turns ties between authors into findings for pairs of entries."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice, product

import numpy as np

from app.directory.lists import Listed, spelling
from app.features.conflicts.block_list import Block, blocks_of
from app.features.conflicts.models import Finding, RuleName
from app.features.conflicts.side import Side
from app.features.conflicts.ties import MAX_TIES, Tie, too_many_ties
from app.workspace.snapshot import Snapshot

Pairs = dict[tuple[int, int], list[Finding]]  # by the two entries' places in their lists
MAX_OPEN_FINDINGS = 5  # of one rule for one pair; two common names have hundreds


class Findings:
    def __init__(self, snapshot: Snapshot, reviewers: Side, applicants: Side) -> None:
        self._snapshot, self._reviewers, self._applicants = snapshot, reviewers, applicants
        # Both are by first entries.
        self._sure: Pairs = defaultdict(list)
        self._open: Pairs = defaultdict(list)

    def add(self, rule: RuleName, rule_text: str, found: Iterable[Tie]) -> None:
        ties = list(islice(found, MAX_TIES + 1))
        if len(ties) > MAX_TIES:
            raise too_many_ties()
        cases: dict[tuple[int, int], list[tuple[Tie, str]]] = defaultdict(list)
        for tie in sorted(ties):
            for (left, doubt), (right, other_doubt) in product(
                self._reviewers.entries_of(tie.reviewer, rule),
                self._applicants.entries_of(tie.applicant, rule),
            ):
                cases[left, right].append((tie, doubt + other_doubt))
            if len(cases) > MAX_TIES:
                raise too_many_ties()
        numbers = sorted({paper for tie in ties for paper in tie.papers})
        papers = dict(zip(numbers, self._snapshot.paper_summaries(np.array(numbers, np.int64)), strict=True))

        @cache
        def finding(text: str, boundary: bool, numbers: tuple[int, ...]) -> Finding:
            shown = [papers[paper] for paper in numbers]
            return Finding(rule=rule, rule_text=rule_text, text=text, boundary=boundary, papers=shown)

        for pair, said in cases.items():
            sure = [case for case in said if case[0].is_sure and not case[1]]
            # The lists and the records may each put a pair at one institution.
            most = 1 if rule == "institution" else MAX_OPEN_FINDINGS
            for tie, doubts in sorted(sure or said, key=lambda case: (len(case[1]) > 0, case[0].boundary))[
                :most
            ]:
                (self._sure if sure else self._open)[pair].append(
                    finding(doubts + tie.text, tie.boundary, tie.papers)
                )

    def add_same_people(self) -> None:
        reviewers, applicants, rule_text = self._reviewers, self._applicants, "no one reviews themself"
        both = np.intersect1d(reviewers.all_authors, applicants.all_authors).tolist()
        self.add("same_person", rule_text, [Tie(one, one, "On both lists.") for one in both])
        for first in reviewers.repeats:
            reviewer = reviewers.entries[first]
            for other in applicants.by_spelling.get(spelling(reviewer), ()):
                applicant = applicants.entries[other]
                if None in (reviewer.author, applicant.author) and (first, other) not in self._open:
                    is_sure = reviewer.orcid and reviewer.orcid == applicant.orcid
                    text = f"The same {'ORCID' if is_sure else 'name'} is on both lists."
                    finding = Finding(
                        rule="same_person", rule_text=rule_text, text=text, boundary=False, papers=[]
                    )
                    (self._sure if is_sure else self._open)[first, other].append(finding)

    def with_blocks(self, lines: Sequence[str]) -> tuple[Pairs, Pairs, list[str]]:
        """The conflicts and the possible ones of all entries, and notes on what the block list leaves open."""
        sure, possible = self._for_every_entry(self._sure), self._for_every_entry(self._open)
        blocks, notes = blocks_of(self._snapshot, lines, self._applicants.by_label)
        notes = [f"a part of the block list. {note}" for note in notes]
        for block in blocks:
            text = f"Listed as '{block.text}'."
            finding = Finding(
                rule="blocked", rule_text="the agency's block list", text=text, boundary=False, papers=[]
            )
            for pair, is_sure in self._barred(block):
                findings = (sure if is_sure and block.is_sure else possible).setdefault(pair, [])
                findings += [finding] * (finding not in findings)
            if len(sure) + len(possible) > MAX_TIES:
                raise too_many_ties()
            if not all(map(self._is_known, (block.person, block.other))):
                notes.append(
                    f"the block list's line '{block.text}', which names someone neither screened nor loaded."
                )
        return (
            sure,
            {pair: one for pair, one in possible.items() if pair not in sure},
            list(dict.fromkeys(notes)),
        )

    def _for_every_entry(self, pairs: Pairs) -> Pairs:
        reviewers, applicants = self._reviewers.repeats, self._applicants.repeats
        if sum(len(reviewers[left]) * len(applicants[right]) for left, right in pairs) > MAX_TIES:
            raise too_many_ties()
        return {
            pair: list(findings)
            for (left, right), findings in pairs.items()
            for pair in product(reviewers[left], applicants[right])
        }

    def _barred(self, block: Block) -> Iterator[tuple[tuple[int, int], bool]]:
        def entries(side: Side, party: Listed | str | None) -> list[tuple[int, bool]]:
            if isinstance(party, Listed):
                return side.named(party)
            if party is None:
                return [(number, True) for number in range(len(side.entries))]
            return [(number, True) for number in side.by_label.get(party, ()) if side is self._applicants]

        for reviewer, applicant in ((block.person, block.other), (block.other, block.person)):
            for (left, sure), (right, other_sure) in product(
                entries(self._reviewers, reviewer), entries(self._applicants, applicant)
            ):
                yield (left, right), sure and other_sure

    def _is_known(self, party: Listed | str | None) -> bool:
        if not isinstance(party, Listed):
            return party is None or party in self._applicants.by_label
        return bool(party.author is not None or self._reviewers.named(party) or self._applicants.named(party))
