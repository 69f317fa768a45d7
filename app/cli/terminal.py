"""What people see: progress, sentences, tables and refusals. Users' text is shown, never interpreted."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import typer
from rich import box
from rich.console import Console
from rich.progress import (
    BarColumn,
    Progress,
    SpinnerColumn,
    TaskProgressColumn,
    TextColumn,
    TimeElapsedColumn,
)
from rich.table import Table as Grid
from rich.text import Text

from app.contracts.answers import Answer, Table
from app.output.display import cell_text, numeric_columns, provenance_line

Reporter = Callable[[str, int, int], None]
MAX_ROWS = 200
PIPED_WIDTH = 200
_running_bar: ContextVar[Progress] = ContextVar("running_bar")


def _plain(text: str, style: str = "") -> Text:
    return Text(re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text), style)


def tell(message: str, style: str = "") -> None:
    """Write to standard error, which leaves standard output to the answer."""
    Console(stderr=True, soft_wrap=True).print(_plain(message, style))


@contextmanager
def progress_bar() -> Iterator[Reporter]:
    console = Console(stderr=True)
    stage_name = TextColumn("{task.description}", markup=False)
    columns = SpinnerColumn(), stage_name, BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal, redirect_stdout=False
    ) as bar:
        _running_bar.set(bar)

        def report(stage: str, done: int, total: int) -> None:
            if not bar.tasks or bar.tasks[0].description != stage:
                for task in bar.task_ids:
                    bar.remove_task(task)
                bar.add_task(stage, total=total or None)
            bar.update(bar.task_ids[0], completed=done, total=total or None)

        yield report if console.is_terminal else lambda stage, done, total: None


def confirm(question: str) -> None:
    """End the command unless the user says yes. The progress bar would wipe the question, so it pauses."""
    bar = _running_bar.get()
    bar.stop()
    typer.confirm(_plain(question).plain, abort=True, err=True)
    bar.start()


def show(answer: Answer) -> None:
    console = Console(width=None if sys.stdout.isatty() else PIPED_WIDTH)
    for sentence in answer.sentences():
        console.print(_plain(sentence))
    for table in answer.tables():
        if table.rows and not table.file_only:
            console.print(Text(), _plain(table.title, "bold"), _grid(table), sep="\n")
            if len(table.rows) > MAX_ROWS:
                console.print(
                    Text(f"{len(table.rows) - MAX_ROWS:,} more rows; --output writes them all.", "dim")
                )
            if table.caption:
                console.print(_plain(table.caption, "dim"))
    console.print(_plain(f"\n{provenance_line(answer.provenance)}", "dim"))


def _grid(table: Table) -> Grid:
    shown = [
        (number, name) for number, name in enumerate(table.columns) if name not in table.file_only_columns
    ]
    numeric = numeric_columns(table)
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for number, name in shown:
        justify = "right" if numeric[number] else "left"
        grid.add_column(_plain(name), justify=justify, overflow="fold", no_wrap=name == "id")  # type: ignore[arg-type]
    for row in table.rows[:MAX_ROWS]:
        grid.add_row(*(_plain(cell_text(row[number], name)) for number, name in shown))
    return grid
