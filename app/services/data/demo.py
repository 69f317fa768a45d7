"""The demo: a synthetic corpus in a data folder of its own."""

from app.services.data.loading import load_entries
from app.services.data.stats import stats
from app.services.models.data import Stats
from app.services.settings import Settings
from app.services.workspace import Workspace
from loaders.synthetic import synthetic_records


def demo_settings(settings: Settings, authors: int, seed: int) -> Settings:
    """Always the embedded store, so invented people never reach a configured Neo4j."""
    home = settings.home / "demo" / f"{authors}-authors-seed-{seed}"
    return settings.model_copy(update={"home": home, "neo4j_uri": None, "read_only": False})


def load_demo(workspace: Workspace, authors: int, seed: int) -> Stats:
    if not workspace.ledger.manifest().imports:
        workspace.progress("Inventing a synthetic corpus", 0, 0)
        load_entries(workspace, synthetic_records(authors, seed), ["synthetic corpus"])
    return stats(workspace)
