import io
from datetime import datetime

import openpyxl
import pytest

from loaders.errors import InputError
from loaders.files.tables import table_rows
from tests.loaders.formats.exports import DOI, TABLE, TITLE

ROW = [TITLE, "Okafor, Ada; da Silva, João", 2004.0, DOI, "marsh, tides"]


def workbook(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("separator", ";\t|,")
def test_separators_titles_blank_rows_and_case_change_nothing(read, separator):
    header = separator.join(["", " TÍTULO ", "autores", "Ano", "doi", "Palavras-chave"])
    row = separator.join(["", *(f'"{cell}"' for cell in ROW)])
    assert read(
        f"sep={separator}\nOur papers, 2004; draft\n\n{header}\n{separator * 5}\n{row}\n{header}\n"
    ) == read(TABLE)


def test_a_workbook_equals_its_csv(read):
    header = ["Title", "Authors", "Year", "DOI", "Keywords"]
    assert read(workbook([["Notes"]], [["Our papers"], [], header, ROW])) == read(TABLE)
    (paper,) = read(workbook([["Title", "Authors", "Date"], ["T", "Ann Roe", datetime(2004, 3, 17)]]))
    assert (paper.year, paper.date) == (2004, "2004-03-17")


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ("Roe, Ann", ["Roe, Ann"]),
        ("Ann Roe, Bo Li", ["Ann Roe", "Bo Li"]),
        ("Ann Roe, Bo Li, and Cy Poe", ["Ann Roe", "Bo Li", "Cy Poe"]),
        ("Roe, A. B., Li, B., & Poe, C.-D.", ["Roe, A. B.", "Li, B.", "Poe, C.-D."]),
        ("Roe AB, Li B, et al.", ["Roe, AB", "Li, B"]),
        ("Roe, Ann and Li, Bo", ["Roe, Ann", "Li, Bo"]),
        ("de la Roe, Ann Mary|Li, Bo", ["de la Roe, Ann Mary", "Li, Bo"]),
    ],
)
def test_ways_to_list_authors(read, cell, names):
    (paper,) = read(f'title,authors\nT,"{cell}"\n')
    assert [author.name for author in paper.authors] == names
    assert paper.byline_cut == ("et al" in cell)


def test_the_column_shows_whether_a_comma_is_within_a_name(read):
    paper, _ = read('title,authors\nT,"Paz Luz, Ana Maria"\nU,"Roe, Ann; Li, Bo"\n')
    assert len(paper.authors) == 1


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ('T,"Roe, Ann, Li, Bo",2004', "semicolons"),
        ("T,Ann Roe,3/4/05", "four digits"),
        ("T,Roe, Ann,2004", "more cells"),
        ("Total,,2005", "too little"),
    ],
)
def test_a_doubtful_row_is_rejected_with_its_line(read, row, cause):
    rejection, paper = read(f"title,authors,year\n{row}\nU,Bo Li,03/04/2005\n")
    assert rejection.where.endswith("line 2")
    assert cause in rejection.reason
    assert (paper.year, paper.date) == (2005, "")


@pytest.mark.parametrize(
    "cell", ["2004/3/17", "17/03/2004", "3-17-2004", "17 Mar 2004", "March 17, 2004", "38063"]
)
def test_spellings_of_a_date(read, cell):
    assert read(f'title,authors,date\nT,Ann Roe,"{cell}"\n')[0].date == "2004-03-17"


@pytest.mark.parametrize("cell", ["2004.0", "2,004", "2 004", "2.004E+03", "２００４"])
def test_spellings_of_a_number(read, cell):
    (paper,) = read(f"title;authors;year;volume\nT;Ann Roe;{cell};{cell}\n")
    assert (paper.year, paper.volume) == (2004, "2004")


def test_mapping_columns(read):
    text = "Name of work,Written by,Year\nT,Ann Roe,2004\n"
    assert "--column" in read(text)[0].reason
    (paper,) = read(text, columns={"title": "name of work", "Authors": "Written By"})
    assert (paper.title, paper.authors[0].name) == ("T", "Ann Roe")
    assert "no column 'Nmae'" in read(text, columns={"title": "Nmae", "authors": "Written by"})[0].reason
    with pytest.raises(InputError, match="The fields are: title, authors"):
        read(text, columns={"writers": "Written by"})


def test_row_ids_resolve_references_and_mean_nothing_elsewhere(read):
    first, second = read('id,title,authors,references\n1,T,Ann Roe,\n2,U,Bo Li,"1; 10.5555/A;b"\n')
    assert second.references == (first.id, "10.5555/a;b")
    assert read("id,title,authors\n1,Other,Cy Poe\n")[0].id != first.id


def test_rows_of_any_table():
    expected = [["name", "country"], ["Roe, João", "BR"]]
    assert list(table_rows("name;country\r\n\r\nRoe, João; BR\r\n".encode("cp1252"))) == expected
    assert list(table_rows(workbook(expected))) == expected
    assert list(table_rows(b"Ann Roe\nBo Li")) == [["Ann Roe"], ["Bo Li"]]
    with pytest.raises(InputError, match="line 2"):
        list(table_rows(b'a,b\n"open,c'))
