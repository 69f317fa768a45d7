"""A round's proposals with their applicants, from the table that holds them."""

from dataclasses import dataclass, field

from app.contracts.errors import RequestError
from app.directory.expertise.comparable import comparable, language_notes
from app.directory.list_columns import loaded_people_in
from app.directory.list_headings import heading_of
from app.directory.list_matching import knowledge_of
from app.directory.lists import Listed, match_person, read_table
from app.directory.name_fit import Fit
from app.features.assignment.files import COVER, LEFT_OUT, NO_HEADER, UNREADABLE, Row, named_rows
from app.features.assignment.models import MAX_PROPOSALS, Rows
from app.features.assignment.tables import grid_of, rows_of
from app.workspace.snapshot import Snapshot
from loaders.files.text import plain

_OWN_COLUMNS = ("Id", "Title", "Abstract", "Keywords", COVER, UNREADABLE, LEFT_OUT)
MAX_ID_LENGTH = 300


@dataclass
class Proposal:
    id: str
    title: str = ""
    abstract: str = ""
    keywords: str = ""
    text: str = ""  # what is matched
    fault: str = ""  # why nothing can be
    rows: list[Row] = field(default_factory=list)
    applicants: list[Listed] = field(default_factory=list)


def proposals_in(given: Rows) -> tuple[list[Proposal], list[str]]:
    """Rows with one id are one proposal, as are rows that only add applicants to the row above. Also gives notes."""
    grid = grid_of(rows_of(given))
    if grid is None:
        raise RequestError(f"The table of proposals {NO_HEADER}. Add one above the proposals.")
    found: dict[str, Proposal] = {}
    notes, rows, proposal = [], named_rows(grid), None
    has_ids = any(row.get("Id") for row in rows)
    for number, row in enumerate(rows, 1):
        if left_out := row.get(LEFT_OUT):
            notes.append(f"Left out of the proposals: {left_out}")
            continue
        texts = {part: plain(row.get(part.title(), "")) for part in ("title", "abstract", "keywords")}
        key = plain(row.get("Id", "")) if has_ids else str(number) * any(texts.values())
        if len(key) > MAX_ID_LENGTH or (not key and (proposal is None or any(texts.values()))):
            raise RequestError(
                f"Row {number} under the proposals' header needs an Id of up to {MAX_ID_LENGTH} characters."
            )
        proposal = found.setdefault(key, Proposal(key)) if key or proposal is None else proposal
        for part, text in texts.items():
            if text and getattr(proposal, part) not in ("", text):
                raise RequestError(f"Two different proposals have the Id '{proposal.id}'. Give each its own.")
            setattr(proposal, part, text or getattr(proposal, part))
        proposal.rows.append(row)
    if not 0 < len(found) <= MAX_PROPOSALS:
        raise RequestError(f"The proposals number {len(found):,}. Give from 1 to {MAX_PROPOSALS:,}.")
    if not has_ids:
        notes.append("The proposals have no Id, so they are numbered by their rows.")
    return list(found.values()), notes


def read_proposals(snapshot: Snapshot, given: Rows) -> tuple[list[Proposal], list[str]]:
    proposals, notes = proposals_in(given)
    rows = [(proposal, row) for proposal in proposals for row in proposal.rows]
    headings = [name for name in rows[0][1] if name not in _OWN_COLUMNS and any(row[name] for _, row in rows)]
    # Reviewers who are named beside a proposal are not its applicants.
    skipped = [
        name for name in headings if "review" in name.lower() and heading_of(name).meaning != "blocked"
    ]
    headings = [name for name in headings if name not in skipped]
    filled = [(proposal, cells) for proposal, row in rows if any(cells := [row[name] for name in headings])]
    reading = read_table(snapshot, headings, [cells for _, cells in filled])
    for entry in reading.entries:
        proposal = filled[entry.row][0]
        proposal.applicants.append(entry._replace(label=proposal.id))
    for proposal in proposals:
        _add_people_on_the_cover(snapshot, proposal)
        proposal.text, proposal.fault = _text_and_fault(snapshot, proposal)
    notes += language_notes(snapshot, [one.text for one in proposals])
    unused = [f"Columns that were not used: {', '.join(map(repr, skipped))}."] * bool(skipped)
    return proposals, [*notes, *(f"Proposals: {note}" for note in (*unused, *reading.notes()))]


def _add_people_on_the_cover(snapshot: Snapshot, proposal: Proposal) -> None:
    """A document may name its authors under its title, with no label."""
    lines = (line for row in proposal.rows for line in row.get(COVER, "").splitlines())
    for name in (
        name for line in lines for name in loaded_people_in(line, knowledge_of(snapshot), Fit.CLOSE)
    ):
        entry = match_person(snapshot, name)
        if all(set(entry.candidates).isdisjoint(one.candidates) for one in proposal.applicants):
            proposal.applicants.append(entry._replace(label=proposal.id))


def _text_and_fault(snapshot: Snapshot, proposal: Proposal) -> tuple[str, str]:
    whole = ". ".join(filter(None, [proposal.title.rstrip("."), proposal.abstract, proposal.keywords]))
    if not whole:
        unreadable = (row[UNREADABLE] for row in proposal.rows if row.get(UNREADABLE))
        return "", next(unreadable, "It has no title or abstract to match. Give one.")
    text, fault = comparable(snapshot, whole)
    return text, fault and f"The proposal {fault}"
