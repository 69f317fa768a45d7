"""The costly part of a list, which needs no snapshot and so can be made in another process."""

from dataclasses import dataclass
from typing import NamedTuple

from app.core.arrays import Ranked
from app.core.ranker.scorer import Chance, Ranker
from app.core.selection.suggesting import Suggester
from app.features.suggestions.background import Background
from app.features.suggestions.reasons import Reason, Reasons


class Row(NamedTuple):
    other: int
    score: float
    chance: Chance
    reason: Reason


@dataclass(frozen=True)
class Drafter:
    suggester: Suggester
    background: Background

    def rows(self, author: int, ranked: Ranked) -> list[Row]:
        (others, scores), scorer = ranked, self.suggester.scorer
        chances = [Chance(None, None)] * len(others)
        if isinstance(scorer, Ranker):
            chances = scorer.stated_chances(author, others, scores)
        reasons = Reasons(self.background).for_list(author, others)
        return list(map(Row, others.tolist(), scores.tolist(), chances, reasons))

    def lists(self, authors: list[int]) -> dict[int, list[Row]]:
        return {author: self.rows(author, self.suggester.top(author)) for author in authors}
