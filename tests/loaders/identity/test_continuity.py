"""Ids and corrections that format 1 made. The ids here are the ones that 0.2.0 shows for these files."""

from pathlib import Path

import pytest

from loaders.graph import build_graph
from loaders.identity.continuity import keep_shown_ids
from loaders.ledger.corrections import Hide
from loaders.ledger.folder import Manifest
from loaders.reading import read_paths
from tests.loaders.identity.made import resolver

CASES = Path(__file__).parents[2] / "features/corrections/cases"
ADA = "3b4bd68ebcf4-115"  # made from "Okafor, A." in 2001, which turns out to be Alan
HIDE = Hide((ADA, "b9caf0ba42f8-1fe", "bbcf37dd424f-1fe"), f"Okafor, Ada ({ADA})")


def records(*names):
    return list(read_paths([CASES / name for name in names]))


def upgraded_then_given(before, after):
    manifest = keep_shown_ids(Manifest(1, "ledger").with_corrections([HIDE]), before)
    graph = build_graph(after, [stored.correction for stored in manifest.corrections])
    names = dict(graph["Author"].select("id", "name").rows())
    return names[resolver(graph)[ADA]], graph["Author"].filter("hidden")["name"].to_list()


def test_an_id_shown_before_the_upgrade_keeps_its_person():
    assert upgraded_then_given(records("drift1.csv"), records("drift1.csv", "drift2.csv")) == (
        "Okafor, Ada",
        ["Okafor, Ada"],
    )


def test_where_the_id_had_passed_to_alan_already_the_correction_still_means_ada():
    both = records("drift1.csv", "drift2.csv")
    assert upgraded_then_given(both, both) == ("Okafor, Alan", ["Okafor, Ada"])


@pytest.mark.parametrize("column", ["Venue", "Keywords"])
def test_it_outlives_a_newer_copy_of_the_spreadsheet(tmp_path, column):
    header, *rows = (CASES / "drift1.csv").read_text().splitlines()
    (tmp_path / "newer.csv").write_text("\n".join([f"{header},{column}", *(f"{row},Marsh" for row in rows)]))
    assert upgraded_then_given(records("drift1.csv"), records(tmp_path / "newer.csv")) == (
        "Okafor, Ada",
        ["Okafor, Ada"],
    )
