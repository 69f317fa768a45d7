"""A call's topics: those that were typed, and the phrases that best stand for its text."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np

from app.contracts.errors import RequestError
from app.core.arrays import Floats
from app.directory.topics import WORD, Matches, TopicIndex
from app.features.calls.wording import is_telling
from loaders.identity.keywords import keyword_key

MAX_TOPICS = 30
TOPICS_FROM_TEXT = 8
PHRASES_WEIGHED = 80
LONGEST_PHRASE = 4
LEAST_WEIGHT = 0.5  # of the weightiest topic of a text
SAME_MEANING = 0.8
_HYPHENATED = rf"{WORD}(?:[-'’]{WORD})*"


class Topic(NamedTuple):
    name: str
    weight: float
    matches: Matches
    by_meaning: bool = False  # some of its papers do not hold its words


def typed(entries: list[str]) -> list[str]:
    names = {keyword_key(name): name.strip() for entry in entries for name in re.split(r"[;,\n]", entry)}
    names.pop("", None)
    if len(names) > MAX_TOPICS:
        raise RequestError(f"Give the call's topics: from 1 to {MAX_TOPICS} keywords, or its text.")
    return list(names.values())


def drawn(
    index: TopicIndex, passages: list[str], vectors: Floats, whole: Floats, encode: Callable[[str], Floats]
) -> dict[str, float]:
    """Phrases with weights up to 1: how near each is in meaning to the whole subject and to its own passage."""
    homes: dict[str, tuple[str, list[int]]] = {}
    for number, passage in enumerate(passages):
        for phrase in _phrases(index, passage):
            homes.setdefault(keyword_key(phrase), (phrase, []))[1].append(number)
    weighed = []
    for phrase, numbers in sorted(homes.values(), key=lambda home: -len(home[1]))[:PHRASES_WEIGHED]:
        vector = encode(phrase)
        nearness = (vector @ whole + (vectors[numbers] @ vector).max()) / 2
        # A lone word is more often an accident of wording than a topic, unless authors choose it as a keyword.
        is_term = " " in phrase or index.is_keyword(phrase)
        weighed.append((float(nearness * len(numbers) ** 0.25 * (1 if is_term else 0.8)), phrase, vector))
    weighed.sort(key=lambda entry: -entry[0])
    chosen: list[tuple[float, str, Floats]] = []
    for weight, phrase, vector in weighed:
        repeats = (vector @ other > SAME_MEANING or _overlap(phrase, name) for _, name, other in chosen)
        if weight > max(0, LEAST_WEIGHT * weighed[0][0]) and not any(repeats):
            chosen.append((weight, phrase, vector))
    return {phrase: weight / chosen[0][0] for weight, phrase, _ in chosen[:TOPICS_FROM_TEXT]}


def _overlap(phrase: str, other: str) -> bool:
    first, second = (set(map(keyword_key, re.findall(WORD, text))) for text in (phrase, other))
    return first <= second or second <= first


def _phrases(index: TopicIndex, passage: str) -> Iterator[str]:
    """Authors' keywords of several words, and between them each run of words that could name a subject."""
    for clause in re.split(r"[,;:!?()\[\]/\"“”–—]|(?<!\b[A-Z])\.(?:\s|$)", passage):
        words, start, rest = re.findall(_HYPHENATED, clause), 0, 0
        while start < len(words):
            for end in range(min(start + LONGEST_PHRASE + 1, len(words)), start + 1, -1):
                run = words[start:end]
                if (
                    any(map(is_telling, run))
                    and len(run[0]) > 2
                    and len(run[-1]) > 2
                    and index.is_keyword(" ".join(run))
                ):
                    yield from _runs(words[rest:start])
                    yield " ".join(run)
                    start, rest = end - 1, end
                    break
            start += 1
        yield from _runs(words[rest:])


def _runs(words: list[str]) -> Iterator[str]:
    for telling, group in groupby(words, is_telling):
        run = list(group)
        if telling:
            yield from map(" ".join, np.array_split(run, -(-len(run) // LONGEST_PHRASE)))


def without(passages: list[str], names: list[str]) -> list[str]:
    """The passages with these topics' words cut out, so that a removed topic steers nothing."""
    for name in names:
        stems = [re.escape(word.removesuffix("s")) for word in re.findall(r"\w+", name)]
        pattern = re.compile(r"\b" + r"(?:e?s)?\W+".join(stems) + r"(?:e?s)?\b", re.IGNORECASE)
        if not any(map(pattern.search, passages)):
            raise RequestError(f"'{name}' cannot be removed: the call's subject does not hold these words.")
        passages = [pattern.sub(",", passage) for passage in passages]
    return [passage for passage in passages if any(map(is_telling, re.findall(WORD, passage)))]
