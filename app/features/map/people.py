"""Places each community's most published people inside its circle."""

import numpy as np
import polars as pl

from app.core.arrays import Ints
from app.core.communities.layout import fill_disc, layout
from app.core.kernels.sparse import row_numbers
from app.core.layers.corpus import Period
from app.directory.communities import communities_of
from app.features.map.communities import described, main_places
from app.features.map.models import PlacedPerson
from app.workspace.caches import per_period
from app.workspace.snapshot import Snapshot

MARGIN = 0.95  # of a circle's radius
MOST_IN_CIRCLE = 800


@per_period
def placed(
    snapshot: Snapshot, period: Period, most: int
) -> tuple[list[PlacedPerson], list[tuple[int, int, int]]]:
    found, (groups, _) = communities_of(snapshot, period), described(snapshot, period)
    if not most or not groups:
        return [], []
    counts = found.bylines.sum(axis=0)
    by_papers = np.argsort(-counts, kind="stable")
    share = most / sum(group.size for group in groups)
    chosen = [
        by_papers[found.of_author[by_papers] == group.id - 1][
            : min(MOST_IN_CIRCLE, int(np.ceil(share * group.size)))
        ]
        for group in groups
    ]
    drawn = np.concatenate(chosen)
    authorships = _authorships(snapshot, found.papers, drawn)
    links = _links(authorships)
    positions, start = [], 0
    for group, members in zip(groups, chosen, strict=True):
        ends = links[:, :2] - start
        inside = ends[((ends >= 0) & (ends < len(members))).all(axis=1)]
        positions.append((group.x, group.y) + MARGIN * group.radius * fill_disc(layout(len(members), inside)))
        start += len(members)
    x, y = np.concatenate(positions).round(4).T
    years = authorships.group_by("place").agg(pl.col("year").unique().sort()).sort("place")["year"]
    people = snapshot.authors.select("id", "name").hstack(main_places(snapshot, period))[drawn]
    people = people.with_columns(
        group=found.of_author[drawn] + 1, papers=counts[drawn], years=years, x=x, y=y
    )
    return [PlacedPerson(**row) for row in people.iter_rows(named=True)], list(map(tuple, links.tolist()))


def _authorships(snapshot: Snapshot, papers: Ints, drawn: Ints) -> pl.DataFrame:
    corpus = snapshot.corpus
    bylines = corpus.bylines[papers][:, drawn]
    paper = papers[row_numbers(bylines)]
    return pl.DataFrame(
        {
            "place": bylines.indices,
            "paper": paper,
            "year": corpus.year[paper],
            "is_small": corpus.small_teams(snapshot.settings.max_team_size)[paper],
        }
    )


def _links(authorships: pl.DataFrame) -> Ints:
    kept = authorships.filter("is_small")
    pairs = kept.join(kept.select("paper", other="place"), "paper").filter(pl.col("place") < pl.col("other"))
    first = pairs.group_by("place", "other").agg(pl.min("year")).sort("place", "other")
    return first.cast(pl.Int64).to_numpy()
