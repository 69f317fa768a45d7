"""Turns a function of a workspace and a request into a command.

Each field of the request becomes an option, so names, defaults, limits and help are declared once, for REST
and the command line alike. Commands import their use case when they run, which keeps `--help` quick.
"""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer
from pydantic import ValidationError

from app.cli import terminal
from app.cli.options import help_order, keyword, parameter_of
from app.contracts.answers import Answer
from app.contracts.errors import EXPECTED_ERRORS, RequestError, describe_invalid, problem_of
from app.contracts.features import FEATURES
from app.contracts.requests import Request

if TYPE_CHECKING:
    from app.workspace.workspace import Workspace

F = TypeVar("F", bound=Callable[..., Answer])
FileReader = Callable[[Path], Any]

cli = typer.Typer(
    name="collabcast",
    help="Who is likely to work with whom, why, and how often that forecast is right.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, as the matching route does")]
Output = Annotated[
    Path | None,
    typer.Option(
        "--output", "-o", help="Write a .csv, .xlsx, .json or .html file, or a folder with them all"
    ),
]


@contextmanager
def refusals(as_json: bool = False) -> Iterator[None]:
    """End with the cause and the next step, not a traceback."""
    try:
        yield
    except BrokenPipeError:
        raise  # the reader, such as `head`, has had enough; Typer ends quietly
    except EXPECTED_ERRORS as error:
        found = problem_of(error)
        terminal.tell(f"Error: {found.detail}", "red")
        if as_json:
            typer.echo(found.model_dump_json().encode())
        raise typer.Exit(1) from error


@contextmanager
def opened_workspace(as_json: bool = False) -> Iterator[Workspace]:
    from app.workspace.settings import read_settings
    from app.workspace.workspace import Workspace

    with (
        refusals(as_json),
        terminal.progress_bar() as progress,
        closing(Workspace(read_settings(), progress)) as workspace,
    ):
        yield workspace


def _panel(function: Callable[..., object]) -> str:
    """A command is listed under the feature whose folder it is in."""
    return FEATURES[function.__module__.split(".")[2]]


def plain_command(function: Callable[..., None]) -> None:
    """Register a function that declares its own options and prints for itself."""
    cli.command(rich_help_panel=_panel(function))(function)


def command(
    kind: type[Request] = Request,
    *,
    arguments: Sequence[str] = (),
    files: Mapping[str, FileReader] = {},
    flags: Mapping[str, str] = {},
    group: typer.Typer = cli,
    name: str | None = None,
) -> Callable[[F], F]:
    """Register `function(workspace, request)`, which returns an answer.

    Fields in `arguments` are positional. A field in `files` takes a path, and its reader makes the value.
    `flags` names the options that are not called after their field.
    """

    def flag(field: str) -> str:
        return field.upper() if field in arguments else flags.get(field, f"--{field.replace('_', '-')}")

    def request_from(given: dict[str, Any]) -> Request:
        values = {
            field: files[field](value) if field in files else value
            for field, value in given.items()
            if value not in (None, []) and value != kind.model_fields[field].default
        }
        try:
            return kind(**values)
        except ValidationError as error:
            faults = [
                (tuple(flag(str(field)) for field in one["loc"][:1]), one["msg"]) for one in error.errors()
            ]
            raise RequestError(describe_invalid(list(faults))) from error

    def register(function: F) -> F:
        title = (inspect.getdoc(function) or "").partition("\n")[0].rstrip(".")

        def run(as_json: bool, output: Path | None, **given: Any) -> None:
            from app.output import reports

            with opened_workspace(as_json) as workspace:
                if output:
                    reports.check_output(output)
                answer = function(workspace, request_from(given))
                if output:
                    reports.save(answer, title, output, workspace.progress)
            if as_json:
                sys.stdout.buffer.writelines(part.rstrip(b"\n") + b"\n" for part in answer.json_parts())
            else:
                terminal.show(answer)
            if output:
                terminal.tell(f"Wrote {output}")
            raise typer.Exit(answer.exit_status())

        parameters = [
            parameter_of(field, info, flag(field), positional=field in arguments, from_file=field in files)
            for field, info in sorted(
                kind.model_fields.items(), key=lambda item: help_order(item[0], item[1], arguments)
            )
        ]
        parameters += [keyword("as_json", AsJson, False), keyword("output", Output, None)]
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        called = name or function.__name__.replace("_", "-")
        group.command(called, help=function.__doc__, rich_help_panel=_panel(function))(run)
        return function

    return register
