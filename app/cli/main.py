"""The `collabcast` command."""

import pkgutil
from importlib import import_module
from typing import Annotated

import typer

from app.cli import commands
from app.cli.command import PANELS, cli
from app.services.models.answers import product_version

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
    cli(prog_name="collabcast")
