"""What the ranker is told of a pair, and the weight of each feature before any corpus is seen."""

from typing import NamedTuple

from app.core.ranker.traits import TRAITS

# What each group of features measures. None says that a pair has something in common: the facts do that.
GROUPS = {
    "paths": "closeness along chains of co-authors",
    "citations": "citations from one to the other",
    "topics": "likeness of titles and keywords, theirs or their co-authors'",
    "references": "likeness of cited works, theirs or their co-authors'",
    "venues": "likeness of venues, theirs or their co-authors'",
    "places": "nearness of workplaces, and ties between their institutions",
    "activity": "the suggested person's recent activity",
}
CONTEXT = "context"  # features that change a pair's chance, but are no reason for it


class Feature(NamedTuple):
    group: str
    name: str
    prior: float


# Each enters as log(1 + strength / scale), where the scale is the strength below which it hardly counts.
LINK_SCALES = {
    Feature("paths", "walk of 3 steps", 0.08): 1e-4,
    Feature("paths", "walk of 4 steps", 0.1): 1e-4,
    Feature("paths", "resource allocation", 0.1): 0.01,
    Feature("paths", "recent resource allocation", 0.12): 0.003,
    Feature("paths", "last year's resource allocation", 0.05): 0.01,
    Feature("paths", "candidate's work with the asker's co-authors", 0.03): 0.1,
    Feature("citations", "asker cites candidate", 0.1): 0.03,
    Feature("citations", "candidate cites asker", 0.15): 0.03,
    Feature("places", "share in the same institution", 0.1): 0.002,
    Feature("places", "share in the same city", 0.3): 0.002,
    Feature("places", "density of ties between the institutions", 0.05): 1e-3,
    Feature("places", "share of the asker's institution's ties", 0.1): 3e-3,
    Feature("places", "ties through a third institution", 0.1): 1e-4,
    Feature("places", "candidate's work with the asker's institution", 0.05): 1e-3,
}
# Each kind of profile, with its group and its prior. It gives a cosine for each of the sides.
PROFILES = {
    "topics": ("topics", 0.5),
    "references": ("references", 0.4),
    "venues": ("venues", 0.2),
    "institutions": ("places", 0.15),
    "cities": ("places", 0.15),
    "countries": ("places", 0.15),
}
SIDES = ("the two", "asker's circle", "candidate's circle")
_TRAIT_PRIORS = {
    "recent papers": 0.15,
    "papers": 0.1,
    "recent small-team papers": 0.1,
    "active years": 0.1,
    "new co-authors": 0.1,
    "team size": -0.4,
    "co-authors' recent papers": -0.1,
    "share with other institutions": 0.3,
}
PAIR_FEATURES = (
    *LINK_SCALES,
    *(
        Feature(group, f"{name}: {side}", prior)
        for name, (group, prior) in PROFILES.items()
        for side in SIDES
    ),
)
FEATURES = (
    *PAIR_FEATURES,
    *(Feature("activity", trait, _TRAIT_PRIORS.get(trait, 0)) for trait in TRAITS),
    # A first paper takes two, so the asker's traits count as the candidate's do.
    *(Feature(CONTEXT, f"asker's {trait}", _TRAIT_PRIORS.get(trait, 0)) for trait in TRAITS),
    Feature(CONTEXT, "affinity", 0.2),
    Feature(CONTEXT, "elsewhere", 0),
)
