"""The part of a screen that is about one reviewer or proposal, or holds some words."""

from app.contracts.errors import NotFoundError
from app.features.conflicts.models import Conflict, Conflicts, ConflictsRequest, Screened
from loaders.files.text import fold, words


def narrowed(screen: Conflicts, request: ConflictsRequest) -> Conflicts:
    asked = {"reviewer": request.for_reviewer, "proposal": request.for_proposal, "words": request.search}
    if not any(asked.values()):
        return screen
    reviewers = _chosen(screen.reviewers, request.for_reviewer, "reviewer")
    applicants = _chosen(screen.applicants, request.for_proposal, "proposal or applicant")
    left, right = ({one.number for one in side} for side in (reviewers, applicants))

    def is_shown(pair: Conflict) -> bool:
        is_chosen = pair.reviewer.number in left and pair.applicant.number in right
        return is_chosen and _holds(_text_of(pair), request.search)

    conflicts, possible = (list(filter(is_shown, pairs)) for pairs in (screen.conflicts, screen.possible))
    what = ", ".join(f"{name} '{text}'" for name, text in asked.items() if text)
    said = (
        f"Narrowed to {what}: {len(conflicts):,} of {len(screen.conflicts):,} conflicts and "
        f"{len(possible):,} of {len(screen.possible):,} possible ones."
    )
    kept = {"reviewers": reviewers, "applicants": applicants, "conflicts": conflicts, "possible": possible}
    return screen.model_copy(update=kept | {"narrowed": said, "searched": bool(request.search)})


def _chosen(people: list[Screened], text: str, what: str) -> list[Screened]:
    exactly = [one for one in people if text and fold(text) in (fold(one.label), fold(one.id or ""))]
    # Proposal 1 is not proposal 12, so only whole words count.
    chosen = exactly or [one for one in people if set(words(text)) <= set(words(f"{one.name} {one.entry}"))]
    if not chosen:
        raise NotFoundError(f"No {what} on the list is '{text}'. Give an id, a label or words of a name.")
    return chosen


def _text_of(pair: Conflict) -> str:
    parties = (f"{one.name} {one.entry} {one.label}" for one in (pair.reviewer, pair.applicant))
    findings = (f"{one.rule_text} {one.text}" for one in pair.evidence)
    titles = (paper.title or "" for one in pair.evidence for paper in one.papers)
    return " ".join([*parties, *findings, *titles])


def _holds(text: str, wanted: str) -> bool:
    folded = fold(text) if wanted else ""
    return all(word in folded for word in fold(wanted).split())
