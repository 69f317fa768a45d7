import numpy as np
import pytest
from sklearn import metrics

from app.core.evaluation.metrics import Ranking, thin_curve

DRAWS = {
    "continuous": lambda rng, labels: rng.random(len(labels)) + labels / 3,
    "signed": lambda rng, labels: rng.normal(labels, 1),
    "few values": lambda rng, labels: rng.poisson(0.3 + labels),
    "far apart": lambda rng, labels: (
        10.0 ** rng.choice([-300, -1, 0, 300], len(labels)) * (1 + rng.random(len(labels)))
    ),
    "single precision": lambda rng, labels: rng.random(len(labels), np.float32).round(2),
    "all zero": lambda rng, labels: np.zeros(len(labels)),
}


@pytest.mark.parametrize("draw", DRAWS)
def test_metrics_equal_scikit_learn(draw):
    rng = np.random.default_rng(0)
    labels = rng.random(5000) < 0.05
    scores = DRAWS[draw](rng, labels)
    ranking = Ranking.of(scores, labels)
    assert ranking.auc == pytest.approx(metrics.roc_auc_score(labels, scores), abs=1e-12)
    assert metrics.auc(*ranking.roc_curve()) == pytest.approx(ranking.auc, abs=1e-12)
    assert ranking.average_precision == pytest.approx(metrics.average_precision_score(labels, scores))
    precisions, recalls, _ = metrics.precision_recall_curve(labels, scores)
    ours = dict(zip(*ranking.precision_recall_curve(), strict=True))
    theirs = dict(
        zip(recalls[:-1], precisions[:-1], strict=True)
    )  # the last of a recall has its best precision
    assert all(ours[recall] == pytest.approx(precision) for recall, precision in theirs.items() if recall)
    assert ranking.base_rate == labels.mean()


def test_ties_at_the_cut_count_at_their_expected_value():
    ranking = Ranking.of(np.array([9, 5, 5, 5, 5, 0]), np.array([1, 1, 0, 0, 0, 1]))
    assert ranking.precision == pytest.approx((1 + 2 / 4) / 3)
    assert [ranking.hits_at(n) for n in (0, 1, 5, 6, 7)] == [0, 1, 2, 3, 3]


def test_precision_falls_at_once_where_a_long_tie_begins():
    ranking = Ranking.of(np.append(1, np.zeros(200)), np.arange(201) < 3)
    assert ranking.precision_recall_curve()[1] == pytest.approx([1, 2 / 101, 3 / 201])


def test_rounding_errors_are_ties_and_real_differences_are_not():
    labels = np.array([True, False])
    assert Ranking.of(np.array([0.1 + 0.2, 0.3]), labels).auc == 0.5
    assert Ranking.of(np.array([0.30000001, 0.3]), labels).auc == 1


def test_bounds_are_the_auc_of_the_worst_and_best_order():
    labels = np.array([1, 1, 1, 0, 0, 0, 0])
    worst, best = (metrics.roc_auc_score(labels, [p, p, 0, 2, 0, 0, 0]) for p in (1, 3))
    assert Ranking.of(np.array([1, 3, 0, 2, 0, 0, 0]), labels).auc_bounds == pytest.approx((worst, best))


def test_intervals_hold_the_truth_about_95_times_in_100():
    rng = np.random.default_rng(0)
    labels = np.arange(2000) < 200
    rankings = [Ranking.of(rng.normal(1.5 * labels, 1), labels) for _ in range(300)]
    for metric in ("auc", "precision", "average_precision"):
        truth = np.mean([getattr(ranking, metric) for ranking in rankings])
        low, high = np.array([getattr(ranking, f"{metric}_interval") for ranking in rankings]).T
        assert 0.92 <= np.mean((low <= truth) & (truth <= high)) < (0.98 if metric == "auc" else 1)


def test_a_thinned_curve_keeps_its_ends_and_its_corner():
    x = np.append(np.linspace(0, 0.01, 5000), 1)
    y = np.append(np.linspace(0, 0.4, 5000), 1)
    points = list(zip(*thin_curve(x, y, 100), strict=True))
    assert len(points) <= 100
    assert points[0] == (0, 0)
    assert points[-2:] == [(0.01, 0.4), (1, 1)]
