"""Known people, written in every list shape and name form: a true conflict is reported, or marked not checked.

With `-s`, each test prints the share that is matched outright.
"""

from collections import Counter, defaultdict
from itertools import product as every
from random import Random

from app.directory.search import directory_of
from app.features.conflicts.models import ConflictsRequest
from app.features.conflicts.use_cases import screen
from tests.features.conflicts.writing import FAMILIAR, LIST_SHAPES, NAME_FORMS, Someone, initials, written
from tests.product import paper

words = str.split
GIVEN = [*FAMILIAR, *words("Mara Ilse Oskar João Inês Zoë Henrik Amara Yusuf Noor Priya Mateo Søren Chiara")]
STEMS = words(
    "Tarv Belm Quen Osk Hald Vorn Marl Drav Kest Lund Fenn Gall Brück Pell Rask Ström Wint Ashb Corv"
)
ENDINGS = ["ikson", "ovetti", "ander", "ingham", "eira", "ewski", "ault", "stad"]
PLACES = ["Northmoor", "Eastvale", "Port Selby", "Lake Orrin", "Westerby", "Karsk", "Valdoro", "Ardmuir"]


def invented_people(random):
    """One in six shares a surname, one in ten has a particle or a double surname, and four pairs are namesakes."""
    surnames = random.sample([stem + ending for stem in STEMS for ending in ENDINGS], 150)
    surnames += [f"{random.choice(['van der', 'da', 'De', 'Le'])} {stem}o" for stem in STEMS]
    surnames += [f"{stem}a{random.choice(' -')}{random.choice(STEMS)}ez" for stem in STEMS[:10]]
    people = []
    for number in range(len(surnames) * 6 // 5):
        surname = surnames[number] if number < len(surnames) else random.choice(surnames)
        given = " ".join(random.sample(GIVEN, random.choice([1, 1, 2])))
        people.append(Someone(f"r{number}", surname, given, f"University of {random.choice(PLACES)}"))
    return people + [one._replace(id=f"{one.id}b", institution="Harbour Institute") for one in people[:4]]


def screened_in_every_way(workspace, people, coauthors, on, size):
    """The share matched outright, by name form. `coauthors` are the true conflicts of each reviewer."""
    random, matched, tried, true_conflicts = Random(15), Counter(), Counter(), 0
    for (shape, write), form in every(LIST_SHAPES.items(), NAME_FORMS):
        applicants = random.sample(people, size)
        panel = [
            reviewer for reviewer, theirs in coauthors.items() if any(one.id in theirs for one in applicants)
        ]
        panel = random.sample(panel, min(size, len(panel)))
        text = write([written(one, form, random) for one in applicants])
        answer = screen(
            workspace, ConflictsRequest(reviewers=panel, applicants=[text], on=on, rules="[coauthorship]")
        )
        assert len(answer.applicants) == size, (shape, form, text, [one.entry for one in answer.applicants])
        reported = {(one.reviewer.id, one.applicant.number) for one in answer.conflicts + answer.possible}
        for meant, entry in zip(applicants, answer.applicants, strict=True):
            for reviewer in (one for one in panel if meant.id in coauthors[one]):
                true_conflicts += 1
                assert (reviewer, entry.number) in reported or entry.checked == "no", (
                    shape,
                    form,
                    entry,
                    meant,
                )
            matched[form] += entry.id == meant.id
            tried[form] += 1
    shares = {form: matched[form] / tried[form] for form in tried} | {"all": matched.total() / tried.total()}
    print(
        f"\n{tried.total()} entries, {true_conflicts} true conflicts:",
        {k: f"{v:.1%}" for k, v in shares.items()},
    )
    assert true_conflicts > tried.total() / 2
    return shares


def test_invented_people(product):
    random = Random(1)
    people = invented_people(random)
    # One record in eight holds only initials.
    recorded = {
        one.id: "".join(initials(one.given)) if random.random() < 1 / 8 else one.given for one in people
    }
    teams = [random.sample(people, 3) for _ in people] + [[one] for one in people]
    bylines = [
        [
            {
                "id": one.id,
                "name": f"{one.surname}, {recorded[one.id]}",
                "affiliations": [{"name": one.institution}],
            }
            for one in team
        ]
        for team in teams
    ]
    product.load([paper(f"p{number}", 2023, byline) for number, byline in enumerate(bylines)])
    coauthors = defaultdict(set)
    for team in teams:
        for one in team:
            coauthors[one.id] |= {other.id for other in team}
    with product.workspace() as workspace:
        assert screened_in_every_way(workspace, people, coauthors, "2024-01-01", 24)["all"] > 0.9


def test_real_names(real_corpus):
    """People with three papers or more and a given name that is spelled out."""
    with real_corpus("corpora/wos-veterinary").workspace() as workspace:
        snapshot = workspace.snapshot()
        rows, ids = directory_of(snapshot).table.rows(named=True), snapshot.authors["id"].to_list()
        people = [
            Someone(row["id"], *row["name"].split(", "), row["institution"])
            for row in rows
            if row["papers"] > 2
            and row["institution"]
            and row["name"].count(", ") == 1
            and row["name"].split(", ")[1][1:2].islower()
        ]
        panel = Random(2).sample([number for number, row in enumerate(rows) if row["papers"] > 10], 300)
        coauthors = {
            ids[one]: {ids[other] for other in snapshot.corpus.coauthors(one, 9999)} for one in panel
        }
        assert screened_in_every_way(workspace, people, coauthors, "2026-01-01", 12)["all"] > 0.9
