"""What the classifiers, the features and the figures of the Lattes study are called, and what they mean."""

from app.contracts.answers import Table
from app.contracts.methods import METHOD_TEXTS

CLASSIFIER_TITLES = {
    "logistic_regression": "Logistic regression",
    "knn": "k-nearest neighbours",
    "naive_bayes": "Naive Bayes",
    "random_forest": "Random forest",
    "svm": "Linear SVM",
}
BASELINE = "Adamic-Adar alone"

# Each feature's title, and what it measures.
FEATURE_TEXTS = METHOD_TEXTS | {
    "weight": ("Collaboration weight", "Counts the papers that the two have already written together."),
    "city": ("City", "The cities of the two, and whether they are the same."),
    "state": ("State", "The states of the two, and whether they are the same."),
    "institution": ("Institution", "The institutions of the two, and whether they are the same."),
}
TITLES = CLASSIFIER_TITLES | {name: title for name, (title, _) in FEATURE_TEXTS.items()}

TERMS = Table(
    "terms",
    "What the terms mean",
    ["term", "meaning"],
    [
        ("Link", "Two people who write a paper together."),
        (
            "Study protocol",
            "The published test, on a sample in which half of the pairs are links. Pairs who had already "
            "written together count too, which makes it easy.",
        ),
        (
            "Forward protocol",
            "The test as in life, on the last period: only pairs who had never written together, of whom very "
            "few do. It predicts as many pairs as there were new links.",
        ),
        ("Base rate", "The share of the tested pairs that are links. Guessing is right this often."),
        ("Came true", "Of the pairs predicted to write together, the share who did."),
        (
            "Precision",
            "In the forward protocol, the same as “came true”. In the study protocol, as published, a mean over "
            "both classes: of “came true”, and of how often a pair predicted not to write together did not.",
        ),
        (
            "Recall",
            "Of the links, the share that were predicted. In the study protocol, a mean of this and of the same "
            "share among the other pairs.",
        ),
        (
            "F1",
            "One figure for precision and recall (their harmonic mean), high only if both are. In the study "
            "protocol, a mean over both classes. In the forward protocol the three are equal.",
        ),
        (
            "AUC",
            "How often a link is ranked above a pair that is none: 0.5 is guessing and 1 is perfect. It judges the "
            "whole order, so it can be high while the top of the list is mostly wrong.",
        ),
        ("Feature", "A fact about a pair in one period, from which a classifier predicts the next."),
    ],
)
