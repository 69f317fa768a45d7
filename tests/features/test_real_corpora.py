"""Conflicts and filters against plain loops over the records."""

import json
from calendar import monthrange
from collections import Counter, defaultdict
from datetime import date
from itertools import product

import numpy as np
import pytest

from app.core.layers import ties
from app.directory.lists import match_list
from app.features.conflicts.models import ConflictsRequest
from app.features.conflicts.use_cases import screen
from app.features.suggestions.models import SuggestRequest
from app.features.suggestions.use_cases import suggest
from app.workspace.scoring import scorer_of


class Records:
    def __init__(self, loaded):
        self.papers = [json.loads(line) for line in loaded.run("export").stdout.split("\n") if line]
        with loaded.workspace() as self.workspace:
            self.snapshot = snapshot = self.workspace.snapshot()
        self.ids = snapshot.authors["id"].to_list()
        self.institutions = named = snapshot.institutions["name"].to_list()
        self.stays = defaultdict(list)
        for row in snapshot.tables["AFFILIATED_WITH"].drop_nulls("year").iter_rows(named=True):
            self.stays[self.ids[row["source"]]].append(
                (row["year"], row["target"] if named[row["target"]] else None, row["country"])
            )
        self.supervisions = [
            (self.ids[a], self.ids[b], year) for a, b, year in snapshot.tables["SUPERVISED"].iter_rows()
        ]
        counts = Counter(author["id"] for paper in self.papers for author in paper["authors"])
        self.by_output = sorted(self.ids, key=lambda one: -counts[one])


@pytest.fixture(scope="module", params=["corpora/wos-veterinary", "samples/lattes"])
def records(request, real_corpus):
    return Records(real_corpus(request.param))


def days(paper):
    year, month, day = [*map(int, (paper.get("date") or str(paper["year"])).split("-")), 0, 0][:3]
    return date(year, month or 1, day or 1), date(year, month or 12, day or monthrange(year, month or 12)[1])


@pytest.mark.parametrize(
    ("rules", "on", "years"), [("nsf", date(2022, 6, 15), 4), ("nih", date(2013, 3, 1), 3)]
)
def test_conflicts_equal_a_check_of_every_pair(records, rules, on, years):
    reviewers, applicants = records.by_output[:400:2], records.by_output[1:2001]
    start, expected = on.replace(year=on.year - years), set()
    for paper in records.papers:
        if paper.get("year") and days(paper)[0] <= on and days(paper)[1] >= start:
            byline = {author["id"] for author in paper["authors"]}
            expected |= {
                (*pair, "coauthorship") for pair in product(byline & {*reviewers}, byline & {*applicants})
            }
    employers = {
        one: {place for year, place, _ in records.stays[one] if on.year - 1 <= year <= on.year} - {None}
        for one in (*reviewers, *applicants)
    }
    expected |= {
        (r, a, "institution") for r, a in product(reviewers, applicants) if employers[r] & employers[a]
    }
    for a, b, year in records.supervisions:
        if (rules == "nsf" and not year) or (
            year and year <= on.year and (rules == "nsf" or year >= start.year)
        ):
            expected |= {
                (r, s, "supervision") for r, s in ((a, b), (b, a)) if r in reviewers and s in applicants
            }
    expected = {one for one in expected if one[0] != one[1]} | {
        (one, one, "same_person") for one in reviewers[1:]
    }
    answer = screen(
        records.workspace, ConflictsRequest(reviewers=reviewers, applicants=applicants, rules=rules, on=on)
    )
    assert {
        (one.reviewer.id, one.applicant.id, finding.rule)
        for one in answer.conflicts
        for finding in one.evidence
    } == expected
    assert len(expected) > len(reviewers)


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
        names = (records.institutions[place] for _, place, _ in latest.get(one, []) if place is not None)
        return {name.lower()[: 40 if len(name) <= 50 else None] for name in names}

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


def test_real_people_are_found_however_a_list_writes_them(records):
    numbers = {one: number for number, one in enumerate(records.ids)}
    authors = [numbers[one] for one in records.by_output[:300]]
    people = records.snapshot.authors[authors].rows(named=True)
    forms = {
        "ids": [one["id"] for one in people],
        "ORCIDs": ["ORCID", *(one["orcid"] or one["id"] for one in people)],
        "surname first": [one["name"] for one in people],
        "given name first": ["Name", *(" ".join(one["name"].split(", ")[::-1]).upper() for one in people)],
        "columns": ["Full name;ORCID;Role", *(f"{one['name']};{one['orcid'] or ''};PI" for one in people)],
    }
    for form, lines in forms.items():
        entries = match_list(records.snapshot, ["\r\n".join(lines)])
        missed = [
            one.text for one, author in zip(entries, authors, strict=True) if author not in one.candidates
        ]
        assert missed == [], form
