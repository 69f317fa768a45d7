"""Partners and conflicts for someone who is not loaded."""

from tests.product import paper
from tests.web.visitor import names


def test_an_applicants_file_gives_their_list_and_conflicts(visit, synthetic, author, product):
    file = product.file(
        [paper("own", 2024, [{"name": "Eze, Nia"}, {"name": author["name"], "id": author["id"]}])]
    )
    answer = synthetic.post(
        "/api/v1/newcomer/suggestions",
        data={"name": "Nia Eze", "on": "2025-01-01"},
        files={"files": (file.name, file.read_bytes())},
    ).json()
    analyst = visit(synthetic, "/newcomer?on=2025-01-01")
    analyst.sees("Give their papers")
    with analyst.refused():
        analyst.main.locator("input[type=file]").first.set_input_files(file)
        analyst.sees("The papers do not show whose they are")
    analyst.field("Their name").fill("Nia Eze")
    analyst.press("Find partners")
    analyst.sees_names("Likely new partners", names(answer["suggestions"]))
    analyst.sees_names("Conflicts with loaded people", [author["name"]])
    assert "Eze" not in analyst.page.url
    sheets = analyst.exported_sheets()
    assert [row[4] for row in sheets["suggestions"][1:]] == names(answer["suggestions"])
    assert sheets["conflicts"][1][:2] == ["conflict", author["id"]]
    analyst.audit()
