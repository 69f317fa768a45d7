"""Which pairs the classifiers learn from, and which they are judged on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from app.core.arrays import Floats, Ints, Mask
from app.core.classification.features import pair_features
from app.core.classification.sampling import Sample, random_links, under_sample, weighted_non_links
from app.core.classification.steps import FirstTimeStep, Step
from app.core.errors import MethodError
from app.core.layers.corpus import Period
from app.core.layers.network import Network

MIN_PAIRS = 8  # of each class
MAX_BALANCED_LINKS = 10_000
TEST_ONE_IN = 4


@dataclass(frozen=True)
class Population:
    networks: Sequence[Network]  # of each period, in order
    roster: Mask | None  # None: whoever is active
    places: Callable[[Period], Ints]  # authors x PLACES, as of a period's end


@dataclass(frozen=True)
class Examples:
    """One row for each pair and step."""

    steps: Ints
    authors: Ints  # two columns
    features: Floats
    labels: Mask
    weights: Floats  # how many of the step's pairs each stands for

    def where(self, kept: Mask) -> "Examples":
        return Examples(*(getattr(self, field.name)[kept] for field in fields(self)))

    @staticmethod
    def joined(parts: Sequence["Examples"]) -> "Examples":
        columns = ([getattr(part, field.name) for part in parts] for field in fields(Examples))
        return Examples(*map(np.concatenate, columns))


class Design(NamedTuple):
    scores: Sequence[str]  # the names of the features that come before the places
    steps: Sequence[Step]
    train: Examples
    test: Examples


def study_design(population: Population, scores: Sequence[str], seed: int) -> Design:
    """As published: all steps pooled, equal classes, repeats left in, and a quarter held out."""
    steps = _steps(Step, population, lambda before, after: before.active & after.active)
    random = np.random.default_rng(seed)
    examples = _balanced(steps, scores, random, "The study protocol", "pairs")
    examples.weights[:] = 1
    held_out = _hold_out(examples, random)
    return Design(scores, steps, examples.where(~held_out), examples.where(held_out))


def forward_design(population: Population, scores: Sequence[str], seed: int, max_pairs: int) -> Design:
    """Learn from the earlier steps, then face the last step's first-time pairs at their true base rate."""
    steps = _steps(FirstTimeStep, population, lambda before, after: before.active)
    *earlier, last = steps
    random = np.random.default_rng(seed)
    train = _balanced(earlier, scores, random, "Fitting the forward protocol", "first-time pairs")
    _require_pairs([last], len(last.links), last.non_link_count, "The forward test", "first-time pairs")
    links = random_links(last, max_pairs if last.pair_count <= max_pairs else max_pairs // 4, random)
    non_links = weighted_non_links(last, max_pairs, random)
    _require_pairs([last], len(links.pairs), len(non_links.pairs), "The forward sample", "first-time pairs")
    return Design(scores, steps, train, _examples(len(earlier), last, scores, links, non_links))


def _steps(
    kind: type[Step], population: Population, active: Callable[[Network, Network], Mask]
) -> list[Step]:
    steps = []
    for before, after in pairwise(population.networks):
        members = active(before, after) if population.roster is None else population.roster
        steps.append(kind(before, after, np.flatnonzero(members), population.places(before.period)))
    return steps


def _require_pairs(steps: Sequence[Step], links: int, non_links: int, task: str, pairs: str) -> None:
    if min(links, non_links) >= MIN_PAIRS:
        return
    found, what = (links, "wrote together") if links < MIN_PAIRS else (non_links, "did not write together")
    sizes = " and ".join(f"{len(step.roster):,} in {step}" for step in steps)
    raise MethodError(
        f"There are too few pairs. {task} needs {MIN_PAIRS} {pairs} who {what} in the later period of a step, "
        f"and has {found} (researchers: {sizes}). Choose longer periods or a wider population, or load more papers."
    )


def _balanced(
    steps: Sequence[Step], scores: Sequence[str], random: Generator, task: str, pairs: str
) -> Examples:
    links = sum(len(step.links) for step in steps)
    _require_pairs(steps, links, sum(step.non_link_count for step in steps), task, pairs)
    kept = min(links, MAX_BALANCED_LINKS)
    samples = [under_sample(step, round(len(step.links) * kept / links), random) for step in steps]
    _require_pairs(steps, links, sum(len(non_links.pairs) for _, non_links in samples), task, pairs)
    return Examples.joined([_examples(at, step, scores, *samples[at]) for at, step in enumerate(steps)])


def _examples(number: int, step: Step, scores: Sequence[str], links: Sample, non_links: Sample) -> Examples:
    authors = step.roster[np.concatenate([links.pairs, non_links.pairs])]
    return Examples(
        np.full(len(authors), number),
        authors,
        pair_features(step.before, step.places, scores, *authors.T),
        np.arange(len(authors)) < len(links.pairs),
        np.concatenate([links.weights, non_links.weights]),
    )


def _hold_out(examples: Examples, random: Generator) -> Mask:
    """A quarter of the pairs, with all of their rows, in equal classes as far as that allows."""
    _, pair_of = np.unique(examples.authors, axis=0, return_inverse=True)
    pair_of = pair_of.ravel()
    links, rows = np.bincount(pair_of, examples.labels), np.bincount(pair_of)
    order = np.lexsort((random.random(len(rows)), rows, links / rows))
    held_out: Mask = np.isin(pair_of, order[TEST_ONE_IN // 2 :: TEST_ONE_IN])
    if min(len(np.unique(examples.labels[side])) for side in (held_out, ~held_out)) < 2:
        raise MethodError(
            "There are too few different pairs to hold a quarter out. Choose a wider population, or load more papers."
        )
    return held_out
