"""The five classifiers as seeded scikit-learn pipelines."""

from collections.abc import Callable
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

from app.core.arrays import Floats, Ints, Mask
from app.core.classification.features import PLACE_COLUMNS, PLACES
from app.core.errors import MethodError
from app.core.layers.corpus import UNKNOWN

ONE_HOT_VALUES = 40  # of each kind of place
NEIGHBOURS = 25
MAX_KNN_PAIRS = 3000  # every pair scored is compared with each of them
ROWS_AT_ONCE = 20_000


def _place_codes(features: Floats) -> Ints:
    """PLACES x the pair's two researchers x pairs."""
    return features[:, -PLACE_COLUMNS:].T.astype(np.int64).reshape(len(PLACES), 2, -1)


class PairEncoder(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Standardises log(1 + score), and adds up the two researchers' one-hot places.

    Only the commonest places get a column, so each kind has one more: whether the two share any such place.
    """

    def fit(self, features: Floats, labels: Mask | None = None) -> Self:
        self.scaler_ = StandardScaler().fit(np.log1p(features[:, :-PLACE_COLUMNS]))
        self.places_ = []
        for codes in _place_codes(features):
            values, counts = np.unique(codes[codes != UNKNOWN], return_counts=True)
            self.places_.append(values[np.argsort(-counts, kind="stable")[:ONE_HOT_VALUES]])
        return self

    def transform(self, features: Floats) -> Floats:
        columns = [self.scaler_.transform(np.log1p(features[:, :-PLACE_COLUMNS]))]
        for values, (low, high) in zip(self.places_, _place_codes(features), strict=True):
            columns.append(np.add(low[:, None] == values, high[:, None] == values, dtype=np.int8))
            columns.append(((low == high) & (low != UNKNOWN))[:, None])
        return np.hstack(columns, dtype=np.float64)


def forest(seed: int) -> RandomForestClassifier:
    return RandomForestClassifier(min_samples_leaf=3, random_state=seed)


# From the seed and the number of training pairs.
CLASSIFIERS: dict[str, Callable[[int, int], BaseEstimator]] = {
    "logistic_regression": lambda seed, pairs: LogisticRegression(solver="newton-cholesky"),
    "knn": lambda seed, pairs: KNeighborsClassifier(min(NEIGHBOURS, int(pairs**0.5) | 1), algorithm="brute"),
    # Unsmoothed, a place seen in one class alone would outweigh every other feature.
    "naive_bayes": lambda seed, pairs: GaussianNB(var_smoothing=0.01),
    "random_forest": lambda seed, pairs: forest(seed),
    "svm": lambda seed, pairs: LinearSVC(dual=False, random_state=seed),
}


def fit(name: str, features: Floats, labels: Mask, seed: int) -> Pipeline:
    if name == "knn":
        kept = np.random.default_rng(seed).permutation(len(labels))[:MAX_KNN_PAIRS]
        features, labels = features[kept], labels[kept]
    if not np.ptp(features, axis=0).any():
        raise MethodError(
            "There is nothing to learn from: the training pairs have no earlier co-authors or places to tell them "
            "apart. Choose a longer first period or a wider population."
        )
    return make_pipeline(PairEncoder(), CLASSIFIERS[name](seed, len(labels))).fit(features, labels)


def margins(pipeline: Pipeline, features: Floats) -> Floats:
    """Above 0 where a link is predicted. Probabilities would round to 1 and tie the best pairs."""

    def of(rows: Floats) -> Floats:
        found: Floats
        if hasattr(pipeline, "decision_function"):
            found = pipeline.decision_function(rows)
        elif isinstance(pipeline[-1], GaussianNB):
            found = np.diff(pipeline[-1].predict_joint_log_proba(pipeline[0].transform(rows)))[:, 0]
        else:
            found = pipeline.predict_proba(rows)[:, 1] - 0.5
        return found

    return np.concatenate(
        [of(rows) for rows in np.split(features, range(ROWS_AT_ONCE, len(features), ROWS_AT_ONCE))]
    )
