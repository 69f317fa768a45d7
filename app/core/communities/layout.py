"""Places a network's nodes for drawing: links pull, all nodes repel, and gravity keeps components in view."""

import numpy as np

from app.core.arrays import Floats, Ints
from app.core.kernels.bits import compiled

ROUNDS = 250
GRAVITY = 1.0
NEAREST = 0.01  # a squared distance that keeps the push between two nodes finite
CIRCLE_GAP = 0.45  # of the mean radius; it leaves room for lines and labels
LANDSCAPE = np.array([0.012, 0.03])  # gravity across and up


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


def fill_disc(places: Floats) -> Floats:
    """Spreads places over a disc of radius 1, keeping neighbours together but off each other.

    Each moves most of the way to its own seed of a sunflower's head, by the least movement in all.
    """
    from scipy.optimize import linear_sum_assignment  # slow to import

    numbers = np.arange(len(places))
    radii, angles = np.sqrt((numbers + 0.5) / len(places)), numbers * np.pi * (3 - np.sqrt(5))
    seeds = radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
    distances = np.hypot(*places.T)
    places = (
        places
        * (radii[np.argsort(np.argsort(distances, kind="stable"))] / np.maximum(distances, 1e-12))[:, None]
    )
    spread: Floats = 0.3 * places + 0.7 * seeds[linear_sum_assignment(-places @ seeds.T)[1]]
    return spread


def pack_circles(radii: Floats, closeness: Floats) -> Floats:
    """The centres of circles that do not overlap, in a landscape, with close ones side by side."""
    radii = np.maximum(radii, 0.9 * radii.mean())  # a small circle's label needs room too
    count, gap = len(radii), CIRCLE_GAP * radii.mean()
    extent = np.sqrt(np.square(radii + gap).sum())
    places = np.random.default_rng(0).uniform(-extent, extent, (count, 2))
    pulls = np.square(closeness) * (1 - np.eye(count))
    pulls /= np.maximum(pulls.sum(axis=1, keepdims=True), 1e-12)
    pulls = (pulls + pulls.T) / 2
    # The circles pass through each other at first, so that each can reach its neighbours.
    for warmth in np.concatenate([np.linspace(1, 0, 2 * ROUNDS), np.zeros(ROUNDS)]):
        offsets = places[:, None] - places
        distances = np.maximum(np.hypot(offsets[..., 0], offsets[..., 1]), 1e-9)
        overlaps = np.maximum(radii[:, None] + radii + gap - distances, 0) * (1 - np.eye(count))
        forces = (1 - 0.9 * warmth) * overlaps / 2 / distances - 0.15 * warmth * pulls
        forces += warmth * 0.05 * extent**2 / count / np.maximum(distances, gap) ** 2
        places += (forces[..., None] * offsets).sum(axis=1) - np.sqrt(warmth) * LANDSCAPE * places
    return places
