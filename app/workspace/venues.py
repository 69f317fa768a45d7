"""The venues of the loaded papers, and which of them a typed name means."""

from difflib import get_close_matches

import polars as pl

from app.contracts.errors import RequestError
from app.workspace.snapshot import Snapshot


def venue_counts(venues: pl.Series) -> pl.DataFrame:
    """The columns name and papers, the largest first. Letter case does not tell venues apart."""
    return (
        venues.drop_nulls()
        .to_frame("venue")
        .group_by(pl.col("venue").str.to_lowercase().alias("key"))
        .agg(name=pl.col("venue").max(), papers=pl.len())
        .drop("key")
        .sort("papers", "name", descending=[True, False])
    )


def venue_code(snapshot: Snapshot, venue: str) -> int:
    names = snapshot.papers["venue"]
    lowered, wanted = names.str.to_lowercase(), " ".join(venue.lower().split())
    if len(found := (lowered == wanted).arg_true()):
        return int(snapshot.corpus.venue[found[0]])
    if names.null_count() == len(names):
        raise RequestError("No loaded paper names its venue. Leave the venue filter out.")
    known = {name.lower(): name for name in venue_counts(names)["name"]}
    likely = [name for name in known if wanted in name] or get_close_matches(wanted[:200], known) or known
    choices = "; ".join(known[name] for name in list(likely)[:5])
    raise RequestError(f"No paper has the venue '{venue}'. Give a whole name, such as: {choices}.")
