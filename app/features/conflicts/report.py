"""A screen in words and tables."""

from collections.abc import Iterator

from app.contracts.answers import Cell, Table
from app.features.conflicts.models import OWN_RULES, Conflicts, Screened

NONE_FOUND = "none found in the loaded data"
NOT_CHECKED = "NOT CHECKED"
PARTLY_CHECKED = "none found; checked in part"
MAX_PEOPLE_PRINTED = 300
MAX_MATRIX_CELLS = 250_000
_FINDING_COLUMNS = (
    "status", "reviewer id", "reviewer", "applicant id", "applicant", "rule", "evidence", "boundary", "papers",
    "proposal", "reviewer label", "reviewer entry", "applicant entry",
)  # fmt: skip
_PEOPLE_COLUMNS = (
    "role", "entry", "id", "name", "status", "conflicts", "possible", "not checked", "label", "matched",
)  # fmt: skip


def sentences(screen: Conflicts) -> list[str]:
    rules = screen.rules.name if screen.rules.name == OWN_RULES else f"the {screen.rules.name} rules"
    people = [*screen.reviewers, *screen.applicants]
    lines = [
        f"Screened under {rules} as of {screen.on}. "
        f"Reviewers: {len(screen.reviewers):,}. Applicants: {len(screen.applicants):,}."
    ]
    if screen.caution:
        lines.append(screen.caution)
    if screen.narrowed:
        lines.append(screen.narrowed)
    elif screen.conflicts:
        lines.append(f"Pairs with a conflict: {len(screen.conflicts):,}.")
    else:
        among = ", among those who could be checked" if any(one.id is None for one in people) else ""
        lines.append(f"Pairs with a conflict: {NONE_FOUND}{among}.")
    if screen.possible:
        lines.append(f"Possible conflicts for you to judge: {len(screen.possible):,}.")
    if len(people) > MAX_PEOPLE_PRINTED:
        lines.append("The workbook's sheet of people says whom each entry was taken for.")
    return lines + [f"Not checked: {text}" for text in screen.unchecked]


def tables(screen: Conflicts) -> list[Table]:
    sides = (("reviewer", screen.reviewers), ("applicant", screen.applicants))
    people = [
        (
            *(role, one.entry, one.id, one.name, _status_text(one), one.conflicts, one.possible),
            *(" ".join(one.unchecked), one.label, one.matched.line() if one.matched else None),
        )
        for role, screened in sides
        for one in screened
    ]
    wide = ["reviewer id", "applicant id", "papers", "reviewer label", "reviewer entry", "applicant entry"]
    if not any(one.label for one in screen.applicants):
        wide.append("proposal")
    caption = "Boundary: the date is known only roughly, and may fall just outside the window."
    hidden = ["id", "name", "conflicts", "possible", "label"]
    is_long = len(people) > MAX_PEOPLE_PRINTED
    return [
        Table("conflicts", "Findings", _FINDING_COLUMNS, list(_finding_rows(screen)), caption, wide),
        Table("people", "Everyone screened", _PEOPLE_COLUMNS, people, "", hidden, is_long),
        *_matrix(screen),
    ]


def _status_text(one: Screened) -> str:
    if one.status == "none_found":
        return NONE_FOUND if one.checked == "fully" else PARTLY_CHECKED
    return {"conflict": "conflict", "possible": "possible conflict", "not_checked": NOT_CHECKED}[one.status]


def _finding_rows(screen: Conflicts) -> Iterator[tuple[Cell, ...]]:
    for status, pairs in (("conflict", screen.conflicts), ("possible", screen.possible)):
        for pair in pairs:
            reviewer, applicant = pair.reviewer, pair.applicant
            for finding in pair.evidence:
                yield (
                    *(status, reviewer.id, reviewer.name, applicant.id, applicant.name),
                    *(finding.rule_text, finding.text, finding.boundary),
                    "; ".join(paper.doi or paper.title or paper.id for paper in finding.papers),
                    *(applicant.label, reviewer.label, reviewer.entry, applicant.entry),
                )
    # Here too, so that no one who reads only the CSV takes these people for clear.
    for role, label, screened in (
        ("reviewer", "reviewer label", screen.reviewers),
        ("applicant", "proposal", screen.applicants),
    ):
        for one in screened:
            if one.id is None:
                cells = {"status": NOT_CHECKED, "evidence": " ".join(one.unchecked), label: one.label}
                yield tuple(
                    map((cells | {role: one.entry, f"{role} entry": one.entry}).get, _FINDING_COLUMNS)
                )


def _matrix(screen: Conflicts) -> Iterator[Table]:
    """Left out after a search, since a pair that it hides would look clear."""
    if len(screen.reviewers) * len(screen.applicants) > MAX_MATRIX_CELLS or len(screen.reviewers) > 10_000:
        return
    found = {
        (pair.reviewer.number, pair.applicant.number): status
        for status, pairs in (("conflict", screen.conflicts), ("possible conflict", screen.possible))
        for pair in pairs
    }

    def cell(reviewer: Screened, applicant: Screened) -> str:
        checks = {reviewer.checked, applicant.checked}
        clear = NOT_CHECKED if "no" in checks else PARTLY_CHECKED if "partly" in checks else "none found"
        return found.get((reviewer.number, applicant.number), clear)

    if not screen.searched:
        rows = [
            (one.label, one.name, *(cell(reviewer, one) for reviewer in screen.reviewers))
            for one in screen.applicants
        ]
        columns = ("proposal", "applicant", *(one.name for one in screen.reviewers))
        yield Table("matrix", "Every pair", columns, rows, file_only=True)
