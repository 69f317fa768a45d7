"""The `collabcast` command."""

import atexit
import gc
import pkgutil
import sys
from importlib import import_module
from io import TextIOWrapper
from typing import Annotated, cast

import typer

from app.cli import commands
from app.cli.command import PANELS, cli
from app.services.models.answers import product_version

OBJECTS_BETWEEN_COLLECTIONS = 100_000

for module in pkgutil.iter_modules(commands.__path__):
    import_module(f"{commands.__name__}.{module.name}")
cli.registered_commands.sort(key=lambda command: PANELS.index(str(command.rich_help_panel)))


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
    # Typer would first build the options of every command.
    named = [command for command in cli.registered_commands if [command.name] == sys.argv[1:2]]
    cli.registered_commands = named or cli.registered_commands
    cli(prog_name="collabcast")
