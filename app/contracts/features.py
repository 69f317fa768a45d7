"""The features, each a folder of `app.features` in which the frames find its routes and commands."""

from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Literal

NAMES = (
    "service", "imports", "fetch", "people", "institutions", "lists", "map", "suggestions", "newcomer",
    "pair", "calls", "conflicts",
    "assignment", "bridges", "impact", "network", "browser", "duplicates", "corrections", "erasure",
    "backups", "backtest", "multiplex", "lattes", "periods",
)  # fmt: skip
# Folder and route tag, with the title of the help group, in the order of the help.
FEATURES = {name: name.capitalize() for name in NAMES}


def feature_modules(part: Literal["routes", "commands"]) -> Iterator[tuple[str, ModuleType]]:
    for name in NAMES:
        if find_spec(f"app.features.{name}") and find_spec(module := f"app.features.{name}.{part}"):
            yield name, import_module(module)
