"""A period's multiplex network. Authors keep their corpus numbers; those outside the period are isolated."""

from collections.abc import Callable, Collection
from functools import cached_property, partial
from hashlib import sha256

import numpy as np
from scipy.sparse import csr_array

from app.core.arrays import ArrayCache, Ints, Mask, uncached
from app.core.errors import MethodError
from app.core.kernels.sparse import ones, row_numbers
from app.core.layers.corpus import UNKNOWN, Corpus, Links, Period
from app.core.layers.layer import GroupsAndLinks, Layer

MAX_TEAM_SIZE = 10
LAYER_NAMES = {"c": "co-authorship", "r": "citation", "k": "keyword", "i": "institution", "p": "place"}
AGGREGATED = "aggregated"
# Gives the links of at least a period's papers within a team-size limit. A network cuts away any others.
Extractor = Callable[[Period, int], Links]


def _without_diagonal(matrix: csr_array) -> csr_array:
    matrix = matrix.tocsr()
    matrix.data[matrix.indices == row_numbers(matrix)] = 0
    matrix.eliminate_zeros()
    matrix.sort_indices()
    return matrix


class Network:
    """Each layer is built on first use and never changes, so threads may share a network."""

    def __init__(
        self,
        corpus: Corpus,
        period: Period,
        max_team_size: int = MAX_TEAM_SIZE,
        venues: Collection[int] | None = None,
        cache: ArrayCache = uncached,
        extractor: Extractor | None = None,
    ) -> None:
        """Without an extractor, the links are cut from the corpus."""
        self.corpus = corpus
        self.period = period
        self.max_team_size = max_team_size
        self.venues = venues
        self.cache = cache
        self._extractor = extractor
        self._layers: dict[str, Layer] = {}

    def __getstate__(self) -> dict[str, object]:
        """For another process, which has no snapshot: it takes the links along, and keeps nothing on disk."""
        return vars(self) | {"links": self.links, "cache": uncached, "_extractor": None}

    def over(self, period: Period) -> "Network":
        """The network of other years under the same options."""
        return Network(self.corpus, period, self.max_team_size, self.venues, self.cache, self._extractor)

    @cached_property
    def links(self) -> Links:
        return self._extractor(self.period, self.max_team_size) if self._extractor else self.corpus

    @cached_property
    def papers(self) -> Ints:
        corpus = self.corpus
        kept = self.period.holds(corpus.year) & (corpus.year != UNKNOWN)
        kept &= (np.diff(self.links.bylines.indptr) > 0) & corpus.small_teams(self.max_team_size)
        if self.venues is not None:
            kept &= np.isin(corpus.venue, list(self.venues))
        return np.flatnonzero(kept)

    @cached_property
    def bylines(self) -> csr_array:
        """Kept paper x author; ones."""
        return ones(self.links.bylines[self.papers])

    @cached_property
    def active(self) -> Mask:
        return np.bincount(self.bylines.indices, minlength=self.corpus.author_count) > 0

    @cached_property
    def node_count(self) -> int:
        return int(np.count_nonzero(self.active))

    @cached_property
    def citations(self) -> csr_array:
        """Citing author x cited author; the value counts pairs of papers."""
        between_papers = _without_diagonal(ones(self.links.citations[self.papers][:, self.papers]))
        return _without_diagonal(self.bylines.T.tocsr() @ between_papers @ self.bylines)

    def layer(self, name: str) -> Layer:
        if name not in _BUILDERS:
            raise MethodError(f"There is no layer {name!r}. Choose from {', '.join(LAYER_NAMES)}.")
        if name not in self._layers:
            self._layers.setdefault(name, _BUILDERS[name](self))
        return self._layers[name]


def _coauthorship(network: Network) -> Layer:
    return Layer(network.node_count, _without_diagonal(network.bylines.T.tocsr() @ network.bylines))


def _citation(network: Network) -> Layer:
    return Layer(network.node_count, (network.citations + network.citations.T).tocsr())


def _keyword(network: Network) -> Layer:
    uses = network.bylines.T.tocsr() @ ones(network.links.keywords[network.papers])
    uses.sort_indices()
    # Named by content, so that a change which leaves the keywords alone does not count them again.
    name = f"degrees-k-{sha256(uses.indptr.tobytes() + uses.indices.tobytes()).hexdigest()[:16]}"
    return Layer(network.node_count, membership=ones(uses), degree_cache=partial(network.cache, name))


def _shared_address(network: Network, codes: Ints) -> Layer:
    """Only addresses dated within the period count, so nothing leaks from later years."""
    stays = network.links.affiliations
    kept = network.period.holds(stays.year) & (codes != UNKNOWN) & network.active[stays.author]
    shape = (network.corpus.author_count, int(codes.max(initial=UNKNOWN)) + 1)
    counts = csr_array((np.ones(np.count_nonzero(kept)), (stays.author[kept], codes[kept])), shape=shape)
    return Layer(network.node_count, membership=ones(counts))


def _aggregated(network: Network) -> Layer:
    links = network.layer("c").adjacency + network.layer("r").adjacency
    return GroupsAndLinks(network.layer("k"), links)


_BUILDERS: dict[str, Callable[[Network], Layer]] = {
    "c": _coauthorship,
    "r": _citation,
    "k": _keyword,
    "i": lambda network: _shared_address(network, network.links.affiliations.institution),
    "p": lambda network: _shared_address(network, network.links.affiliations.city),
    AGGREGATED: _aggregated,
}
