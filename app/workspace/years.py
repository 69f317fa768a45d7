"""Which year is "now" in the loaded papers. One mistyped year must not make everyone else look inactive."""

from collections.abc import Mapping
from datetime import date

# The last papers are strays if this many empty years lie before them, and they are under this share of all.
STRAY_GAP = 2
STRAY_SHARE = 0.01


def possible_years(papers_by_year: Mapping[int, int]) -> list[int]:
    """The years up to the next, in which a paper may be in press; all of them, if there are no others."""
    years = sorted(papers_by_year)
    return [year for year in years if year <= date.today().year + 1] or years


def latest_year(papers_by_year: Mapping[int, int]) -> int | None:
    """The last year that is possible and no stray.

    >>> latest_year({2019: 400, 2020: 500, 2102: 1}), latest_year({2009: 400, 2010: 500, 2020: 1})
    (2020, 2010)
    >>> latest_year({2010: 3, 2020: 1})
    2020
    """
    years = possible_years(papers_by_year)
    most_strays = STRAY_SHARE * sum(papers_by_year.values())
    latest, later_papers = max(years, default=None), 0
    for year, before in zip(years[:0:-1], years[-2::-1], strict=True):
        later_papers += papers_by_year[year]
        if later_papers >= most_strays:
            break
        if year - before > STRAY_GAP:
            latest = before
    return latest
