"""Screens of real records, against a plain check of every pair."""

import json
from calendar import monthrange
from collections import Counter, defaultdict
from datetime import date
from itertools import product
from types import SimpleNamespace

import pytest

from app.directory.lists import match_list
from app.features.conflicts.models import ConflictsRequest
from app.features.conflicts.use_cases import screen


@pytest.fixture(scope="module", params=["corpora/wos-veterinary", "samples/lattes"])
def records(request, real_corpus):
    loaded = real_corpus(request.param)
    papers = [json.loads(line) for line in loaded.run("export").stdout.split("\n") if line]
    counts = Counter(author["id"] for paper in papers for author in paper["authors"])
    with loaded.workspace() as workspace:
        snapshot = workspace.snapshot()
        ids = snapshot.authors["id"].to_list()
        by_output = sorted(ids, key=lambda one: -counts[one])
        yield SimpleNamespace(
            papers=papers, workspace=workspace, snapshot=snapshot, ids=ids, by_output=by_output
        )


def days(paper):
    year, month, day = [*map(int, (paper.get("date") or str(paper["year"])).split("-")), 0, 0][:3]
    return date(year, month or 1, day or 1), date(year, month or 12, day or monthrange(year, month or 12)[1])


def ties_by_rule(records, rules, on):
    """Sets of people who are all tied to one another, each with its rule."""
    years = {"coauthorship": 4, "coediting": 2} if rules == "nsf" else {"coauthorship": 3}
    for paper in filter(lambda paper: paper.get("year"), records.papers):
        kind = paper.get("type")
        rule = "coediting" if kind == "edited-book" and rules == "nsf" else "coauthorship"
        counts = kind not in (
            "erratum",
            "retraction",
            "paratext",
            "peer-review",
            "review" if rules == "nih" else "",
        )
        if counts and days(paper)[0] <= on and days(paper)[1] >= on.replace(year=on.year - years[rule]):
            yield rule, {author["id"] for author in paper["authors"]}
    staff, institutions = defaultdict(set), records.snapshot.institutions.rows(named=True)
    for row in records.snapshot.tables["AFFILIATED_WITH"].drop_nulls("year").iter_rows(named=True):
        if on.year - 1 <= row["year"] <= on.year and (place := institutions[row["target"]])["name"]:
            staff[place["parent"] or place["id"]].add(records.ids[row["source"]])
    yield from (("institution", people) for people in staff.values())
    for row in records.snapshot.tables["SUPERVISED"].iter_rows(named=True):
        first, last = row["first_year"] or row["year"], row["year"] or row["first_year"]
        if rules == "nsf":
            holds = row["level"] in ("phd", None) and (not first or first <= on.year)
        else:
            holds = first and first <= on.year and last >= on.year - 3
        if holds:
            yield "supervision", {records.ids[row["source"]], records.ids[row["target"]]}


@pytest.mark.parametrize(("rules", "on"), [("nsf", date(2022, 6, 15)), ("nih", date(2013, 3, 1))])
def test_conflicts_equal_a_check_of_every_pair(records, rules, on):
    reviewers, applicants = records.by_output[:200:2], records.by_output[1:1001]
    left, right = set(reviewers), set(applicants)
    expected = {(one, one, "same_person") for one in left & right} | {
        (reviewer, applicant, rule)
        for rule, people in ties_by_rule(records, rules, on)
        for reviewer, applicant in product(people & left, people & right)
        if reviewer != applicant
    }
    request = ConflictsRequest(reviewers=reviewers, applicants=applicants, rules=rules, on=on)
    conflicts = screen(records.workspace, request).conflicts
    assert {
        (one.reviewer.id, one.applicant.id, finding.rule) for one in conflicts for finding in one.evidence
    } == expected
    assert len(expected) > len(reviewers)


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
        assert [one.row for one in entries] == list(range(len(authors))), form
        assert [
            one.text for one, author in zip(entries, authors, strict=True) if author not in one.candidates
        ] == []
