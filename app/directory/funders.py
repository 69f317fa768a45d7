"""Which funders a typed name means, and the papers that they funded."""

from typing import NamedTuple

import polars as pl

from app.core.arrays import Ints
from app.workspace.caches import per_question, per_version
from app.workspace.snapshot import Snapshot
from loaders.identity.institutions.names import Name, read_name


class Funded(NamedTuple):
    papers: Ints
    funders: list[str]  # as the papers write them, the commonest first


@per_version
def awards(snapshot: Snapshot) -> pl.DataFrame:
    """A row for each award that a paper acknowledges: paper, funder and grant, "" where not known."""
    papers = snapshot.papers.select(funder="funders", grant="grants").with_row_index("paper")
    return papers.filter(pl.col("funder").list.len() > 0).explode("funder", "grant")


@per_version
def _names(snapshot: Snapshot) -> dict[str, Name]:
    return {funder: read_name(funder) for funder in awards(snapshot)["funder"].unique() if funder}


@per_question
def funded_by(snapshot: Snapshot, text: str) -> Funded:
    """By a funder's name or acronym, or a grant's number; failing those, by words of a name."""
    typed, names = read_name(text), _names(snapshot)
    meant = {funder for funder, name in names.items() if name.word_set == typed.word_set}
    if len(typed.words) == 1:
        meant |= {funder for funder, name in names.items() if typed.words[0] in name.acronyms}
    else:
        # "National Science Foundation (NSF)" shows that a bare "NSF" is the same funder.
        acronyms = frozenset().union(*(names[funder].acronyms for funder in meant)) - typed.word_set
        meant |= {funder for funder, name in names.items() if name.is_acronym and name.acronyms <= acronyms}
    # One word, such as "Wellcome", is seldom meant as a whole name.
    if not meant or len(typed.words) == 1:
        meant |= {funder for funder, name in names.items() if typed.word_set <= name.word_set}
    is_grant = pl.col("grant").str.to_lowercase() == text.strip().lower()
    found = awards(snapshot).filter(pl.col("funder").is_in(sorted(meant)) | is_grant, bool(typed.words))
    counts = found["funder"].value_counts().sort("count", "funder", descending=[True, False])
    return Funded(found["paper"].unique().sort().to_numpy(), list(filter(None, counts["funder"])))
