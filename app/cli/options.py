"""The fields of a request as the parameters that Typer reads."""

from __future__ import annotations

import inspect
from collections.abc import Sequence
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import typer
from pydantic.fields import FieldInfo


def help_order(field: str, info: FieldInfo, arguments: Sequence[str]) -> tuple[int, bool]:
    return arguments.index(field) if field in arguments else len(arguments), not info.is_required()


def keyword(name: str, annotation: Any, default: Any) -> inspect.Parameter:
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def parameter_of(
    field: str, info: FieldInfo, flag: str, *, positional: bool, from_file: bool
) -> inspect.Parameter:
    parsed_as, choices = (Path, ()) if from_file else _parsed_as(info.annotation)
    text = info.description or ""
    if choices:
        text = f"{text.rstrip('.')}: {', '.join(choices)}".lstrip(": ")
    default = inspect.Parameter.empty if info.is_required() else info.get_default(call_default_factory=True)
    if not info.is_required() and (from_file or not isinstance(default, str | int | float)):
        default = None
    if positional:
        declared: Any = typer.Argument(metavar=flag, help=text)
    else:
        declared = typer.Option(f"{flag}/--no-{flag[2:]}" if default is True else flag, help=text)
    return keyword(field, Annotated[parsed_as | None, declared], default)


def _parsed_as(annotation: Any) -> tuple[Any, tuple[str, ...]]:
    """The type that Typer should read, and the choices if there are any. Pydantic checks the rest."""
    origin, inner = get_origin(annotation), [one for one in get_args(annotation) if one is not NoneType]
    if origin in (Annotated, Union, UnionType):
        return _parsed_as(inner[0])
    if origin is Literal:
        return str, tuple(map(str, inner))
    if origin in (list, tuple):
        item, choices = _parsed_as(inner[0])
        return list[item], choices  # type: ignore[valid-type]
    return annotation if annotation in (int, float, bool, Path) else str, ()
