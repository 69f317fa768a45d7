"""Each import keeps its name, its files' paths and its report."""

import json

import pytest
from playwright.sync_api import expect

from tests.loaders.formats import exports
from tests.product import Product, paper


@pytest.fixture(scope="module")
def service(tmp_path_factory, chromium):
    with Product(tmp_path_factory.mktemp("imports")).serve() as running:
        yield running


def write(path, *papers):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(one) + "\n" for one in papers))
    return path


def test_reports_outlive_more_drops_and_leaving_and_remove_counts_what_goes(visit, service, tmp_path):
    folder, shared = tmp_path / "exports", paper("p1", 2020, ["ada", "bo"])
    write(folder / "2020" / "saved.jsonl", shared)
    write(folder / "2021" / "saved.jsonl", paper("p2", 2021, ["bo", "cy", "di"]))
    (folder / "Thumbs.db").write_bytes(b"\xd0\xcf\x11\xe0" + bytes(60))
    (folder / "2021" / "notes.txt").write_text("Nothing that any reader knows.")
    analyst = visit(service, "/data")
    expect(analyst.main.get_by_role("button", name="Choose a folder")).to_be_visible()
    analyst.drop(folder, on="Start with your publication records")
    expect(analyst.main.get_by_role("progressbar")).to_be_visible()
    analyst.drop(write(tmp_path / "again.jsonl", shared), on="Support for finding partners")
    expect(analyst.main.get_by_role("progressbar")).to_have_count(2)
    analyst.follow("Bridges")
    analyst.drop(folder, on="Support for finding partners")
    analyst.sees("Nothing was loaded")
    analyst.follow("Data")
    expect(analyst.card("Load report")).to_have_count(2)

    colleague = visit(service, "/data")
    row = colleague.card("Imports").get_by_role("listitem").filter(has_text="exports").first
    row.get_by_text("Load report").click()
    expect(row.get_by_role("group", name="Not loaded")).to_contain_text("exports/2021/notes.txt")
    expect(row.get_by_role("listitem")).to_have_text(["exports/2020/saved.jsonl", "exports/2021/saved.jsonl"])
    expect(row).not_to_contain_text("Thumbs.db")
    expect(row).not_to_contain_text("--column")
    colleague.audit()
    row.get_by_role("button", name="Remove").click()
    expect(colleague.page.get_by_role("dialog")).to_contain_text("1 paper and 2 people will go")


def test_an_uploads_options_reach_the_load(visit, service, tmp_path):
    analyst = visit(service, "/data")
    analyst.page.get_by_text("Options", exact=True).click()
    analyst.page.get_by_label("Keep only papers that APS and AMiner both have").check()
    (tmp_path / "aps.json").write_text(exports.APS)
    analyst.drop(tmp_path)
    analyst.sees("No DOI is in both APS (1 DOIs) and AMiner (0)")
