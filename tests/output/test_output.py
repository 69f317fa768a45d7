"""Answers in the terminal, in spreadsheets and in reports."""

import csv
import io
import subprocess
import sys

import pytest
from openpyxl import load_workbook

from tests.product import Product, paper

TITLES = ["=1+1", "{=1+1}", "@SUM(A1)", "-2+3", "Ação & <b>reação</b>", "[red]x[/blue] \x1b[2J"]


@pytest.fixture(scope="module")
def titled(tmp_path_factory):
    product = Product(tmp_path_factory.mktemp("titled"))
    product.load([paper(f"p{n}", 2020 - n, ["ada"], title=title) for n, title in enumerate(TITLES)])
    return product


def saved(product, path):
    assert product.run("profile", "ada", "--output", path).exit_code == 0
    return path


def test_csv_keeps_accents_and_runs_no_formula(titled, tmp_path):
    data = saved(titled, tmp_path / "ada.csv").read_bytes()
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    assert data.startswith(b"\xef\xbb\xbf")
    assert [row["title"] for row in rows[:5]] == ["'=1+1", "{=1+1}", "'@SUM(A1)", "'-2+3", TITLES[4]]
    assert rows[0]["answer_data_version"] == titled.json("stats")["data_version"]


def test_xlsx_holds_text_as_text(titled, tmp_path):
    book = load_workbook(saved(titled, tmp_path / "ada.xlsx"))
    assert [(cell.value, cell.data_type) for cell in book["papers"]["B"][1:6]] == [
        (t, "s") for t in TITLES[:5]
    ]
    assert dict(book["about"].values)["data_version"] == titled.json("stats")["data_version"]


def test_a_report_shows_markup_as_text(titled, tmp_path):
    page = (saved(titled, tmp_path / "report") / "report.html").read_text(encoding="utf-8")
    assert "Ação &amp; &lt;b&gt;reação&lt;/b&gt;" in page


def test_the_terminal_shows_markup_and_obeys_no_escape(titled):
    shown = titled.run("profile", "ada").stdout
    assert "[red]x[/blue]" in shown
    assert "\x1b" not in shown


def test_a_wrong_option_is_named_as_it_was_typed(titled):
    assert "--limit must be at most 1000" in titled.refusal("authors", "--limit", 5000)
    assert "Cannot write 'x.pdf'" in titled.refusal("stats", "--output", "x.pdf")


def test_an_unreadable_file_is_named_and_nothing_is_stored(product, tmp_path):
    (tmp_path / "photo.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0")
    assert "photo.png" in product.refusal("load", tmp_path / "photo.png")
    assert "missing.txt" in product.refusal("load", tmp_path / "missing.txt")
    assert product.json("stats")["data_version"] is None


@pytest.mark.parametrize("argument", ["--help", "stats"])
def test_light_commands_import_no_numeric_library(product, argument):
    product.load([paper("p1", 2001, ["ada", "bo"])])
    listing = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"
    command = [sys.executable, "-c", f"{listing}; from app.cli.main import main; main()", argument]
    environment = product.process_environment
    imported = set(
        subprocess.run(command, env=environment, capture_output=True, text=True, check=True).stderr.split()
    )
    assert "typer" in imported
    assert not imported & {"numpy", "scipy", "numba", "sklearn", "polars", "pyarrow", "matplotlib"}


def test_redirected_output_is_utf_8_in_any_locale(product):
    product.environment |= {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    product.json("load", product.file([paper("p", 2004, [{"id": "li", "name": "Li, 明"}])]))
    output, errors = product.spawn("authors", "li", encoding="utf-8").communicate()
    assert "Li, 明" in output, errors
