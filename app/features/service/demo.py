"""The demo: a synthetic corpus in a data folder of its own."""

from app.contracts.totals import Stats
from app.features.imports.use_cases import load_entries
from app.workspace.settings import Settings
from app.workspace.stats import stats
from app.workspace.workspace import Workspace
from loaders.synthetic.corpus import synthetic_records


def demo_settings(settings: Settings, authors: int, seed: int) -> Settings:
    """Always the embedded store, so invented people never reach a configured Neo4j."""
    home = settings.home / "demo" / f"{authors}-authors-seed-{seed}"
    return settings.model_copy(update={"home": home, "neo4j_uri": None, "read_only": False})


def load_demo(workspace: Workspace, authors: int, seed: int) -> Stats:
    if not workspace.writer.ledger.manifest().imports:
        workspace.progress("Inventing a synthetic corpus", 0, 0)
        load_entries(workspace, synthetic_records(authors, seed), ["synthetic corpus"])
    return stats(workspace)
