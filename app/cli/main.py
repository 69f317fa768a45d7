"""The `collabcast` command."""

import atexit
import gc
import sys
from io import TextIOWrapper
from typing import Annotated, cast

import typer

from app.cli.command import cli
from app.contracts.answers import product_version
from app.contracts.features import feature_modules

OBJECTS_BETWEEN_COLLECTIONS = 100_000

list(feature_modules("commands"))  # importing a module registers its commands


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"collabcast {product_version()}")
        raise typer.Exit


@cli.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Print the version")
    ] = False,
) -> None:
    pass


def main() -> None:
    # Redirected output would take the locale's encoding, which may lack the letters of a name.
    cast(TextIOWrapper, sys.stdout).reconfigure(encoding="utf-8")
    # Most of a command is importing libraries, whose objects the collector would scan over and over.
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    cli(prog_name="collabcast")
