"""A call's text against the loaded papers: what it asks for, and how close each paper and person is."""

from functools import cache

import numpy as np

from app.contracts.errors import RequestError
from app.contracts.filters import PeopleFilter
from app.core.arrays import Floats, Ints
from app.core.layers.corpus import Period
from app.core.progress import Progress
from app.directory import filters
from app.directory.expertise.comparable import comparable, language_notes
from app.directory.expertise.encoder import unit
from app.directory.expertise.matching import (
    Matcher,
    encoder_for,
    readable_papers,
    vector_store,
)
from app.directory.topics import MENTION, Matches, topic_index
from app.features.calls import topics
from app.features.calls.models import PartnersRequest, TeamRequest
from app.features.calls.passages import passages_of
from app.features.calls.topics import Topic
from app.features.calls.wording import RULE_SENTENCES
from app.workspace.caches import per_period
from app.workspace.snapshot import Snapshot
from loaders.identity.keywords import keyword_key

ABSTRACTS_ENCODED = 1500  # about 90 seconds on a slow core; a search among more encodes titles alone
WORDS_AT_ONCE = 170  # what fits the encoder's window
ADDED_WEIGHT = 0.5  # of the typed topics together, beside the text
FEW_PAPERS = 5  # a topic whose words are in fewer is matched by meaning too
ON_TOPIC = 0.62  # the cosine from which a paper is on a topic that it does not name
REWORDING = 0.5
IN_CONTEXT = (0.2, 0.6)  # between these closenesses to the call, a paper's worth on a topic rises to the full


def matcher_for(snapshot: Snapshot, authors: Ints, period: Period, progress: Progress) -> Matcher:
    has_abstract = snapshot.papers["abstract"].is_not_null().to_numpy()
    few = has_abstract[readable_papers(snapshot, authors, period)].sum() <= ABSTRACTS_ENCODED
    return Matcher(snapshot, authors, period, progress, with_abstracts=bool(few))


@per_period
def everyone(snapshot: Snapshot, period: Period, *, progress: Progress) -> Matcher:
    return matcher_for(snapshot, np.arange(len(snapshot.authors)), period, progress)


class Meaning:
    def __init__(
        self,
        snapshot: Snapshot,
        request: PartnersRequest | TeamRequest,
        period: Period,
        fixed: Ints,
        progress: Progress,
    ) -> None:
        text, fault = comparable(snapshot, request.text)
        if fault:
            raise RequestError(f"The call {fault}")
        self.notes = ["Sentences in another language than the papers' were left out."] * (
            text != request.text
        )
        self.notes += language_notes(snapshot, [text])
        self._snapshot, self._period = snapshot, period
        self._encode = encode = cache(encoder_for(snapshot, progress).encode)
        if request.only:
            pool = np.flatnonzero(filters.select(snapshot, PeopleFilter(only=request.only), period))
            self.matcher = matcher_for(snapshot, np.union1d(pool, fixed), period, progress)
        else:
            self.matcher = everyone(snapshot, period, progress=progress)
        if not len(self.matcher.papers):
            raise RequestError(
                f"The people searched have no paper of {period} with a title. Widen the search."
            )
        rules = unit(
            vector_store(snapshot, progress).vectors(RULE_SENTENCES, "Reading the call", progress) * 1.0
        )
        papers = self.matcher.sample()
        self.passages = passages_of(
            text, lambda part: ((rules @ encode(part)).max(), (papers @ encode(part)).max())
        )
        said = [passage.text for passage in self.passages if passage.use == "subject"]
        subject, added = topics.without(said, topics.typed(request.without)), topics.typed(request.keywords)
        if not subject and not added:
            cause = (
                "Every topic was removed"
                if said
                else "The text gives only rules or exclusions, and no subject"
            )
            raise RequestError(f"{cause}. Add a sentence or keywords that say what the call is about.")
        parts = [(_joined(subject), 1.0), (added, ADDED_WEIGHT)]
        means = [weight * unit(np.mean(list(map(encode, texts)), axis=0)) for texts, weight in parts if texts]
        whole = unit(np.sum(means, axis=0))

        closeness = self.matcher.closeness([" ".join([*subject, *added])], whole[None])
        self._closeness = np.zeros(len(snapshot.papers))
        self._closeness[self.matcher.papers] = closeness[0]
        fit, self._closest = self.matcher.fits_from(closeness)
        self.fit: Floats = np.zeros(len(snapshot.authors))
        self.fit[self.matcher.authors] = fit[0]

        vectors = np.array([encode(passage) for passage in subject])
        weights = topics.drawn(topic_index(snapshot), subject, vectors, whole, encode)
        known = set(map(keyword_key, added))
        drawn = [
            self._topic(name, weight) for name, weight in weights.items() if keyword_key(name) not in known
        ]
        found = [encode(topic.name) for topic in drawn if len(topic.matches.papers)]
        # A phrase that no paper is on is a gap worth reporting, unless it only rewords a topic that has papers.
        self.topics = [self._topic(name, 1) for name in added] + [
            topic
            for topic in drawn
            if len(topic.matches.papers)
            or topic.weight == 1
            or all(encode(topic.name) @ other < REWORDING for other in found)
        ]
        if not self.topics:
            self.topics = [self._topic(" ".join(subject), 1)]

    def closest_papers(self, author: int) -> Ints:
        papers: Ints = self._closest[0, np.searchsorted(self.matcher.authors, author)]
        return papers[papers >= 0]

    def _topic(self, name: str, weight: float) -> Topic:
        """Papers that name a topic are on it, as with keywords. Where few do, so are those that mean it."""
        papers, strengths = topic_index(self._snapshot).papers_on(name, self._period)
        alike = papers[:0]
        if len(papers) < FEW_PAPERS:
            cosines = self.matcher.cosines(self._encode(name)[None])[0]
            alike = np.setdiff1d(self.matcher.papers[cosines >= ON_TOPIC], papers)
        papers = np.concatenate([papers, alike])
        strengths = np.concatenate([strengths, np.full(len(alike), MENTION)])
        strengths *= np.interp(self._closeness[papers], IN_CONTEXT, (0.02, 1))
        return Topic(name, weight, Matches(papers, strengths), bool(len(alike)))


def _joined(passages: list[str]) -> list[str]:
    """As few texts of about equal length as the encoder can take whole."""
    words = " ".join(passages).split()
    return (
        [" ".join(part) for part in np.array_split(words, -(-len(words) // WORDS_AT_ONCE))] if words else []
    )
