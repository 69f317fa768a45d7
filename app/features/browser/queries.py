"""The ready queries and the style sheet for Neo4j Browser."""

from importlib.resources import files

from app.features.browser.models import BrowserQueries
from app.workspace.workspace import Workspace


def browser_queries(workspace: Workspace) -> BrowserQueries:
    texts = {
        one.name: one.read_text(encoding="utf-8") for one in files("cypher").joinpath("browser").iterdir()
    }
    return BrowserQueries(
        queries={
            name.removesuffix(".cypher"): texts[name] for name in sorted(texts) if name.endswith(".cypher")
        },
        style_sheet=texts["collabcast.grass"],
        max_team_size=workspace.settings.max_team_size,
    )
