"""What each funder's rules count, and how a row's own facts are used."""

import pytest

from app.directory.lists import match_list, unloaded
from app.features.conflicts.models import ScreenOptions
from app.features.conflicts.use_cases import tied_to
from app.features.imports.use_cases import load_entries
from loaders.records import Curriculum, Mention, Supervision
from tests.product import Product, paper

LEEDS, SYDNEY = (
    {"name": "University of Leeds", "country": "GB"},
    {"name": "University of Sydney", "country": "AU"},
)


def person(author_id, name, *places, **more):
    return {"id": author_id, "name": name, "affiliations": list(places), **more}


@pytest.fixture(scope="module")
def field(tmp_path_factory):
    product = Product(tmp_path_factory.mktemp("field"))
    rev = person("rev", "Tarvik, Ilse", LEEDS)
    product.load(
        [
            paper("review", 2023, [rev, "reviewed"], type="review"),
            paper("book20", 2020, [rev, "edited2020"], type="edited-book"),
            paper("book23", 2023, [rev, "edited2023"], type="edited-book"),
            paper("old", 2018, [rev, "in2018"], date="2018-09"),
            paper("a", 2020, [rev, "once", "twice"]),
            paper(
                "b",
                2022,
                [
                    rev,
                    "twice",
                    person("smith-uk", "Smith, David", {"name": "Open University", "country": "GB"}),
                ],
            ),
            paper(
                "c",
                2023,
                [person("smith-au", "Smith, David", SYDNEY), person("belmo", "Belmo, Oskar", SYDNEY)],
            ),
        ]
    )
    return product


@pytest.fixture
def screen(field, listing):
    def run(*applicants, rules="nsf", reviewers=("rev",), product=field):
        lists = ("--reviewers", listing("panel", *reviewers), "--applicants", listing("call", *applicants))
        return product.json("conflicts", *lists, "--rules", rules, "--on", "2024-06-30")

    return run


def found(answer, kind="conflicts"):
    return {one["applicant"]["id"] or one["applicant"]["name"] for one in answer[kind]}


@pytest.mark.parametrize(
    ("rules", "conflicts", "possible"),
    [
        ("nsf", "reviewed edited2023 once twice", ""),
        ("nih", "edited2023 twice", ""),
        ("mrc", "reviewed edited2020 edited2023 once twice", ""),
        ("NSERC", "reviewed edited2020 edited2023 in2018 once twice", ""),
        ("fapesp", "twice", "reviewed edited2020 edited2023 once"),
    ],
)
def test_each_preset_has_its_own_reach(screen, rules, conflicts, possible):
    answer = screen("reviewed", "edited2020", "edited2023", "in2018", "once", "twice", rules=rules)
    assert (found(answer), found(answer, "possible")) == (set(conflicts.split()), set(possible.split()))
    assert answer["rules"]["source"].startswith("https://")


def test_edited_rules_no_longer_speak_for_the_funder(field, screen, listing):
    text = field.run("conflict-rules", "nsf").stdout
    assert screen("once", rules=listing("same.toml", text))["rules"]["name"] == "nsf"
    edited = screen("once", rules=listing("ours.toml", text.replace("48", "60")))
    assert [edited["rules"][key] for key in ("name", "title", "source")] == ["your own rules", None, None]
    assert (
        edited["conflicts"][0]["evidence"][0]["rule_text"] == "your own rules: co-authorship within 60 months"
    )


def test_nsf_names_only_phd_supervision(product, screen):
    def cv(number, name, *supervisions):
        source_id = f"lattes:{number:016}"
        return Curriculum(
            source_id, "2024-01-01", Mention(name, source_ids=(source_id,)), supervisions=supervisions
        )

    students = [cv(2, "Belmo, Oskar"), cv(3, "Quenby, Mara")]
    taught = [
        Supervision(one.owner, True, 2005, level=level)
        for one, level in zip(students, ("phd", "masters"), strict=True)
    ]
    product.load([paper("p", 2020, ["someone"])])
    with product.workspace() as workspace:
        load_entries(workspace, [cv(1, "Tarvik, Ilse", *taught), *students], ["invented CVs"])
    answer = screen("Oskar Belmo", "Mara Quenby", reviewers=["Ilse Tarvik"], product=product)
    assert [one["status"] for one in answer["applicants"]] == ["conflict", "possible"]


@pytest.mark.parametrize(
    ("row", "matched", "status"),
    [
        ("David Smith", None, "not_checked"),
        ("David Smith, Open University", "smith-uk", "conflict"),
        ("Dave Smith (Australia)", "smith-au", "possible"),
        ("David Smith, Dept of Biology, Univ Sydney, Australia", "smith-au", "possible"),
        ("David Smith, University of Toronto", None, "not_checked"),
        ("Oskar Belmo, University of Toronto", None, "not_checked"),
        ("Oskar Belmo, Dept of Biology", "belmo", "none_found"),
        ("Oskar Belmo;Canada", None, "not_checked"),
    ],
)
def test_a_rows_place_chooses_among_namesakes_and_challenges_a_match(screen, row, matched, status):
    [applicant] = screen(row)["applicants"]
    assert (applicant["id"], applicant["status"]) == (matched, status)
    if not matched:
        assert "(University of Sydney, 2023, id " in applicant["doubt"]


def test_who_is_meant_can_be_said_of_one_row_of_a_table(screen):
    rows = ["Proposal,PI,Host", "P1,David Smith,Univ Toronto", "P2,David Smith,Univ Oslo"]
    keys = [one["key"] for one in screen(*rows)["applicants"]]
    answer = screen(*rows, f"#means {keys[0]} => smith-uk", f"#means {keys[1]} =>")
    assert [(one["id"], one["status"]) for one in answer["applicants"]] == [
        ("smith-uk", "conflict"),
        (None, "not_checked"),
    ]
    assert answer["possible"] == []


def test_someone_who_is_not_loaded_gets_the_institution_rule_from_their_row(screen):
    answer = screen(
        "Name,Institution",
        "Nell Outsider,Univ Leeds",
        "Olaf Stranger,Univ Atlantis",
        "Pia Faraway,Univ Lemuria",
        reviewers=["rev", "Quin Visitor (Atlantis University)"],
    )
    pairs = [(one["reviewer"]["name"], one["applicant"]["name"]) for one in answer["conflicts"]]
    assert pairs == [("Tarvik, Ilse", "Nell Outsider"), ("Quin Visitor", "Olaf Stranger")]
    assert [(one["status"], one["checked"]) for one in answer["applicants"]] == [
        ("conflict", "no"),
        ("conflict", "no"),
        ("not_checked", "no"),
    ]


def test_a_partly_checked_person_is_told_from_a_fully_checked_one(screen):
    assert [one["checked"] for one in screen("belmo", "in2018")["applicants"]] == ["fully", "partly"]


def test_everyone_who_is_tied_to_some_people_is_found_at_once(field):
    options = ScreenOptions(on="2024-06-30", blocked=["in2018;rev"])
    with field.workspace() as workspace:
        snapshot = workspace.snapshot()
        people = [*match_list(snapshot, ["rev"]), unloaded("Nell Outsider", "Univ Sydney")]
        tied = tied_to(snapshot, people, options)
    assert set(snapshot.authors["id"].filter(~tied.mask)) == {"edited2020"}
    assert "Nell Outsider" in tied.notes[0]
