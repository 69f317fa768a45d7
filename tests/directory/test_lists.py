import zipfile

import openpyxl
import pytest

from app.contracts.errors import RequestError
from app.directory.list_files import read_list
from app.directory.lists import match_list, read_people
from loaders.errors import InputError

ORCID = "0000-0002-1825-0097"


@pytest.fixture(scope="module")
def ids(town):
    with town.workspace() as workspace:
        snapshot = workspace.snapshot()
    return lambda lines: [
        "|".join(sorted(snapshot.authors["id"][author] for author in one.candidates))
        + "?" * (not one.is_sure)
        for one in match_list(snapshot, lines)
    ]


@pytest.mark.parametrize(
    "text",
    [
        "ada\njoao\nines",
        "ada, joao, ines",
        "Okafor, Ada\r\n\r\nConceição, João\r\nda Silva, Inês\r\n",
        "ADA OKAFOR\nconceicao joao\nInes da Silva",
        "Okafor, Ada; Conceição, João; da Silva, Inês",
        "Ada Okafor; João Conceição; Inês da Silva",
        "Ada Okafor, João Conceição, Inês da Silva",
        "Ada Okafor <ada@example.org>; João Conceição <j@example.org>; Inês da Silva <i@example.org>",
        f"https://orcid.org/{ORCID}\nDr. João Conceição (UFBA)\n3. Prof. Inês da Silva, PhD",
        'Name\n"Okafor, Ada"\n"Conceição, João"\nda Silva, Inês',
        "Reviewer name:\nAda Okafor\njoao\nInês da Silva",
        "Panel of 2024\n,,\nName,ORCID,Employer\n"
        f"Okafor, Ada,{ORCID},Lagos\nJoão Conceição,,UFBA\nInês da Silva,,",
        f"sep=;\nNo;First name;Last name;ORCID iD\n1;A.;Okafor;{ORCID}\n2;João;Conceição;\n3;Inês;da Silva;\n;;;",
        "id\tname\n17\tAda Okafor\n18\tJoão Conceição\n19\tInês da Silva",
        "author_id,score\nada,1\njoao,2\nines,3",
        "id,note\nAda Okafor,x\njoao,y\nines,z",
        "Okafor;Ada;Lagos\nConceição;João;UFBA\nda Silva;Inês;Porto",
        "1\tAda Okafor\tUniversity of Lagos\n2\tJoão Conceição\tUFBA\n3\tInês da Silva\tPorto",
        "Okafor, Ada, Lagos\nConceição, João, UFBA\nda Silva, Inês, Porto",
        'name,address\n"Okafor,\nAda","1 Road\nLagos"\njoao,\nines,',
        "```\n| Name | Note |\n|---|---|\n| Ada Okafor | x |\n| joao | |\n| ines | |\n```",
        "Reviewers\nName;Role\nAda Okafor;PI\nJoão Conceição;Member\nines;",
        "ada,Okafor, Ada\njoao,João Conceição\nines,",
    ],
)
def test_every_way_of_writing_a_list_names_the_same_people(ids, text):
    assert ids([text]) == ["ada", "joao", "ines"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_in_any_encoding(ids, tmp_path, encoding):
    (tmp_path / "list.csv").write_text("Nome\nConceição, João\nInês da Silva\n", encoding=encoding)
    assert ids(read_list(tmp_path / "list.csv")) == ["joao", "ines"]


def test_a_workbook_with_a_title_and_an_empty_first_column(ids, tmp_path):
    book = openpyxl.Workbook()
    for row in ([None, "Panel"], [], [None, "Name", "ORCID"], [None, "Lima, Rui"], [None, None, ORCID]):
        book.active.append(row)
    book.save(tmp_path / "list.xlsx")
    assert ids(read_list(tmp_path / "list.xlsx")) == ["rui", "ada"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a/b,c", ["a/b,c"]),
        ("Wei Wang", ["wei1|wei2"]),
        ("Okafor, A", ["a/b,c|ada"]),
        ("Nobody, Known", [""]),
        ("da Silva, Maria", [""]),
        ("Berg", ["tom?"]),
        ("id,name\nrui,Emi Sato", ["emi|rui?"]),
        ("id,name\nrui,Nobody Known", ["rui?"]),
        ("name,orcid\nAda Okafor,0000-0001-5109-3700", ["ada?"]),
        ("Nobody Known;PI\nEmi Sato;Member", ["", "emi"]),
        ("ada, nobody", ["ada", ""]),
        ("ada, nobody, rui", ["ada", "", "rui"]),
        ("Ada Okafor\nRui Lima\nName\nEmi Sato", ["ada", "rui", "emi"]),
        (f"{ORCID}, 0000-0001-5109-3700", ["ada", ""]),
        ("Ada Okafor; Rui Lima\nEmi Sato", ["ada", "rui", "emi"]),
    ],
)
def test_no_entry_is_dropped_or_taken_for_someone_else(ids, text, expected):
    assert ids([text]) == expected


def test_empty_and_oversized_lists_are_refused(ids, listing):
    with pytest.raises(RequestError, match="lists no one"):
        read_list(listing("empty.csv", "", ";;"))
    with pytest.raises(RequestError, match="100,000 lines"):
        ids(["x\n" * 100_001])


def test_a_list_inside_an_archive_is_refused_with_advice(tmp_path):
    with zipfile.ZipFile(tmp_path / "panel.zip", "w") as archive:
        archive.writestr("panel.txt", "ada")
    with pytest.raises(InputError, match="Unpack it"):
        read_list(tmp_path / "panel.zip")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Ref,PI name and email,Co-applicants (max 3)\n1,Ada Okafor <a@example.org>,Rui Lima; Jane Doe",
            ["ada", "rui", ""],
        ),
        (
            "Hanke;Vastuututkija;Muut\nH1;Ada Okafor;Rui Lima\nH2;Aino Virtanen;Emi Sato",
            ["ada", "rui", "", "emi"],
        ),
        ("课题\t负责人\n1\tAda Okafor\n2\t王小明", ["ada", ""]),
        ("Details,,Values\nProposal,Applicant,Amount\nP1,Ada Okafor,10", ["ada"]),
        ("Doe;Jane;pending\nOkafor;Ada;a@example.org", ["", "ada"]),
        ("Quenby, Xiomara (Univ Leeds)\nRui Lima", ["", "rui"]),
        ("Quenby,Xiomara\nRui Lima", ["", "rui"]),
        ('Ref,Team\nP1,"E. Nobody; Ada Sato\nA. Grant; Rui Lima"', ["", "", "", "rui"]),
        ("PI: Quenby, P.\nPartners: Rui Lima and said al-said", ["", "rui", ""]),
        ('Name,Capacity\n"Lima, Rui, V",2\n"Doe, Jane, I",3', ["rui", ""]),
        ("Jane Doe,PI,Univ Leeds\nRui Lima,Co-PI,", ["", "rui"]),
        (
            "Lima R, Sato E, Doe J, et al.\nLima, R., Sato, E., & Berg, T.",
            ["rui", "emi", "", "rui", "emi", "tom"],
        ),
        ('"Okafor, Ada" <a@example.org>, jane.doe@example.org', ["ada", ""]),
        (
            "Ada Okafor (with Rui Lima)\nThomas (Tom) Berg\nEmi Sato (PI, Universidade de São Paulo (USP))",
            ["ada", "rui", "tom", "emi"],
        ),
        ("Name,First name,Last name\nAda Okafor,Ada,Okafor", ["ada"]),
        ("Proposal,Applicant\nP1,Ada Okafor\nRui Lima", ["ada", "rui"]),
        ("#columns 2=unused\nPI,Partner\nAda Okafor,Rui Lima\n#sheet Added\nSato, Emi\temi", ["ada", "emi"]),
    ],
)
def test_untidy_lists_lose_no_one(ids, text, expected):
    assert ids([text]) == expected


def test_what_is_left_out_is_said_and_context_is_kept(town):
    text = "Draft 2\nName,Max reviews,Country,Conflicts\nAda Okafor,3,Nigeria,Rui Lima\nEmi Sato,,Atlantis,"
    with town.workspace() as workspace:
        reading = read_people(workspace.snapshot(), [text])
    assert [(one.name, one.capacity, one.country) for one in reading.entries] == [
        ("Ada Okafor", "3", "NG"),
        ("Emi Sato", "", ""),
    ]
    assert reading.notes() == [
        "Columns that were not used: 'Conflicts'.",
        "Named in other columns, and left out: 'Rui Lima'.",
        "Not read as people: 'Draft 2'; 'Atlantis'.",
    ]


def test_the_command_and_the_route_show_the_same_reading(town, listing):
    lines = ["Proposal,PI", "P1,Wei Wang", "P2,Dr. Rui Lima"]
    shown = town.json("read-list", listing("call.csv", *lines))
    with town.client() as client:
        assert client.post("/api/v1/lists/reading", json={"people": lines}).json() == shown
    assert [[one["id"] for one in entry["choices"]] for entry in shown["entries"]] == [["wei1", "wei2"], []]
    assert shown["entries"][1]["matched"]["institution"] == "Universidade de São Paulo"
