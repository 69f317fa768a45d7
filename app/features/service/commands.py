from __future__ import annotations

import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli import terminal
from app.cli.command import plain_command, refusals
from app.contracts.answers import Answer
from app.features.imports.models import LoadRequest

if TYPE_CHECKING:
    from app.workspace.settings import Settings
    from app.workspace.workspace import Workspace

Host = Annotated[str, typer.Option(help="The address to listen on. Any but loopback needs API keys")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on; 0 takes a free one")]
LOOPBACK, PORT = "127.0.0.1", 8000


@plain_command
def serve(
    paths: Annotated[list[Path] | None, typer.Argument(help="Files or folders to load first")] = None,
    host: Host = LOOPBACK,
    port: Port = PORT,
) -> None:
    """Serve the page and the REST API.

    Example: collabcast serve exports/
    """
    from app.features.imports.use_cases import load
    from app.workspace.settings import read_settings

    with refusals():
        first = (lambda workspace: load(workspace, LoadRequest(paths=paths))) if paths else None
        _serve(read_settings(), host, port, first, open_browser=False)


@plain_command
def demo(
    authors: Annotated[int, typer.Option(min=50, max=2_000_000, help="How many people to invent")] = 2500,
    seed: Annotated[int, typer.Option(min=0, help="The same seed gives the same corpus")] = 0,
    host: Host = LOOPBACK,
    port: Port = PORT,
    browser: Annotated[bool, typer.Option(help="Open the page, when run from a terminal")] = True,
) -> None:
    """Serve a synthetic corpus, apart from your own data.

    Example: collabcast demo --authors 25000
    """
    from app.features.service.demo import demo_settings, load_demo
    from app.workspace.settings import read_settings

    with refusals():
        settings = demo_settings(read_settings(), authors, seed)
        opens = browser and sys.stdout.isatty()
        _serve(
            settings, host, port, lambda workspace: load_demo(workspace, authors, seed), open_browser=opens
        )


def _serve(
    settings: Settings,
    host: str,
    port: int,
    first: Callable[[Workspace], Answer] | None,
    *,
    open_browser: bool,
) -> None:
    from app.api.server import listen, run
    from app.features.service.warm_up import warm_up
    from app.jobs.serving import ServingWorkspace
    from app.workspace.folders import as_only_service
    from app.workspace.workspace import Workspace

    with listen(settings, host, port) as listener, as_only_service(settings):
        url = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        if first:
            with terminal.progress_bar() as progress, closing(Workspace(settings, progress)) as workspace:
                answer = first(workspace)
            terminal.show(answer)
        serving = ServingWorkspace(settings, warm_up)
        with terminal.progress_bar() as progress:
            serving.prepare(progress)

        def announce() -> None:
            typer.echo(f"Collabcast is at {url} (Ctrl-C stops it)")
            if open_browser:
                typer.launch(url)

        run(serving, listener, announce)
