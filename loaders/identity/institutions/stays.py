"""Who gave which address in which year, and the institutions that those addresses are."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np
import polars as pl

from loaders.files.text import fold
from loaders.identity.institutions.resolution import Institutions
from loaders.identity.mentions import Mentions
from loaders.ledger.corrections import Correction
from loaders.records import Affiliation, Record

_PLACE = ("city", "state", "country")


class Stays:
    """`people` says who each entry of the mentions is by the rules alone, so no merge moves an institution."""

    def __init__(
        self,
        papers: Sequence[Record],
        mentions: Mentions,
        people: Sequence[str],
        corrections: Sequence[Correction],
    ) -> None:
        given = [mention.affiliations for mention in mentions.entries[: mentions.starts[-1]]]
        for index, paper in enumerate(papers):
            if paper.affiliations:
                byline = slice(mentions.starts[index], mentions.starts[index + 1])
                shared = _shared_addresses(paper, given[byline])
                given[byline] = [own or shared for own in given[byline]]
        posts = [
            (owner, year, post.affiliation)
            for cv, owner, _ in mentions.cvs
            for post in cv.posts
            for year in range(post.first_year, post.last_year + 1)
        ]
        numbers: dict[Affiliation, int] = {}
        addresses = chain(chain.from_iterable(given), (address for _, _, address in posts))
        self._addresses = np.fromiter((numbers.setdefault(one, len(numbers)) for one in addresses), np.uint32)
        self._counts = Counter(dict(zip(numbers, np.bincount(self._addresses).tolist(), strict=True)))
        self._counts.update(cv.address for cv, _, _ in mentions.cvs if cv.address)

        entries = np.repeat(np.arange(len(given)), np.fromiter(map(len, given), np.int64))
        years = pl.Series([paper.year for paper in papers], dtype=pl.Int64)
        on_papers = {"entry": entries, "year": years.gather(np.array(mentions.paper, np.int64)[entries])}
        in_cvs = pl.DataFrame(
            [post[:2] for post in posts], {"entry": pl.Int64, "year": pl.Int64}, orient="row"
        )
        self._stays = pl.concat([pl.DataFrame(on_papers, in_cvs.schema), in_cvs])
        self._institutions = Institutions(corrections, self._counts)

    def institutions(self) -> pl.DataFrame:
        """The table Institution."""
        schema = dict.fromkeys(("id", "name", *_PLACE), pl.String)
        return pl.DataFrame(self._institutions.rows(), schema, orient="row")

    def address(self, address: Affiliation | None) -> tuple[str | None, ...]:
        """The institution's id, and the city, state and country as written."""
        if address is None:
            return (None,) * 4
        place = address.city or None, address.state or None, address.country or None
        return self._institutions.id_of[address], *place

    def of_entries(self) -> tuple[pl.DataFrame, pl.DataFrame]:
        """Each address given, as entry, year and `row`; and the target and place that each `row` stands for."""
        rows: dict[tuple[str | None, ...], int] = {}
        row_of = np.array([rows.setdefault(self.address(one), len(rows)) for one in self._counts], np.uint32)
        return (
            self._stays.with_columns(row=pl.Series(row_of[self._addresses])),
            pl.DataFrame(list(rows), dict.fromkeys(("target", *_PLACE), pl.String), orient="row"),
        )


def _shared_addresses(paper: Record, tied: list[tuple[Affiliation, ...]]) -> tuple[Affiliation, ...]:
    """Addresses tied to no author are everyone's where there is one author, or one institution in all."""
    names = {fold(address.name) for address in chain(paper.affiliations, *tied)}
    return paper.affiliations if len(tied) == 1 or len(names) == 1 else ()
