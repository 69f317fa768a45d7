"""What a native export leaves out of the graph: CVs, with their posts, areas and supervisions."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import polars as pl

from app.workspace.snapshot import Snapshot
from loaders.records import Affiliation, Curriculum, Mention, Post, Supervision


def curricula(snapshot: Snapshot) -> Iterator[Curriculum]:
    authors, tables = snapshot.authors, snapshot.tables
    names = dict(snapshot.institutions.select("id", "name").iter_rows())
    has_cv = authors["has_cv"]

    def by_author(relationship: str, end: str = "source") -> dict[int, list[dict[str, Any]]]:
        links = tables[relationship]
        return defaultdict(list, links.filter(has_cv.gather(links[end])).rows_by_key(end, named=True))

    def mention(author: int) -> Mention:
        return Mention(authors["name"][author], id=authors["id"][author])

    def address(institution: str | None, *place: str | None) -> Affiliation:
        parts = (names.get(institution), *place, institution)
        return Affiliation(*(part or "" for part in parts))

    def supervision(link: dict[str, Any], other: str) -> Supervision:
        year = link["first_year"] if link["ongoing"] else link["year"]
        return Supervision(
            mention(link[other]), other == "target", year, link["level"] or "", link["ongoing"]
        )

    stays, areas = by_author("AFFILIATED_WITH"), by_author("WORKS_IN")
    students, supervisors = by_author("SUPERVISED"), by_author("SUPERVISED", "target")
    for author in authors.with_row_index().filter(pl.col("has_cv")).iter_rows(named=True):
        row = author["index"]
        links = [*students[row], *supervisors[row]]
        place = [author[f"cv_{part}"] for part in ("institution", "city", "state", "country")]
        yield Curriculum(
            id=f"recovered:{author['id']}",
            updated=f"{max((link['year'] for link in links if link['ongoing']), default=1900)}-01-01",
            owner=mention(row),
            address=address(*place) if any(place) else None,
            posts=tuple(
                Post(
                    address(
                        snapshot.institutions["id"][stay["target"]],
                        stay["city"],
                        stay["state"],
                        stay["country"],
                    ),
                    stay["year"],
                    stay["year"],
                )
                for stay in stays[row]
                if stay["year"]
            ),
            phd_year=author["phd_year"],
            areas=tuple(tables["Area"]["name"][link["target"]] for link in areas[row]),
            supervisions=(
                *(supervision(link, "target") for link in students[row]),
                *(supervision(link, "source") for link in supervisors[row]),
            ),
        )
