import pytest
from hypothesis import given
from hypothesis import strategies as st

from loaders.identity.names import is_person, may_be_same_person, parse_name


@pytest.mark.parametrize(
    "spellings",
    [
        ["Araújo, Inês", "ARAUJO, INES", "Inês Araújo", "araujo,ines"],
        ["HATCH, JW", "Hatch, J. W.", "Hatch JW", "J.W. Hatch", "Hatch, J.-W."],
        ["van der Molen, Anouk", "Anouk van der Molen", "Molen, Anouk van der", "VANDERMOLEN, ANOUK"],
        ["Qu, Xiao-Ming", "Qu, Xiaoming", "Xiao Ming Qu"],
        ["O'Dea, Niamh", "O’Dea, Niamh", "ODEA, NIAMH"],
        ["Prado Filho, Davi", "Davi Prado Filho"],
    ],
)
def test_ways_of_writing_one_name_share_a_key(spellings):
    assert len({parse_name(one).key for one in spellings}) == 1


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ("Okafor, A", "Okafor, Ada N.", True),
        ("Okafor, Ada", "Ada, Okafor", True),
        ("Müller, Jörg", "Mueller, Joerg", True),
        ("Ruiz, Inés", "Ruiz Paz, Inés", True),
        ("Lindqvist, T. Douglas", "Lindqvist, Douglas", True),
        ("Lindqvist, Th.", "Lindqvist, Thilo", True),
        ("Lindqvist, Mike", "Lindqvist, Michael", True),
        ("Okafor, Ada", "Okafor, Alan", False),
        ("Okafor, Daniel", "Okafor, Daniela", False),
        ("Okafor, A. B.", "Okafor, A. C.", False),
        ("Li, Xiao", "Li, Xiao Ming", False),
        ("La Rosa, Gina", "De Rosa, Gina", False),
        ("Prado Filho, Davi", "Prado Neto, Davi", False),
        ("No, R", "Moreno, R", False),
    ],
)
def test_which_names_may_be_one_person(a, b, expected):
    assert may_be_same_person(a, b) == may_be_same_person(b, a) == expected


@pytest.mark.parametrize(
    "text",
    [
        "[Anonymous]",
        "et al.",
        "others",
        "autores outros",
        "[No author name available]",
        "?",
        "The KESTREL Collaboration",
        "Italian Rabies Study Grp",
        "National Research Council",
    ],
)
def test_placeholders_and_groups_are_no_people(text):
    assert not is_person(text)


@pytest.mark.parametrize(
    "text", ["Council, Mary", "Al, Bo", "Etal, Rui", "Anon, Jose", "Na, A", "王伟", "Sukarno"]
)
def test_unusual_names_are_people(text):
    assert is_person(text)


@given(st.text(max_size=30), st.text("aAbB ,.-de", max_size=12))
def test_any_text_can_be_compared(a, b):
    assert may_be_same_person(a, a)
    assert may_be_same_person(a, b) == may_be_same_person(b, a)
