"""Compiles the numeric loops while installing, so that the first suggestion need not.

Run as `python -m app.features.suggestions.precompile`. It works on synthetic papers in a temporary folder.
"""

from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from app.features.imports.use_cases import load_entries
from app.features.suggestions.models import ListOptions
from app.features.suggestions.use_cases import suggest_everyone
from app.workspace.settings import Settings
from app.workspace.workspace import Workspace
from loaders.synthetic.corpus import synthetic_records

AUTHORS = 300  # enough to fit the ranker


def main() -> None:
    with TemporaryDirectory() as home:
        # No database or cluster that the environment names is touched.
        settings = Settings(home=Path(home), neo4j_uri=None, dask_scheduler=None, read_only=False)
        with closing(Workspace(settings)) as workspace:
            load_entries(workspace, synthetic_records(AUTHORS), ["synthetic"])
            suggest_everyone(workspace, ListOptions())


if __name__ == "__main__":
    main()
