"""Who gave which address in which year, and the institutions that those addresses are."""

from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np
import polars as pl
import pyarrow as pa

from cypher.schema import STORED
from loaders.files.text import fold
from loaders.identity.institutions.resolution import Institution, Resolution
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
        current = [(owner, None, cv.address) for cv, owner, _ in mentions.cvs if cv.address]
        entries = np.repeat(np.arange(len(given)), np.fromiter(map(len, given), np.int64))
        on_papers = np.array(mentions.paper, np.int64)[entries]
        years = pl.Series([paper.year for paper in papers], dtype=pl.Int64)
        schema = dict.fromkeys(("entry", "year", "paper"), pl.Int64)
        # A CV counts as one more paper.
        in_cvs = [(owner, year, len(papers) + owner) for owner, year, _ in (*posts, *current)]
        uses = pl.concat(
            [
                pl.DataFrame({"entry": entries, "year": years.gather(on_papers), "paper": on_papers}, schema),
                pl.DataFrame(in_cvs, schema, orient="row"),
            ]
        )
        self._numbers: dict[Affiliation, int] = {}
        addresses = chain(chain.from_iterable(given), (address for _, _, address in (*posts, *current)))
        uses = uses.with_columns(address=self._numbered(addresses))
        self._stays = uses.head(len(uses) - len(current))
        self._given = list(self._numbers)

        # Addresses that are no one's still tell which of a paper's unified names are accounted for.
        listed = [(index, paper) for index, paper in enumerate(papers) if paper.organisations]
        untied = [(index, one) for index, paper in listed for one in paper.affiliations]
        unowned = pl.DataFrame({"paper": [index for index, _ in untied]}, {"paper": pl.Int64})
        unowned = unowned.with_columns(address=self._numbered(one for _, one in untied))
        uses = uses.with_columns(person=pl.Series(people, dtype=pl.String).hash().gather(uses["entry"]))
        self._resolution = Resolution(
            list(self._numbers),
            len(self._given),
            pl.concat([uses, unowned], how="diagonal"),
            [paper.organisations for paper in papers],
            corrections,
        )

    def _numbered(self, addresses: Iterable[Affiliation]) -> pl.Series:
        numbers = self._numbers
        return pl.Series(np.fromiter((numbers.setdefault(one, len(numbers)) for one in addresses), np.uint32))

    def institutions(self) -> pl.DataFrame:
        """The table Institution."""
        rows = self._resolution.institutions()
        # Arrow reads lists of texts many times faster than Polars does.
        kinds = {"STRING": pa.large_string(), "STRING[]": pa.large_list(pa.large_string())}
        return pl.DataFrame(
            [
                pl.Series(name, pa.array([row[column] for row in rows], kinds[STORED["Institution"][name]]))
                for column, name in enumerate(Institution._fields)
            ]
        )

    def address(self, address: Affiliation | None) -> tuple[str | None, ...]:
        """The institution's id, and the city, state and country as written."""
        if address is None:
            return (None,) * 4
        place = address.city or None, address.state or None, address.country or None
        return self._resolution.id_of(address), *place

    def of_entries(self) -> tuple[pl.DataFrame, pl.DataFrame]:
        """Each address given, as entry, year and `row`; and the target and place that each `row` stands for."""
        rows: dict[tuple[str | None, ...], int] = {}
        row_of = pl.Series(
            [rows.setdefault(self.address(one), len(rows)) for one in self._given], dtype=pl.UInt32
        )
        return (
            self._stays.select("entry", "year", row=row_of.gather(self._stays["address"])),
            pl.DataFrame(list(rows), dict.fromkeys(("target", *_PLACE), pl.String), orient="row"),
        )


def _shared_addresses(paper: Record, tied: list[tuple[Affiliation, ...]]) -> tuple[Affiliation, ...]:
    """Addresses tied to no author are everyone's where there is one author, or one institution in all."""
    names = {fold(address.name) for address in chain(paper.affiliations, *tied)}
    return paper.affiliations if len(tied) == 1 or len(names) == 1 else ()
