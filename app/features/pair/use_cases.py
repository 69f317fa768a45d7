"""Why this pair: every score, MAA's parts, the evidence, and the place of one in the other's list."""

from dataclasses import replace

import numpy as np

from app.contracts.answers import counted
from app.contracts.errors import RequestError
from app.contracts.methods import by_method
from app.core.errors import MethodError
from app.core.layers.network import LAYER_NAMES
from app.core.ranker.scorer import Chance, Ranker
from app.core.scores.registry import METHODS, Triadic
from app.directory import filters
from app.directory.search import directory_of
from app.features.pair.evidence import MOST_LISTED, Evidence
from app.features.pair.models import (
    Cause,
    Counts,
    LayerPart,
    Middle,
    Pair,
    PairRequest,
    RankerReason,
    Standing,
    TriadPart,
)
from app.features.suggestions.models import held_to
from app.features.suggestions.use_cases import Adviser, Reasons
from app.workspace.provenance import provenance_of
from app.workspace.ranker import ranker_scorer
from app.workspace.scoring import empty_layer_notes, scorer_of
from app.workspace.workspace import Workspace

DEEPEST_RANK = 100  # finding a lower one would cost more than the rest of the answer


def pair(workspace: Workspace, request: PairRequest) -> Pair:
    snapshot = workspace.snapshot()
    directory = directory_of(snapshot)
    a, b = directory.resolve(request.a), directory.resolve(request.b)
    first, second = directory.people([a, b])
    if a == b:
        raise RequestError(f"Both are {first.name} ({first.id}). Give two different people.")
    adviser = Adviser(snapshot, request, workspace.progress)
    period, network, evidence = adviser.period, adviser.network, Evidence(adviser, a, b)
    scorers = {name: scorer_of(snapshot, name, period, adviser.eta, require_links=False) for name in METHODS}
    maa = scorers["maa"]
    assert isinstance(maa, Triadic)
    notes = list(dict.fromkeys(empty_layer_notes(network, maa.layers) + adviser.notes))
    if len(later := evidence.later):
        notes.append(f"They wrote {counted(len(later), 'paper')} together after {period.last}.")
    try:
        scorers["ranker"] = ranker_scorer(snapshot, period, workspace.progress)
    except MethodError as refusal:
        notes.append(f"The ranker gives no score. {refusal}")
    scores = {name: float(scorer.pairs(np.array([a]), np.array([b]))[0]) for name, scorer in scorers.items()}
    ranker = scorers.get("ranker")
    # The ranker foresees first papers, so it has nothing to say of co-authors.
    forecast = ranker if isinstance(ranker, Ranker) and scores["ranker"] and not len(evidence.joint) else None
    chance = Chance(None, None)
    if forecast:
        [chance] = forecast.stated_chances(a, np.array([b]), np.array([scores["ranker"]]))
    layers, triads, middles, middle_count = _maa_parts(adviser, maa, a, b)
    [reason] = Reasons(adviser.background).for_list(a, np.array([b]))
    joint = len(evidence.joint)
    together = f"They have written {counted(joint, 'paper')} together. " if joint else ""
    stated = {"c": joint, "r": len(evidence.cites), "k": evidence.keywords.total}
    return Pair(
        a=first,
        b=second,
        reason=together + reason.text,
        thin_evidence=reason.thin_evidence and not joint,
        may_be_same_person=adviser.may_be_same(a, b) and not joint,
        may_be_coauthor=None if joint else adviser.coauthors_under_other_records(a, [b])[0],
        standing=_standing(adviser, a, b, scores.get(adviser.method, 0), joint),
        scores=scores,
        chance=chance.value,
        chance_range=chance.range,
        horizon=forecast.horizon if forecast and chance.value else None,
        ranker_reasons=[RankerReason(**one._asdict()) for one in forecast.reasons(a, b)] if forecast else [],
        layers=layers,
        triads=triads,
        middles=middles,
        direct_layers=[name for name, links in stated.items() if links]
        + [name for name in maa.layers if name not in stated and b in network.layer(name).neighbours(a)],
        counts=Counts(
            joint_papers=joint,
            middles=middle_count,
            introducers=evidence.coauthors.total,
            shared_topics=evidence.keywords.total,
            citations=len(evidence.cites),
            shared_references=evidence.references,
        ),
        joint_papers=snapshot.paper_summaries(evidence.joint[:MOST_LISTED]),
        introducers=evidence.introducers(),
        shared_topics=evidence.shared_topics(),
        citations=evidence.citations(),
        notes=notes,
        provenance=provenance_of(snapshot, request, period, adviser.method, adviser.eta),
    )


def _maa_parts(
    adviser: Adviser, maa: Triadic, a: int, b: int
) -> tuple[list[LayerPart], list[TriadPart], list[Middle], int]:
    directory = directory_of(adviser.snapshot)
    by_layer, by_middle = dict.fromkeys(maa.layers, 0.0), np.zeros(len(directory.visible))
    found, triads = maa.middles(a, b), []
    for (left, right), (authors, contributions) in found.items():
        score = float(contributions.sum())
        name = f"{LAYER_NAMES[left]} + {LAYER_NAMES[right]}"
        triads.append(TriadPart(a_layer=left, b_layer=right, name=name, middles=len(authors), score=score))
        by_layer[left] += score / 2
        by_layer[right] += score / 2
        by_middle[authors] += contributions
    shown = np.flatnonzero(by_middle * directory.visible)
    leaders = shown[np.argsort(-by_middle[shown], kind="stable")[:MOST_LISTED]]
    of_a, of_b = (
        {name: np.isin(leaders, maa.network.layer(name).neighbours(end)) for name in maa.scales}
        for end in (a, b)
    )
    middles = [
        Middle(
            author=person,
            score=by_middle[leaders[row]],
            a_layers=[name for name, linked in of_a.items() if linked[row]],
            b_layers=[name for name, linked in of_b.items() if linked[row]],
        )
        for row, person in enumerate(directory.people(leaders))
    ]
    layers = [LayerPart(layer=name, name=LAYER_NAMES[name], score=score) for name, score in by_layer.items()]
    return layers, triads, middles, int(np.count_nonzero(by_middle))


def _standing(adviser: Adviser, a: int, b: int, score: float, joint_papers: int) -> Standing:
    snapshot, suggester, method = adviser.snapshot, adviser.suggester, adviser.method
    first, second = (person.name for person in directory_of(snapshot).people([a, b]))
    passing = filters.conditions(snapshot, adviser.options, adviser.period, with_cv=adviser.with_cv)
    failed = [name for name, mask in (*passing.items(), *suggester.own_filters(a)) if not mask[b]]
    among = held_to(adviser.options, filtered=bool(passing))
    among = among and f" among {among}"
    rank = None
    cause: Cause
    if joint_papers:
        cause, why = "coauthors", f"they have already written {counted(joint_papers, 'paper')} together"
    elif not directory_of(snapshot).visible[b]:
        cause, why = "hidden", "an analyst has hidden them"
    elif failed:
        cause, why = "filtered", f"they do not pass the filter {' or '.join(failed).replace('_', ' ')}"
    elif score <= 0:
        causes = adviser.why_unscored(a, first), adviser.why_unscored(b, second)
        cause, why = (
            "no_score",
            ", and ".join([f"their score {by_method(method)} is 0", *filter(None, causes)]),
        )
    else:
        ranked = replace(suggester, count=max(suggester.count, DEEPEST_RANK)).top(a)[0].tolist()
        rank = ranked.index(b) + 1 if b in ranked else None
        place = f"number {rank}" if rank else f"below number {max(DEEPEST_RANK, suggester.count):,}"
        cause = "listed" if rank and rank <= suggester.count else "outranked"
        why = f"they are {place}{among} {by_method(method)}, and the list holds {suggester.count}"
    explanation = (
        f"{second} is number {rank} on the list of {first}{among}, {by_method(method)}."
        if cause == "listed"
        else f"{second} is not on the list of {first}: {why}."
    )
    return Standing(
        method=method,
        listed=cause == "listed",
        rank=rank,
        cause=cause,
        filters=failed,
        explanation=explanation,
    )
