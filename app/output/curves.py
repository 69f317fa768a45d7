"""Curves with few enough points to send and draw."""

from app.contracts.answers import Curve
from app.core.arrays import Floats
from app.core.evaluation.metrics import thin_curve

CURVE_POINTS = 240


def thinned_curve(x: Floats, y: Floats) -> Curve:
    x, y = thin_curve(x, y, CURVE_POINTS)
    return Curve(x=x.round(9).tolist(), y=y.round(9).tolist())
