"""What a load says about its files, and what is kept with the import."""

import json

import pytest

from loaders.reading import read_paths
from tests.loaders.formats import exports
from tests.loaders.formats.test_tables import workbook
from tests.product import finished, paper

SHEET = (
    "Title,Authors,Year,Grant officer,Empty,Home institutes\nT,Ann Roe,2004,Cy,,North\nU,Bo Li,,Cy,,South\n"
)


def test_a_load_reports_exits_with_1_and_keeps_its_report(product):
    (folder := product.folder / "exports").mkdir()
    for name, text in {"sheet.csv": SHEET, "cv.xml": exports.LATTES, "Thumbs.db": "junk"}.items():
        (folder / name).write_text(text, encoding="utf-8")
    (product.folder / "letter.txt").write_text("Dear colleague")
    result = product.run("load", folder, folder / "Thumbs.db", product.folder / "letter.txt", "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["papers"], report["files_rejected"]) == (1, 3, 1)
    assert "letter.txt" in result.stderr
    assert [(one["format"], one["unused"]) for one in report["formats"]] == [
        ("Lattes XML", ["SOFTWARE"]),
        ("plain table", ["Grant officer", "Home institutes"]),
    ]
    assert [warning.removeprefix("exports/sheet.csv: ") for warning in report["warnings"]] == [
        "Records with no year, which lie in no period: 1 of 2.",
        "No paper got addresses, although the file fills 'Home institutes'.",
    ]
    (kept,) = product.json("imports")["imports"]
    assert (kept["name"], kept["sources"], kept["records"]) == ("exports", ["exports"], 3)
    assert kept["report"] == {name: report[name] for name in kept["report"]}


def test_uploads_keep_their_folders_and_a_removal_counts_what_would_go(product):
    shared, own = paper("p1", 2001, ["ada", "bo"]), paper("p2", 2002, ["bo", "cy"])
    product.load([shared])
    sent = {
        "exports/2001/savedrecs.txt": json.dumps(shared),
        "exports/2002/savedrecs.txt": json.dumps(own),
        "exports/2002/notes.txt": "Dear colleague",
        "exports/2002/Thumbs.db": "junk",
    }
    with product.client() as client:
        job = finished(client, client.post("/api/v1/imports", files=[("files", one) for one in sent.items()]))
        assert [one["where"] for one in job["result"]["rejections"]] == ["exports/2002/notes.txt"]
        upload = client.get("/api/v1/imports").json()["imports"][1]
        assert (upload["name"], upload["sources"]) == ("exports", list(sent)[:2])
        removal = client.get(f"/api/v1/imports/{upload['id']}/removal").json()
    assert (removal["papers"], removal["authors"]) == (1, 1)
    assert product.json("remove", upload["id"], "--preview") == removal
    left = product.json("remove", upload["id"])
    assert (left["papers"], left["authors"]) == (1, 2)


@pytest.mark.parametrize(
    ("content", "unused", "warning"),
    [
        (b'{"id": "p", "year": 2004, "writers": ["Ann Roe"]}', ["writers"], "no authors"),
        ("TY  - JOUR\nAU  - Ro\ufffd, Ann\nPY  - 2004\nZZ  - x\nER  - \n".encode(), ["ZZ"], "damaged"),
        ("title,authors,year\nT,João Núñez,2004\nU,Jos".encode() + b"\xe9 Li,2004\n", [], "damaged"),
        (
            b"title,authors,year,reference list\nT,Ann Roe,2004,Li 1999\n",
            ["reference list"],
            "No paper got references",
        ),
        (
            workbook([["title", "authors", "year"], ["T", "Ann Roe", 2004]], [["Notes"]]),
            [],
            "'Sheet2' has no header",
        ),
    ],
    ids=range(5),
)
def test_what_a_file_seems_to_hold_is_not_lost_unsaid(tmp_path, content, unused, warning):
    (tmp_path / "file").write_bytes(content)
    reports = []
    assert list(read_paths([tmp_path / "file"], reports=reports))
    assert reports[0].unused() == unused
    assert [warning in each for each in reports[0].warnings()] == [True]


def test_an_unknown_encoding_is_refused(product):
    assert "not an encoding" in product.refusal("load", product.file([]), "--encoding", "czech")
