"""A 200 by 2,000 conflict screen against 200 single MAA suggestions, and the analyst's other jobs by REST."""

from collections.abc import Callable
from functools import partial

import httpx
import numpy as np

from benchmarks.harness import Bench, duration, seconds

REVIEWERS, APPLICANTS = 200, 2000
API = "/api/v1"


def run(bench: Bench) -> None:
    for size in bench.sizes:
        people = bench.snapshot(size).directory.table
        # Panels and applicants are drawn from those who have published lately, so they have ties to find.
        recent = people.filter(people["last_year"] >= people["last_year"].max() - 3)
        count = min(len(recent), REVIEWERS + APPLICANTS)
        drawn = recent[np.random.default_rng(0).choice(len(recent), count, replace=False)]
        bench.heading(f"The analyst's jobs: {size:,} synthetic authors")
        with bench.product(size).serve() as client:
            measure(bench, client, drawn["id"].to_list(), drawn["name"].to_list())


def warm_seconds(ask: Callable[[], httpx.Response]) -> float:
    ask().raise_for_status()
    return seconds(ask, repeat=3)


def measure(bench: Bench, client: httpx.Client, ids: list[str], names: list[str]) -> None:
    def single_suggestions() -> httpx.Response:
        return [client.get(f"{API}/authors/{one}/suggestions?method=maa") for one in ids[:REVIEWERS]][-1]

    def post(route: str, **request: object) -> Callable[[], httpx.Response]:
        return partial(client.post, f"{API}/{route}", json=request)

    def get(route: str, **request: str | int | list[str]) -> Callable[[], httpx.Response]:
        return partial(client.get, f"{API}/{route}", params=request)

    singles = warm_seconds(single_suggestions)
    for kind, people in (("ids", ids), ("names", names)):
        screen = post(
            "conflicts", reviewers=people[:REVIEWERS], applicants=people[REVIEWERS:], on="2024-06-30"
        )
        what = f"conflicts, {REVIEWERS} by {len(people) - REVIEWERS:,} {kind}"
        bench.versus(what, warm_seconds(screen), f"{REVIEWERS} single MAA suggestions", singles, "1×")

    topics, countries = (
        [one["value"] for one in get("filter-values", field=field, limit=200)().json()["values"]]
        for field in ("topic", "country")
    )
    own_list = f"authors/{ids[0]}/suggestions"
    jobs = {
        "suggest, filtered": get(own_list, country=countries[1], active_within=3, other_institutions=True),
        "suggest, worth introducing": get(own_list, worth_introducing=True),
        f"suggest, a batch of {REVIEWERS} by MAA": post("suggestions", authors=ids[:REVIEWERS], method="maa"),
        "pair": get("pair", a=ids[0], b=ids[1]),
        "partners, 8 topics": post("partners", keywords=topics[::25]),
        "team, 8 topics and 3 countries": post(
            "team", keywords=topics[::25], min_countries=3, max_per_institution=1
        ),
        "bridges, overall": get("bridges"),
        "bridges, between two countries": get("bridges", between=countries[:2]),
        "network as GraphML": get("network"),
    }
    for name, ask in jobs.items():
        bench.figure(name, duration(warm_seconds(ask)))
