"""A request's training and test pairs under either protocol, with notes on what was sampled."""

from collections.abc import Sequence
from functools import partial

from app.contracts.errors import RequestError
from app.contracts.filters import PeopleFilter
from app.core.classification.features import MULTIPLEX, TOPOLOGICAL
from app.core.classification.protocols import (
    MAX_BALANCED_LINKS,
    Design,
    Population,
    forward_design,
    study_design,
)
from app.core.classification.steps import Step
from app.features.lattes.models.classification import ClassifyRequest, ProtocolName
from app.features.lattes.models.pair_table import PairTableRequest
from app.features.lattes.populations import networks_of, place_codes
from app.workspace.periods import three_periods
from app.workspace.snapshot import Snapshot


def design_of(
    snapshot: Snapshot,
    request: ClassifyRequest | PairTableRequest,
    people: PeopleFilter,
    protocol: ProtocolName,
) -> tuple[Design, list[str]]:
    *_, last_seen, last = three_periods(snapshot, request.periods)
    scores = TOPOLOGICAL + MULTIPLEX if request.multiplex else TOPOLOGICAL
    if protocol == "study":
        chosen = networks_of(snapshot, request, people, last, with_cv=True)
        design = study_design(
            Population(*chosen, partial(place_codes, snapshot, with_cv=True)), scores, request.seed
        )
        return design, _bound_notes("The study protocol", design.steps)

    # A roster chosen in the last period would tell forward who is about to publish.
    try:
        chosen = networks_of(snapshot, request, people, last_seen, with_cv=False)
    except RequestError as error:
        raise RequestError(
            f"The forward protocol's roster rests on what is dated {last_seen.last} or earlier, which a CV's "
            f"current address is not. {error} A list of people can stand in for a place."
        ) from error
    population = Population(*chosen, partial(place_codes, snapshot, with_cv=False))
    design = forward_design(population, scores, request.seed, request.max_pairs)
    return design, _bound_notes("Fitting the forward protocol", design.steps[:-1]) + _sampling_notes(design)


def _bound_notes(name: str, steps: Sequence[Step]) -> list[str]:
    links = sum(len(step.links) for step in steps)
    if links <= MAX_BALANCED_LINKS:
        return []
    return [f"{name} used a random {MAX_BALANCED_LINKS:,} of its {links:,} links."]


def _sampling_notes(forward: Design) -> list[str]:
    step, labels = forward.steps[-1], forward.test.labels
    if len(labels) == step.candidate_count:
        return []
    links = "all" if labels.sum() == len(step.links) else f"{labels.sum():,} of the"
    return [
        f"The forward protocol scored {links} {len(step.links):,} new links and a sample of {(~labels).sum():,} of the "
        f"{step.non_link_count:,} non-links, reweighted to stand for them all. Its figures are estimates."
    ]
