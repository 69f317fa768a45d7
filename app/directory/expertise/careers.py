"""How long and how lately people have published."""

from app.contracts.experts import Career
from app.directory.search import directory_of
from app.workspace.snapshot import Snapshot

MID_CAREER, SENIOR = 8, 16  # years
LEAST_PAPERS = 3
QUIET_YEARS = 3  # of data before a first paper, without which it may not have been the first


def career_of(snapshot: Snapshot, author: int) -> Career:
    row = directory_of(snapshot).table.row(author, named=True)
    papers, first, phd = row["papers"], row["first_year"], snapshot.authors["phd_year"][author]
    career = Career(papers=papers, first_year=first, last_year=row["last_year"], stage=None)
    if start := phd or first:
        years = (snapshot.latest_year or start) - start
        is_start_known = phd or (papers >= LEAST_PAPERS and first >= snapshot.period().first + QUIET_YEARS)
        if years >= SENIOR:
            career.stage = "senior"
        elif is_start_known:
            career.stage = "mid" if years >= MID_CAREER else "early"
    return career
