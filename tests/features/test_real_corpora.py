"""Filters against plain loops over the records."""

import json
from collections import Counter, defaultdict

import numpy as np
import pytest

from app.core.layers import ties
from app.core.layers.corpus import UNKNOWN
from app.features.suggestions.models import SuggestRequest
from app.features.suggestions.use_cases import suggest
from app.workspace.scoring import scorer_of


class Records:
    def __init__(self, loaded):
        self.papers = [json.loads(line) for line in loaded.run("export").stdout.split("\n") if line]
        with loaded.workspace() as self.workspace:
            self.snapshot = snapshot = self.workspace.snapshot()
        self.ids = snapshot.authors["id"].to_list()
        wholes = snapshot.wholes
        self.stays = defaultdict(list)
        for row in snapshot.tables["AFFILIATED_WITH"].drop_nulls("year").iter_rows(named=True):
            self.stays[self.ids[row["source"]]].append((row["year"], wholes[row["target"]], row["country"]))
        counts = Counter(author["id"] for paper in self.papers for author in paper["authors"])
        self.by_output = sorted(self.ids, key=lambda one: -counts[one])


@pytest.fixture(scope="module", params=["corpora/wos-veterinary", "samples/lattes"])
def records(request, real_corpus):
    return Records(real_corpus(request.param))


def test_a_filtered_list_equals_filtering_the_full_ranking(records):
    snapshot, until = records.snapshot, 2018
    scorer = scorer_of(snapshot, "maa", snapshot.period(f"1990-{until}"))
    years, coauthors = defaultdict(set), defaultdict(set)
    for paper in (paper for paper in records.papers if (paper.get("year") or 0) <= until):
        byline = {author["id"] for author in paper["authors"]}
        for one in byline:
            years[one] |= {paper.get("year")} - {None}
        for one in byline & {*records.by_output[:5]}:
            coauthors[one] |= byline
    latest = {}
    for one, stays in records.stays.items():
        last = max((year for year, *_ in stays if year <= until), default=None)
        latest[one] = [stay for stay in stays if stay[0] == last]

    def employers(one):
        return {place for _, place, _ in latest.get(one, [])} - {UNKNOWN}

    filters = {
        "country": (
            ["Brazil"],
            lambda asker, one: any(country == "BR" for *_, country in latest.get(one, [])),
        ),
        "active_within": (2, lambda asker, one: max(years[one], default=0) >= until - 1),
        "max_career_age": (5, lambda asker, one: min(years[one], default=0) >= until - 5),
        "other_institutions": (
            True,
            lambda asker, one: employers(asker) and employers(one) and not employers(asker) & employers(one),
        ),
    }
    everyone, rows = np.arange(len(records.ids)), 0
    for asker in records.by_output[:5]:
        ranking, _ = ties.best(everyone, scorer.against(records.ids.index(asker), everyone), len(everyone))
        ranked = [
            one
            for one in map(records.ids.__getitem__, ranking)
            if one != asker and one not in coauthors[asker]
        ]
        for field, (value, passes) in filters.items():
            request = SuggestRequest(author=asker, method="maa", years=f"1990-{until}", **{field: value})
            found = [one.author.id for one in suggest(records.workspace, request).suggestions]
            assert found == [one for one in ranked if passes(asker, one)][:10]
            rows += len(found)
    assert rows > 50
