"""Each feature as a command and as a request, with arguments drawn from the corpus."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from app.directory.search import directory_of
from app.workspace.scoring import network_of
from app.workspace.snapshot import Snapshot
from benchmarks.clients import some_authors
from benchmarks.harness import CORPORA

SYNTHETIC_PERIODS = ("2005-2016", "2017-2024")
REVIEWERS, APPLICANTS = 200, 2000
COHORT = 100
LARGEST_CORE = 6000  # about the paper's; all-pairs work grows with its square


@dataclass(frozen=True)
class Feature:
    name: str
    command: list[object]
    route: str = ""  # a method and a path
    fields: dict[str, Any] = field(default_factory=dict)


def common_topics(snapshot: Snapshot) -> list[str]:
    used = snapshot.tables["HAS_KEYWORD"]["target"].value_counts().sort("count", "target", descending=True)
    return snapshot.keywords["name"].gather(used["target"][20:24]).to_list() or ["parsing", "translation"]


def advice(snapshot: Snapshot, folder: Path, store: str) -> Iterator[Feature]:
    def listed(name: str, people: list[str]) -> Path:
        (folder / name).write_text("\n".join(people), encoding="utf-8")
        return folder / name

    people = some_authors(snapshot, REVIEWERS + APPLICANTS)
    one, other, panel = people[0], people[1], people[:REVIEWERS]
    name, topics = (
        directory_of(snapshot).person(directory_of(snapshot).resolve(one)).name,
        common_topics(snapshot),
    )
    lists = {"reviewers": panel, "applicants": people[REVIEWERS:]}
    own_list = f"GET authors/{one}/suggestions"
    yield Feature("stats", ["stats"], "GET stats")
    yield Feature("authors", ["authors", name], "GET authors", {"q": name})
    yield Feature("profile", ["profile", one], f"GET authors/{one}")
    yield Feature("filter-values", ["filter-values", "topic"], "GET filter-values", {"field": "topic"})
    yield Feature("suggest", ["suggest", one], own_list)
    yield Feature(
        "suggest, filtered",
        ["suggest", one, "--active-within", 3, "--worth-introducing"],
        own_list,
        {"active_within": 3, "worth_introducing": True},
    )
    yield Feature(
        f"suggest, {REVIEWERS} people",
        ["suggest", "--authors-file", listed("batch", panel)],
        "POST suggestions",
        {"authors": panel},
    )
    if store == "neo4j":  # where everyone's lists go into the graph, and not into a file
        yield Feature(
            "publish by `aa_c`", ["publish", "--method", "aa_c"], "POST publish", {"method": "aa_c"}
        )
    else:
        everyone = ["suggest", "--everyone", "--output", folder / "everyone.csv"]
        yield Feature("suggest, everyone", everyone, "POST suggestions/everyone")
    yield Feature("pair", ["pair", one, other], "GET pair", {"a": one, "b": other})
    yield Feature("partners", ["partners", *topics], "POST partners", {"keywords": topics})
    yield Feature("team", ["team", *topics], "POST team", {"keywords": topics})
    screen = ["conflicts", *(f"--{role}={listed(role, members)}" for role, members in lists.items())]
    yield Feature(f"conflicts, {REVIEWERS} by {APPLICANTS:,}", screen, "POST conflicts", lists)
    yield Feature("map", ["map", "--people", 6000], "GET map", {"people": 6000})
    yield Feature("bridges", ["bridges"], "GET bridges")
    yield Feature("duplicates", ["duplicates"], "GET duplicates")
    yield Feature("network", ["network", folder / "network.graphml"], "GET network")
    yield Feature("export", ["export"], "GET export")
    yield Feature("backup", ["backup", folder / "ledger.zip"])


def studies(snapshot: Snapshot, corpus: int | str, folder: Path) -> Iterator[Feature]:
    def feature(name: str, **fields: Any) -> Feature:
        options = [f"--{option.replace('_', '-')}={value}" for option, value in fields.items()]
        if name == "study":
            fields["k_min"] = [fields["k_min"]]
        return Feature(name, [name, *options], f"POST {name}", fields)

    train, test = SYNTHETIC_PERIODS if isinstance(corpus, int) else CORPORA[corpus][1:]
    first, last = map(int, train.split("-"))
    periods = f"{first}-{last - 4},{last - 3}-{last},{test}"
    degrees = np.minimum(
        *(network_of(snapshot, snapshot.period(one)).layer("c").degrees for one in (train, test))
    )
    k_min = max(3, int(np.sort(degrees)[-LARGEST_CORE:][0]) + 1)
    yield feature("backtest", train=train, test=test)
    people = directory_of(snapshot).table.filter(pl.col("first_year") <= last, pl.col("papers") >= 3)
    cohort = people["id"].sample(COHORT, seed=0).to_list()
    (folder / "cohort").write_text("\n".join(cohort), encoding="utf-8")
    command = ["impact", "--cohort", folder / "cohort", "--train", train, "--test", test]
    yield Feature(
        f"impact, {COHORT} people", command, "POST impact", {"cohort": cohort, "train": train, "test": test}
    )
    yield feature("prepare")
    yield feature("evaluate", train=train, test=test, k_min=k_min)
    yield feature("sweep", train=train, test=test, k_min=k_min)
    yield feature("study", train=train, test=test, k_min=k_min, step=0.25)
    for name in ("classify", "pair-table", "networks"):
        yield feature(name, periods=periods)


def correction(snapshot: Snapshot) -> Feature:
    one, other = snapshot.authors["id"][:2]
    return Feature("a correction", ["hide", one], "POST corrections", {"hide": [{"authors": [other]}]})
