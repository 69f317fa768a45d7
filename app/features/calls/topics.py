"""A call's topics: those given, and those that its text shares with the loaded papers."""

import math
import re
from collections import Counter
from typing import NamedTuple

from app.contracts.errors import RequestError
from app.core.layers.corpus import Period
from app.directory.topics import LINKING_WORDS, WORD, Matches, TopicIndex, topic_index
from app.workspace.snapshot import Snapshot
from loaders.identity.keywords import keyword_key
from loaders.identity.name_lists import word_set

MAX_TOPICS = 30
TOPICS_FROM_TEXT = 10
LONGEST_PHRASE = 5
LEAST_WEIGHT = 0.25  # of the weightiest topic drawn from a text
# What any call says, whatever its subject.
_CALL_WORDS = word_set(
    "about access across action activity address aim all also among analysis any applicant application "
    "approach are area assess assessment based be been being better between both budget call can "
    "challenge collaboration consortium contribute could country deadline develop developing development "
    "do during each effect eligible encourage especially euro evaluation expected field focus fund funded "
    "funding future goal grant has have how identify impact improve improved include including increase "
    "innovation innovative institution international investigate invite is it its key knowledge least "
    "level main may method month more most must national need new not novel objective one open other our "
    "outcome over particular partner partnership priority program project proposal provide question "
    "related relevant research researcher result role science scientific scope seek shall should strategy "
    "study submission submit such support team than that their them theme these they this those three "
    "through tool topic toward two under understand understanding up use used using via was we welcome "
    "well were what when where which who will within work would year ao apoio chamada com como "
    "convocatoria desenvolvimento desarrollo edital entre estudo investigacion mais objetivo ou pela pelo "
    "pesquisa projeto proposta propuesta proyecto que recurso se ser sobre um uma una "
)
_BOILERPLATE = frozenset(map(keyword_key, _CALL_WORDS))


class Topic(NamedTuple):
    name: str
    weight: float
    matches: Matches


def topics_of(snapshot: Snapshot, keywords: list[str], text: str, period: Period) -> list[Topic]:
    """Given keywords weigh 1 each, even where no paper is on them. Those of the text weigh at most 1."""
    index = topic_index(snapshot)
    given = {keyword_key(name): name.strip() for entry in keywords for name in re.split(r"[;,\n]", entry)}
    given.pop("", None)
    if len(given) > MAX_TOPICS or not (given or text.strip()):
        raise RequestError(f"Give the call's topics: from 1 to {MAX_TOPICS} keywords, or its text.")
    topics = [Topic(name, 1, index.papers_on(name, period)) for name in given.values()]
    papers = sum(
        count for year, count in snapshot.totals.papers_by_year.items() if period.first <= year <= period.last
    )
    topics += [one for one in _drawn(index, text, period, papers) if keyword_key(one.name) not in given]
    if not any(len(topic.matches.papers) for topic in topics):
        raise RequestError(
            f"No keyword or title of {period} matches the call. Try broader words, in the papers' own language."
        )
    return topics


def _drawn(index: TopicIndex, text: str, period: Period, papers: int) -> list[Topic]:
    """A phrase weighs more the rarer and the longer it is, and the more often authors choose it as a keyword."""
    names: dict[str, str] = {}
    counts: Counter[str] = Counter()
    for clause in re.split(r"[.,;:!?()\[\]•\"“”]|\n\s*[\n*-]", text):
        for phrase in _phrases(index, re.findall(WORD, clause)):
            counts[names.setdefault(keyword_key(phrase), phrase)] += 1
    topics = []
    for name, count in counts.items():
        matches = index.papers_on(name, period)
        if found := len(matches.papers):
            as_keyword = (1 + (matches.strengths == 1).sum()) / (1 + found) if index.has_keywords else 1
            # A word of one or two papers is more often an accident of wording than a topic.
            rarity = math.log1p(papers / found) * found / (found + 2)
            weight = (1 + math.log(count)) * rarity * len(name.split()) ** 0.5 * as_keyword**0.5
            topics.append(Topic(name, weight, matches))
    topics = sorted(topics, key=lambda topic: -topic.weight)[:TOPICS_FROM_TEXT]
    scaled = [topic._replace(weight=topic.weight / topics[0].weight) for topic in topics]
    return [topic for topic in scaled if topic.weight >= LEAST_WEIGHT]


def _phrases(index: TopicIndex, clause: list[str]) -> list[str]:
    """From left to right, the longest run of words that is a keyword or recurs in titles, else the one word."""
    telling = [
        len(word) > 1
        and not word.isdigit()
        and word.lower() not in LINKING_WORDS
        and keyword_key(word) not in _BOILERPLATE
        for word in clause
    ]
    phrases, start = [], 0
    while start < len(clause):
        stop = start + 1
        if clause[start].lower() not in LINKING_WORDS:
            for end in range(min(start + LONGEST_PHRASE, len(clause)), start + 1, -1):
                run, phrase = telling[start:end], " ".join(clause[start:end])
                if (any(run) and index.is_keyword(phrase)) or (
                    all(run) and not index.has_keywords and index.recurs(phrase)
                ):
                    stop = end
                    break
        if any(telling[start:stop]):
            phrases.append(" ".join(clause[start:stop]))
        start = stop
    return phrases
