def test_a_cohort_is_assessed_and_its_workbook_lists_every_pair(visit, synthetic, api):
    cohort = [one["id"] for one in api("authors", limit=40)["authors"]]
    analyst = visit(synthetic, "/impact")
    analyst.field("Grantees").fill("\n".join([*cohort, "Zzyzx, Quentin"]))
    analyst.press("Assess the programme")
    analyst.sees("selection can still explain a difference")
    analyst.sees("Entries of the list that are not counted")
    analyst.audit()

    result = synthetic.get(api("jobs")["jobs"][0]["url"]).json()["result"]
    analyst.sees(f"{result['ratio']:.2f} ({result['low']:.2f}–{result['high']:.2f})")
    _, *pairs = analyst.exported_sheets()["pairs"]
    assert (
        [row[:2] for row in pairs] == [[one["a"]["name"], one["b"]["name"]] for one in result["pairs"]] != []
    )
