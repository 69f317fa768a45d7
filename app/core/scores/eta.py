"""η: the weight of each layer in MAA."""

import math
import re
from collections.abc import Mapping
from typing import TypeAlias

from app.core.errors import MethodError
from app.core.layers.network import LAYER_NAMES

Eta: TypeAlias = Mapping[str, float]

DEFAULT_ETA: Eta = {"c": 0.85, "r": 0.10, "k": 0.05}
_SUM_TOLERANCE = 0.0015  # lets three weights of 0.333 pass


def format_eta(eta: Eta) -> str:
    return ",".join(f"{layer}={weight:.10g}" for layer, weight in eta.items())


_EXAMPLE = f"Write η like {format_eta(DEFAULT_ETA)}."


def check_eta(eta: Eta) -> dict[str, float]:
    """The weights in the layers' own order, with c, r and k always present."""
    for layer, weight in eta.items():
        if layer not in LAYER_NAMES:
            known = ", ".join(f"{code} ({name})" for code, name in LAYER_NAMES.items())
            raise MethodError(f"η names the layer {layer!r}, but the layers are {known}. {_EXAMPLE}")
        if not math.isfinite(weight) or weight < 0:
            raise MethodError(f"η gives {layer} the weight {weight:g}. Use a number from 0 to 1. {_EXAMPLE}")
    total = sum(eta.values())
    if abs(total - 1) > _SUM_TOLERANCE:
        scaled = {layer: round(weight / total, 4) for layer, weight in eta.items()} if total else DEFAULT_ETA
        raise MethodError(
            f"The weights of η sum to {total:g}. Make them sum to 1, as in {format_eta(scaled)}."
        )
    return {
        layer: float(eta.get(layer, 0)) for layer in LAYER_NAMES if layer in DEFAULT_ETA or eta.get(layer)
    }


def parse_eta(text: str) -> dict[str, float]:
    """Read weights written as `c=0.85,r=0.1,k=0.05`. A layer that is left out weighs 0."""
    eta: dict[str, float] = {}
    for part in re.findall(r"[^,;\s]+", re.sub(r"\s*=\s*", "=", text.lower())):
        layer, _, weight = part.partition("=")
        if layer in eta:
            raise MethodError(f"η gives the layer {layer} twice. {_EXAMPLE}")
        try:
            eta[layer] = float(weight)
        except ValueError:
            raise MethodError(f"In η, {part!r} is not a layer and its weight. {_EXAMPLE}") from None
    return check_eta(eta)
