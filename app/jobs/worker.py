"""Runs long work in a process of its own.

There it cannot hold the service's interpreter lock, its memory goes back to the system when it ends, and
cancelling it is killing it, which every write is made to survive.
"""

import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from importlib import import_module
from threading import Thread

from app.contracts.answers import Problem
from app.contracts.errors import EXPECTED_ERRORS, problem, problem_of
from app.core.progress import Progress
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
        # -P: a folder named `app` where the user stands must not be taken for ours.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # Ctrl-C is for the service, which then stops its workers
        )

    def run(self, settings: Settings, task: Task, progress: Progress) -> Problem | None:
        """Run one picklable task to its end, and return what went wrong, if anything."""
        with self._process as process, suppress(EOFError, OSError, pickle.UnpicklingError):
            assert process.stdin and process.stdout
            with closing(process.stdin):
                pickle.dump((settings, task), process.stdin)
                process.stdin.flush()
                while isinstance(message := pickle.load(process.stdout), tuple):
                    progress(*message)
            return message if isinstance(message, Problem) else None
        return problem(
            500, "The work stopped unexpectedly, perhaps for lack of memory. See the service's log."
        )

    def kill(self) -> None:
        self._process.kill()

    def discard(self) -> None:
        """End a worker that was never given a task."""
        with self._process:
            self.kill()


def _main() -> None:
    channel = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not land among the messages
    if sys.platform != "win32":
        os.nice(10)
    for module in IMPORTED_WHILE_WAITING:
        import_module(module)
    try:
        settings, task = pickle.load(sys.stdin.buffer)
    except EOFError:
        return
    Thread(target=_end_with_the_service, daemon=True).start()
    last_stage, last_time = "", 0.0

    def send(message: object) -> None:
        channel.write(pickle.dumps(message))
        channel.flush()

    def progress(stage: str, done: int, total: int) -> None:
        nonlocal last_stage, last_time
        if stage != last_stage or time.monotonic() - last_time > SECONDS_BETWEEN_REPORTS:
            last_stage, last_time = stage, time.monotonic()
            send((stage, int(done), int(total)))

    try:
        with closing(Workspace(settings, progress)) as workspace:
            task(workspace)
        send(None)
    except EXPECTED_ERRORS as error:
        send(problem_of(error))


def _end_with_the_service() -> None:
    os.read(0, 1)  # returns only when the service closes the pipe, or dies
    os._exit(0)


if __name__ == "__main__":
    _main()
