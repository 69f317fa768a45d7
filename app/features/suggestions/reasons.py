"""One line on what links two people. It counts every paper, and is cheap enough for every row of a list."""

from typing import NamedTuple

import numpy as np

from app.contracts.answers import counted
from app.core.arrays import Ints
from app.core.kernels.sparse import row_of
from app.core.selection.facts import Shared
from app.features.suggestions.background import Background

NAMED = 2  # co-authors and topics that a line names
ENOUGH_SHARED = 3  # keywords or cited works, for a pair with no co-author or citation not to be thin
NOTHING_DIRECT = "No co-author in common, no citation between them and no shared topic."


class Reason(NamedTuple):
    text: str
    thin_evidence: bool


class Reasons:
    def __init__(self, background: Background) -> None:
        self._background = background

    def for_list(self, author: int, others: Ints) -> list[Reason]:
        background, facts = self._background, self._background.facts
        rows = zip(
            others.tolist(),
            facts.coauthors(author, others, background.introducer_weights, NAMED),
            facts.keywords(author, others, background.topics.weights, NAMED),
            facts.references(author, others),
            facts.cited_by(author)[others].tolist(),
            facts.citing(author)[others].tolist(),
            background.workplaces.fellows(author)[others].tolist(),
            strict=True,
        )
        reasons = []
        for other, coauthors, keywords, references, is_cited, cites, is_colleague in rows:
            main = (
                self._on_coauthors(coauthors),
                _on_citations(background.author_names[author], is_cited=is_cited, cites=cites),
                self._on_topics(keywords),
            )
            # Works that both cite are told where little else is.
            works = f"{counted(references, 'cited work')} in common" * (references > 0 and not all(main))
            text = "; ".join(filter(None, (*main, works, is_colleague and self._on_place(author, other))))
            direct = coauthors.total or is_cited or cites or max(keywords.total, references) >= ENOUGH_SHARED
            reasons.append(
                Reason(
                    f"{text[0].upper()}{text[1:].rstrip('.')}." if text else _nothing_direct(keywords),
                    not direct or bool(min(facts.paper_counts[author], facts.paper_counts[other]) < 2),
                )
            )
        return reasons

    def _on_coauthors(self, shared: Shared) -> str:
        if not shared.total:
            return ""
        fact = f"{counted(shared.total, 'co-author')} in common"
        if not (names := [self._background.author_names[one] for one in shared.leading]):
            return fact
        return f"{fact} ({'; '.join(names)}{'; …' if len(names) < shared.total else ''})"

    def _on_topics(self, shared: Shared) -> str:
        if not shared.leading:
            return ""
        fact = "both write on " + " and ".join(
            f"“{self._background.topics.name(one)}”" for one in shared.leading
        )
        return f"{fact} ({shared.total:,} keywords in common)" if shared.total > len(shared.leading) else fact

    def _on_place(self, author: int, other: int) -> str:
        groups = self._background.workplaces.groups
        place = np.intersect1d(row_of(groups, author), row_of(groups, other))[0]
        return f"both last known to be at {self._background.institution_names[int(place)]}"


def _on_citations(asker: str, *, is_cited: bool, cites: bool) -> str:
    if is_cited and cites:
        return "they cite each other"
    surname = asker.partition(",")[0]
    return f"cited by {surname}" if is_cited else f"cites {surname}" if cites else ""


def _nothing_direct(keywords: Shared) -> str:
    if keywords.total:
        return "No co-author in common and no citation between them; they share only general keywords."
    return NOTHING_DIRECT
