import pytest

from loaders.addresses import parse_address
from loaders.countries import country_code, country_name
from loaders.errors import InputError
from loaders.files.text import decoded
from loaders.identifiers import citation_key, clean_doi, clean_orcid
from loaders.records import Affiliation


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("Beth Israel Hospital, Boston, MA 02215, USA", ("Beth Israel Hospital", "Boston", "MA", "US")),
        ("Dept. of Maths, Tide University, Athens, Georgia", ("Tide University", "Athens", "GA", "US")),
        ("Tide University, Tbilisi, Georgia", ("Tide University", "Tbilisi", "", "GE")),
        ("Instituto de Física, Univ. Sul, Campinas - SP, Brasil", ("Univ. Sul", "Campinas", "SP", "BR")),
        ("Univ. Sul, São Paulo, Brazil", ("Univ. Sul", "São Paulo", "SP", "BR")),
        ("Univ. Sul, Belém, 66075-110, PA, Brazil", ("Univ. Sul", "Belém", "PA", "BR")),
        (
            "Tide University, 6229 HX Delft, The Netherlands. a@example.org",
            ("Tide University", "Delft", "", "NL"),
        ),
        (
            "Tide University, University Road, Bath, BA2 7AY, UK (A.B.).",
            ("Tide University", "Bath", "", "GB"),
        ),
        ("Tide Research, Inc., Austin, TX", ("Tide Research Inc", "Austin", "TX", "US")),
        ("University of California, Davis, CA, USA", ("University of California Davis", "Davis", "CA", "US")),
        ("Tide University", ("Tide University", "", "", "")),
    ],
)
def test_free_text_addresses(address, expected):
    assert parse_address(address) == Affiliation(*expected)


@pytest.mark.parametrize(
    ("address", "place"),
    [
        ("Univ A, Dept B, Athens, GA 30602 USA.", ("Athens", "GA", "US")),
        ("UNIV A,DEPT B,NEW YORK,NY 10028.", ("New York", "NY", "US")),
        ("Univ A, Reading RG6 6AB, Berks, England.", ("Reading", "Berks", "GB")),
        ("Univ A, Kunming 650223, Yunnan, Peoples R China.", ("Kunming", "Yunnan", "CN")),
        ("Univ A, Pokfulam, Hong Kong, Peoples R China.", ("", "", "HK")),
        ("Univ A, London, ON N6G 3M6, Canada.", ("London", "ON", "CA")),
        ("Univ A, Dept B, Italy.", ("", "", "IT")),
    ],
)
def test_web_of_science_addresses(address, place):
    found = parse_address(address, institution_first=True)
    assert (found.name.title(), found.city, found.state, found.country) == ("Univ A", *place)


def test_one_country_table():
    assert {country_code(text) for text in ("hk", "HKG", "Hong Kong", "Hong Kong SAR")} == {"HK"}
    assert {country_code(text) for text in ("Estados Unidos", "U.S.A.", "united states")} == {"US"}
    assert (country_code("Atlantis"), country_code(""), country_name("BR")) == ("", "", "Brazil")


def test_identifiers():
    assert {clean_doi(text) for text in ("doi: 10.5555/Ab.", "https://doi.org/10.5555%2FAB")} == {
        "10.5555/ab"
    }
    assert clean_orcid("https://orcid.org/0000-0002-1825-009x") == "000000021825009X"
    assert (clean_doi("n/a"), clean_orcid("12345")) == ("", "")


@pytest.mark.parametrize(
    "spellings",
    [
        ("van der Berg, Ann B.", "VANDERBERG AB", "Van der Berg A.B.", "Ann van der Berg"),
        ("Li, Xiao", "LI X", "Li X. Y.", "Xiao Li"),
        ("Núñez-Paz, Rui", "NUNEZ R", "Nunez Paz R"),
    ],
)
def test_a_citation_key_is_blind_to_the_spelling_of_the_name(spellings):
    (key,) = {citation_key(name, 2004, "12", "45") for name in spellings}
    assert key not in ("", citation_key("Roe, Al", 2004, "12", "45"))
    assert citation_key(spellings[0], 2004, "12", "") == ""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["é", "José", "Conceição, João\nMüller", "Ann Roe\n", "Ñu – “x”"])
def test_short_texts_decode_exactly(text, encoding):
    data = text.encode(encoding)
    assert decoded(data) == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Dvořák, Jiří; Černý, Petr", "cp1250"),
        ("Yılmaz, Ayşe; Doğan, Çağrı", "cp1254"),
        ("Иванов, Сергей\nПетрова, Анна", "cp1251"),
        ("title,authors\nOn things,张丽华; 刘建国", "gbk"),
        ("Conceição, João\nMüller, Anna", "mac_roman"),
        ("Conceição, José\nMüller, Anna", "cp850"),
    ],
)
def test_text_that_could_be_misread_is_refused_until_its_encoding_is_named(text, encoding):
    with pytest.raises(InputError, match="--encoding"):
        decoded(text.encode(encoding))
    assert decoded(text.encode(encoding), encoding) == decoded(text.encode(), encoding) == text
