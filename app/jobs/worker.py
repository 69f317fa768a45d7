"""Runs long work in a process of its own.

There it cannot hold the service's interpreter lock, its memory goes back to the system when it ends, and
cancelling it is killing it, which every write is made to survive.
"""

import multiprocessing
import os
import signal
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import closing, suppress
from importlib import import_module
from multiprocessing.connection import Connection, wait
from threading import Thread

from app.contracts.answers import Problem
from app.contracts.errors import EXPECTED_ERRORS, problem, problem_of
from app.core.progress import Progress
from app.workspace.cluster import end_with_parent
from app.workspace.settings import Settings
from app.workspace.workspace import Workspace

Task = Callable[[Workspace], object]
SECONDS_BETWEEN_REPORTS = 0.1
IMPORTED_WHILE_WAITING = (
    "app.features.imports.use_cases",
    "app.output.reports",
    "app.features.service.warm_up",
)


class Worker:
    """Starts at once and imports its libraries, so one made ahead of need begins its task without delay."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_main, args=[theirs], daemon=True)
        with theirs:
            self._process.start()

    def run(
        self, settings: Settings, task: Task, progress: Progress, *, confidential: bool = False
    ) -> Problem | None:
        """Run one picklable task to its end, and return what went wrong, if anything."""
        try:
            with self._pipe, suppress(EOFError, OSError):
                self._pipe.send((settings, task, confidential))
                while isinstance(message := self._pipe.recv(), tuple):
                    progress(*message)
                return message if isinstance(message, Problem) else None
            return problem(
                500, "The work stopped unexpectedly, perhaps for lack of memory. See the service's log."
            )
        finally:
            self._process.join()

    def kill(self) -> None:
        """Returns once the process can change nothing more."""
        self._process.kill()
        wait([self._process.sentinel])


def _main(pipe: Connection) -> None:
    multiprocessing.current_process().daemon = False  # a job may start processes of its own
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the service, which then stops its workers
    Thread(target=end_with_parent, daemon=True).start()
    if sys.platform != "win32":
        os.nice(10)
    for module in IMPORTED_WHILE_WAITING:
        import_module(module)
    try:
        settings, task, confidential = pipe.recv()
    except EOFError:
        return
    last_stage, last_time = "", 0.0

    def progress(stage: str, done: int, total: int) -> None:
        nonlocal last_stage, last_time
        if stage != last_stage or time.monotonic() - last_time > SECONDS_BETWEEN_REPORTS:
            last_stage, last_time = stage, time.monotonic()
            pipe.send((stage, int(done), int(total)))

    try:
        with closing(Workspace(settings, progress)) as workspace:
            task(workspace)
        pipe.send(None)
    except EXPECTED_ERRORS as error:
        pipe.send(problem_of(error))
    except Exception as error:
        if not confidential:
            raise
        # Its message may quote the input.
        sys.exit("".join([*traceback.format_tb(error.__traceback__), type(error).__name__]))
