"""The 95% interval of observed over expected ties."""

import numpy as np
from scipy.special import gammaincinv

from app.core.arrays import Ints

Z = 1.96


def ties_per_paper(papers: Ints) -> float:
    """How many ties come with the paper of a typical tie: 1 where each tie has a paper of its own.

    >>> ties_per_paper(np.array([7, 7, 7, 8]))
    2.5
    """
    counts = np.unique(papers, return_counts=True)[1]
    return float(counts @ counts / len(papers)) if len(papers) else 1.0


def ratio_interval(observed: int, expected: float, burst: float, log_variance: float) -> tuple[float, float]:
    """Papers are the events, so the count has the exact Poisson interval of `observed / burst` of them.

    `log_variance` is the further doubt about the expectation. It widens both ends on the log scale.

    >>> [round(end, 2) for end in ratio_interval(10, 10, burst=1, log_variance=0)]
    [0.48, 1.84]
    >>> [round(end, 2) for end in ratio_interval(10, 10, burst=10, log_variance=0)]
    [0.03, 5.57]
    """
    events, scale, doubt = observed / burst, burst / expected, Z * np.sqrt(log_variance)
    high = gammaincinv(events + 1, 0.975)
    if not observed:
        return 0.0, float(scale * high * np.exp(doubt))
    below, above = (np.hypot(np.log(end / events), doubt) for end in (gammaincinv(events, 0.025), high))
    return float(scale * events * np.exp(-below)), float(scale * events * np.exp(above))
