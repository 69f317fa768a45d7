"""Places a network's nodes for drawing: links pull, all nodes repel, and gravity keeps components in view."""

import numpy as np

from app.core.arrays import Floats, Ints
from app.core.kernels.bits import compiled

ROUNDS = 250
GRAVITY = 1.0
NEAREST = 0.01  # a squared distance that keeps the push between two nodes finite


@compiled
def _repel(x: Floats, y: Floats, force_x: Floats, force_y: Floats) -> None:
    for other in range(len(x)):
        other_x, other_y = x[other], y[other]
        for node in range(len(x)):
            across, up = x[node] - other_x, y[node] - other_y
            push = 1 / (across * across + up * up + NEAREST)
            force_x[node] += across * push
            force_y[node] += up * push


def layout(nodes: int, links: Ints) -> Floats:
    """Nodes x 2, within -1 to 1. The same network always gets the same places."""
    radius = np.sqrt(nodes / GRAVITY)
    places = np.random.default_rng(0).uniform(-radius, radius, (2, nodes))
    ends, other_ends = links.ravel(), links[:, ::-1].ravel()
    degrees = np.bincount(ends, minlength=nodes)
    # Weaker pulls between hubs keep the centre from collapsing into a knot.
    pulls = 6 / np.sqrt(np.minimum(degrees[ends], degrees[other_ends]))
    for reach in radius * np.geomspace(0.3, 0.001, ROUNDS) if nodes else ():
        forces = -GRAVITY * places
        _repel(places[0], places[1], forces[0], forces[1])
        for axis, force in zip(places, forces, strict=True):
            force += np.bincount(ends, pulls * (axis[other_ends] - axis[ends]), nodes)
        moves = forces / (GRAVITY + np.bincount(ends, pulls, nodes))
        places += moves * reach / np.maximum(np.hypot(*moves), reach)
    scaled: Floats = places.T / np.abs(places).max(initial=1)
    return scaled
