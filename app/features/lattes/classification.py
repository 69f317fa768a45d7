"""The Lattes study's classifiers under both protocols."""

from typing import Any

import numpy as np

from app.contracts.filters import PeopleFilter
from app.core.arrays import Floats
from app.core.classification import judging
from app.core.classification.classifiers import CLASSIFIERS, MAX_KNN_PAIRS
from app.core.classification.features import MULTIPLEX, PLACES, feature_columns
from app.core.classification.protocols import (
    Design,
    Examples,
)
from app.core.errors import MethodError
from app.core.layers.corpus import UNKNOWN
from app.features.lattes.designs import design_of
from app.features.lattes.models.classification import (
    Classification,
    ClassifierResult,
    ClassifyRequest,
    ForwardProtocol,
    PopulationResult,
    Protocols,
    Scores,
    StepSize,
    StudyProtocol,
)
from app.features.lattes.populations import list_notes, population_names
from app.output.curves import thinned_curve
from app.workspace.periods import three_periods
from app.workspace.scoring import empty_layer_notes
from app.workspace.snapshot import Snapshot
from app.workspace.workspace import Workspace

FEW_TEST_LINKS = 100


def classify(workspace: Workspace, request: ClassifyRequest) -> Classification:
    snapshot, filters = workspace.snapshot(), request.populations()
    periods = three_periods(snapshot, request.periods)
    results = []
    for people, name in zip(filters, population_names(filters), strict=True):
        try:
            results.append(_population_result(workspace, snapshot, request, people, name))
        except MethodError as error:
            raise MethodError(f"Of {name}: {error}") from error
    first, *others = results
    return Classification(
        **dict(first),
        periods=list(map(str, periods)),
        versus=others[0] if others else None,
        provenance=snapshot.provenance(
            request,
            ",".join(map(str, periods)),
            max_team_size=request.max_team_size or snapshot.settings.max_team_size,
        ),
    )


def _population_result(
    workspace: Workspace, snapshot: Snapshot, request: ClassifyRequest, people: PeopleFilter, name: str
) -> PopulationResult:
    workspace.progress("Sampling pairs and computing their features", 0, 0)
    study, study_notes = design_of(snapshot, request, people, "study")
    forward, forward_notes = design_of(snapshot, request, people, "forward")
    classifiers = [one for one in CLASSIFIERS if one in (request.classifiers or CLASSIFIERS)]
    new_links = len(forward.steps[-1].links)
    notes = [
        *list_notes(snapshot, [people]),
        *_missing_data_notes(study, forward),
        *study_notes,
        *forward_notes,
    ]
    if "knn" in classifiers and max(len(study.train.labels), len(forward.train.labels)) > MAX_KNN_PAIRS:
        notes.append(
            f"k-nearest neighbours was fitted on at most {MAX_KNN_PAIRS:,} of the training pairs, drawn at random."
        )

    def results(design: Design, protocol: str, top: int | None) -> dict[str, ClassifierResult]:
        verdicts = judging.judge(
            design,
            classifiers,
            request.seed,
            workspace.progress,
            f"Fitting the classifiers: {protocol} protocol",
        )
        return {
            one: ClassifierResult(
                **dict(_scores(verdict.margins, design.test, top)), importance=verdict.importance
            )
            for one, verdict in verdicts.items()
        }

    protocols = Protocols(study=_study_protocol(study), forward=_forward_protocol(forward))
    return PopulationResult(
        population=name,
        study=results(study, "study", None),
        forward=results(forward, "forward", new_links),
        protocols=protocols,
        forward_baseline=_scores(
            forward.test.features[:, forward.scores.index("aa_c")], forward.test, new_links
        ),
        importance=judging.topological_importance(study, request.seed),
        notes=notes,
    )


def _scores(margins: Floats, test: Examples, top: int | None) -> Scores:
    ranking = judging.weighted_ranking(margins, test)
    metrics = judging.at_the_top(ranking, top) if top else judging.over_both_classes(margins, test)
    return Scores(
        **metrics._asdict(),
        came_true=metrics.precision if top else judging.link_precision(margins, test),
        auc=ranking.auc,
        auc_interval=ranking.auc_interval,
        roc=thinned_curve(*ranking.roc_curve()),
    )


def _sizes(design: Design) -> dict[str, Any]:
    steps = [
        StepSize(
            features=str(step.before.period),
            labels=str(step.after.period),
            researchers=len(step.roster),
            candidate_pairs=step.candidate_count,
            links=len(step.links),
        )
        for step in design.steps
    ]
    return {"steps": steps, "train_pairs": len(design.train.labels), "test_pairs": len(design.test.labels)}


def _study_protocol(design: Design) -> StudyProtocol:
    links = sum(len(step.links) for step in design.steps)
    return StudyProtocol(
        **_sizes(design),
        base_rate=float(design.test.labels.mean()),
        natural_base_rate=links / sum(step.candidate_count for step in design.steps),
        repeat_share=sum(step.repeat_count for step in design.steps) / links,
    )


def _forward_protocol(design: Design) -> ForwardProtocol:
    step = design.steps[-1]
    return ForwardProtocol(
        **_sizes(design),
        base_rate=len(step.links) / step.candidate_count,
        new_links=len(step.links),
        sampled=len(design.test.labels) < step.candidate_count,
    )


def _missing_data_notes(study: Design, forward: Design) -> list[str]:
    notes = []
    for name, design in (("The study protocol", study), ("The forward protocol", forward)):
        columns = feature_columns(design.scores)
        unknown = [place for place in PLACES if np.all(design.train.features[:, columns[place]] == UNKNOWN)]
        if unknown:
            dated = " from dated affiliations" if design is forward else ""
            notes.append(f"{name} knows no one's {' or '.join(unknown)}{dated}, and does without.")
        if (links := int(design.test.labels.sum())) < FEW_TEST_LINKS:
            notes.append(f"{name} is tested on only {links} links, so its figures are rough.")
    if set(MULTIPLEX) <= set(study.scores):
        notes += [note for step in study.steps for note in empty_layer_notes(step.before, ("r", "k"))]
    return notes
