"""The whole multiplex study, and the preparation that comes before it."""

from app.core.corpus import Period
from app.core.errors import MethodError
from app.core.network import Network
from app.core.split import check_order
from app.core.windows import Window, growing_windows, recommended_window, top_keywords
from app.services.errors import RequestError
from app.services.models.evaluation import EvaluateRequest, PaperChoice
from app.services.models.study import (
    CoreStudy,
    NameCount,
    Preparation,
    PrepareRequest,
    Study,
    StudyRequest,
    WindowSize,
)
from app.services.models.sweep import GridChoice, SweepRequest
from app.services.scoring import network_of, venue_counts
from app.services.snapshot import Snapshot
from app.services.studies.evaluation import evaluate_snapshot
from app.services.studies.sweep import grid_of, sweep_snapshot
from app.services.workspace import Workspace

TOP_KEYWORDS = 20
TOP_VENUES = 10
TEST_YEARS = 5


def prepare(workspace: Workspace, request: PrepareRequest) -> Preparation:
    snapshot = workspace.snapshot()
    period = snapshot.period(request.years)
    return _preparation(snapshot, request, period, period)


def study_periods(snapshot: Snapshot, request: StudyRequest) -> tuple[Period, Period]:
    """Years that are not given: the test takes the last third, up to five years, and training the rest."""
    loaded = snapshot.period()
    train, test = (snapshot.period(years) if years else None for years in (request.train, request.test))
    if not test:
        held_out = min(TEST_YEARS, max(1, (loaded.last - loaded.first + 1) // 3))
        first = train.last + 1 if train else loaded.last - held_out + 1
        test = Period(first, min(first + TEST_YEARS - 1, loaded.last))
    train = train or Period(loaded.first, test.first - 1)
    if train.first > train.last or test.first > test.last:
        raise RequestError(
            f"The study needs training years and later test years, and the papers span {loaded}. "
            "Leave years for both, or load more."
        )
    check_order(train, test)
    return train, test


def study(workspace: Workspace, request: StudyRequest) -> Study:
    snapshot = workspace.snapshot()
    train, test = study_periods(snapshot, request)
    grid_of(request)
    cores: list[CoreStudy] = []
    notes = []
    for k_min in sorted(set(request.k_min)):
        split = request.model_dump(include=set(PaperChoice.model_fields))
        split |= {"train": str(train), "test": str(test), "k_min": k_min}
        grid = request.model_dump(include=set(GridChoice.model_fields))
        try:
            evaluation = evaluate_snapshot(workspace, snapshot, EvaluateRequest(**split, eta=request.eta))
        except MethodError as error:
            if not cores:
                raise
            notes.append(f"There are no results at k_min = {k_min}. {error}")
            continue
        sweep = sweep_snapshot(workspace, snapshot, SweepRequest(**split, **grid))
        cores.append(CoreStudy(evaluation=evaluation, sweep=sweep))
    workspace.progress("Measuring windows", 0, 0)
    settled = cores[0].evaluation.provenance.parameters | {"k_min": request.k_min}
    return Study(
        preparation=_preparation(snapshot, request, Period(train.first, snapshot.period().last), train),
        cores=cores,
        notes=notes,
        provenance=snapshot.provenance(request, train, None, **settled),
    )


def _preparation(snapshot: Snapshot, request: PaperChoice, span: Period, counted: Period) -> Preparation:
    network = network_of(snapshot, span, request.max_team_size, request.venues)
    unlimited = Network(snapshot.corpus, span, int(snapshot.corpus.team_size.max()), network.venues)
    windows = growing_windows(network)
    counted_network = network.over(counted)
    keywords, uses = top_keywords(counted_network, TOP_KEYWORDS)
    venues = venue_counts(snapshot.papers["venue"].gather(counted_network.papers)).head(TOP_VENUES)
    return Preparation(
        papers=len(network.papers),
        papers_too_large=len(unlimited.papers) - len(network.papers),
        max_team_size=network.max_team_size,
        windows=list(map(_size, windows)),
        recommended=_size(recommended_window(windows)),
        counted_years=str(counted),
        top_keywords=[
            NameCount(name=name, papers=count)
            for name, count in zip(snapshot.keywords["name"].gather(keywords), uses.tolist(), strict=True)
        ],
        top_venues=[NameCount(**row) for row in venues.iter_rows(named=True)],
        provenance=snapshot.provenance(request, span, max_team_size=network.max_team_size),
    )


def _size(window: Window) -> WindowSize:
    return WindowSize(
        years=str(window.period),
        width=window.period.last - window.period.first + 1,
        authors=window.authors,
        giant_component=window.giant_component,
        giant_share=window.giant_share,
    )
