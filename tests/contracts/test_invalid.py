"""A wrong request is explained in plain sentences."""

import pytest


@pytest.mark.parametrize(
    ("path", "body", "said"),
    [
        ("evaluate", {"train": "2005-2010"}, "“test” is missing."),
        ("authors?limit=5000", None, "“limit” must be at most 1000."),
        ("authors?limit=few&offset=-1", None, "“limit” must be a whole number. “offset” must be at least 0."),
        ("authors?colour=red", None, "“colour” is not known here. Check its spelling, or leave it out."),
        ("study", {"k_min": [3, 0]}, "“k_min”, entry 2, must be at least 1."),
        ("study", {"train": "2012-2010"}, "“train”: the earlier year comes first: write 2010-2012."),
        ("study", [], "The request must be a set of names and values."),
    ],
)
def test_each_fault_names_its_field(demo_client, path, body, said):
    response = demo_client.request("GET" if body is None else "POST", f"/api/v1/{path}", json=body)
    assert (response.status_code, response.json()["detail"]) == (422, said)
