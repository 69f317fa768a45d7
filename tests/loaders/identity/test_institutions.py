"""Which written addresses are one institution. All the names of people, and most of places, are invented."""

import random
from itertools import count

import pytest

from loaders.addresses import parse_address
from loaders.graph import build_graph
from loaders.ledger.corrections import InstitutionAlias, InstitutionsApart
from loaders.records import Affiliation
from tests.loaders.identity.made import at, native, same_tables

_numbers = count()


def place(text):
    """ "Name|City|Country", of which the last parts may be left out."""
    name, city, country = (*text.split("|"), "", "")[:3]
    return Affiliation(name, city, "", country)


def wrote(person, *addresses, **fields):
    given = [place(one) if isinstance(one, str) else one for one in addresses]
    return native(f"p{next(_numbers)}", at(f"Author, {person}", *given, id=person), **fields)


def strangers(*addresses):
    return [wrote(f"a{next(_numbers)}", address) for address in addresses]


def staff(number, *addresses):
    """So many people, who each write each of the addresses on a paper of its own."""
    people = [f"a{next(_numbers)}" for _ in range(number)]
    return [wrote(person, address) for person in people for address in addresses]


def table(papers, *corrections):
    return {row["id"]: row for row in build_graph(papers, corrections)["Institution"].iter_rows(named=True)}


def names(papers, *corrections):
    return {id: row["name"] for id, row in table(papers, *corrections).items()}


def parents(papers, *corrections):
    rows = table(papers, *corrections)
    return {row["name"]: rows[row["parent"]]["name"] for row in rows.values() if row["parent"]}


@pytest.mark.parametrize(
    "spellings",
    [
        "Universidade de São Paulo; UNIV SAO PAULO; The University of Sao Paulo",
        "Tarvik Univ|Tarvik|NO; Univ Tarvik|Tarvik|NO",
        "Univ Torino|Turin|IT; Università degli Studi di Torino|Torino|IT; University of Turin",
        "Univ Autonoma Belmo|Belmo|ES; Autonomous University of Belmo|Belmo|ES",
        "So Quenby Univ|Dallas|US; Southern Quenby University|Dallas|US",
        "Quenby Mart Univ|Kars|TR; QuenbyMart Univ|Kars|TR",
        "Ist Oskanologico Belmese|Belmo|IT; Ist Oskanolog Belmese|Belmo|IT; Ist Oskanologico Belmesse|Belmo|IT",
        "Ist Oskanolog Sperimentale Tarvia Belmonia & Quen|Belmo|IT;"
        "Istituto Oskanologico Sperimentale di Tarvia, Belmonia e Quenbia Romana|Belmo|IT",
        "Norland Univ Sci & Technol|Tarvik|NO; Norland Univ Sci & Technol NUST|Oslo|NO; NUST|Tarvik|NO",
        "Ist Oskanolog Sperimentale Tarvia|Belmo|IT; IOS Tarvia|Belmo|IT",
        "Univ Quenby|Madrid|ES; Univ Quenby Madrid|Madrid|ES",
        "Univ Texas|Austin|US; Univ Texas Austin|Austin|US",
        "Univ Tarvik|Tarvik|NO; Univ Tarvik Museum|Tarvik|NO",
        "Oskan Robotics|Dallas|US; Oskan Robotics|Leeds|GB",
    ],
)
def test_spellings_of_one_name_are_one_institution(spellings):
    written = [one.strip() for one in spellings.split(";")]
    assert len(table(strangers(*written))) == 1


@pytest.mark.parametrize(
    "pair",
    [
        "Univ Tarvik|Tarvik|NO; Tech Univ Tarvik|Tarvik|NO",
        "Univ Tarvik|Tarvik|NO; Tarvik Brookes Univ|Tarvik|NO",
        "Univ Tarvik|Tarvik|NO; Univ Coll Tarvik|Tarvik|NO",
        "Univ Belmo 1|Belmo|FR; Univ Belmo II|Belmo|FR",
        "Univ Calif Davis|Davis|US; Univ Calif Irvine|Irvine|US",
        "Univ Texas|Austin|US; Univ Texas|El Paso|US",
        "Univ Texas San Antonio|San Antonio|US; Texas A&M Univ|San Antonio|US",
        "Univ Illinois Chicago|Chicago|US; Univ Chicago|Chicago|US",
        "Univ Washington|Seattle|US; Washington Univ|St Louis|US",
        "University of Washington; Washington University",
        "Georgetown Univ|Washington|US; George Washington Univ|Washington|US",
        "Univ Tarvik|Tarvik|GB; Univ Tarvik|Tarvik|AU",
        "Norland Acad Sci|Tarvik|NO; Norland Acad Social Sci|Tarvik|NO",
        "Max Quenby Inst Chem|Jena|DE; Max Quenby Inst Biol|Jena|DE",
        "National Museum||DK; National Museum||KE",
        "Fac Vet Med|Belmo|IT; Fac Vet Med|Pisa|IT",
        "St Quenby Hosp|Leeds|GB; St Quenby Hosp|Bath|GB",
        "Indian Inst Technol|Kanpur|IN; Indian Inst Technol|Mumbai|IN",
        "China Agr Univ|Beijing|CN; Beijing Univ Agr|Beijing|CN",
    ],
)
def test_two_institutions_stay_two_though_one_person_moves(pair):
    first, second = pair.split("; ")
    papers = [*staff(1, first, second), *staff(7, first, first), *staff(7, second, second)]
    rows = table(papers).values()
    assert len({row["name"] for row in rows}) == 2
    assert not any(row["parent"] for row in rows)


@pytest.mark.parametrize(
    "pair",
    [
        "Univ Belmo|Belmo|IT; Univ Aldo Quenby Belmo|Belmo|IT",
        "Univ Tarvik|Tarvik|NO; Arctic Univ Norland|Tarvik|NO",
        "Norland Natl Res Council|Tarvik|NO; CNRN|Tarvik|NO",
        "Univ Belmo|Belmo|IT; Fac Vet Med|Belmo|IT",
    ],
)
def test_people_who_write_both_forms_join_them(pair):
    first, second = pair.split("; ")
    assert len(table(strangers(first, first, second))) == 2
    assert len(table([*staff(3, first, second), *strangers(first)])) == 1


def test_people_who_give_both_on_one_paper_have_two_posts():
    both = "Univ Belmo|Belmo|IT", "Univ Aldo Quenby Belmo|Belmo|IT"
    assert len(table([wrote(person, *both) for person in "abcabc"])) == 2


def test_a_rare_name_between_two_institutions_does_not_join_them():
    stem = "Ist Oskanolog Sperimentale"
    papers = [*staff(3, f"{stem} Tarvia|Tarvik|IT", f"{stem}|Tarvik|IT", f"{stem} Tarvia|Tarvik|IT")]
    papers += staff(3, f"{stem} Quenbia|Belmo|IT", f"{stem}|Belmo|IT", f"{stem} Quenbia|Belmo|IT")
    papers += strangers(*[f"{stem} Tarvia|Tarvik|IT", f"{stem} Quenbia|Belmo|IT"] * 2)
    assert sorted(names(papers).values()) == [f"{stem} Quenbia", f"{stem} Tarvia"]


@pytest.mark.parametrize(("wholes", "parts"), [(2, 1), (1, 2)])
@pytest.mark.parametrize("placed", [True, False])
def test_schools_and_hospitals_are_parts_of_their_university(wholes, parts, placed):
    units = ["Quenby Med Sch|Boston|US", "Quenby Law Sch|Cambridge|US", "Belmo Univ Hosp|Belmo|IT"]
    written = ["Quenby Univ|Cambridge|US", "Univ Belmo|Belmo|IT"] * wholes + [
        *units,
        "Belmo Gen Hosp|Belmo|IT",
    ] * parts
    assert parents(strangers(*(one if placed else one.partition("|")[0] for one in written))) == {
        "Quenby Med Sch": "Quenby Univ",
        "Quenby Law Sch": "Quenby Univ",
        "Belmo Univ Hosp": "Univ Belmo",
    }


def test_a_street_is_no_institution():
    assert parse_address("Via Quenby 4, I-70100 Belmo, Italy", True) == Affiliation("", "Belmo", "", "IT")
    assert parse_address("Via Quenby 4, Univ Belmo, Belmo, Italy", True).name == "Univ Belmo"


def test_unified_names_join_name_and_part_what_the_addresses_do_not():
    unified = ("Quenby University", "Oskan Institute of Oceanography")
    papers = [
        wrote(
            "a", "Univ Norland|Tarvik|NO", "Belmo Museum|Belmo|IT", organisations=("University of Norland",)
        ),
        wrote("b", "Nordlands Hogskola|Tarvik|NO", organisations=("University of Norland",)),
        *(wrote(f"q{n}", "Quenby Univ|Dallas|US", organisations=unified[:1]) for n in range(10)),
        wrote("c", "Oskan Inst Oceanog|Dallas|US", organisations=unified),
        wrote(
            "d",
            "Oskan Inst Oceanog|Dallas|US",
            "Univ Norland|Tarvik|NO",
            organisations=(*unified, "University of Norland"),
        ),
    ]
    assert set(names(papers).values()) == {"University of Norland", "Belmo Museum", *unified}
    assert parents(papers) == {unified[1]: unified[0]}


def test_a_system_is_no_parent():
    papers = [
        wrote(city, f"Univ Norland {city}|{city}|US", organisations=(system, f"University of Norland {city}"))
        for city in ("Tarvik", "Belmo")
        for system in ["University of Norland System"] * 2
    ]
    assert len(table(papers)) == 2
    assert parents(papers) == {}


def test_unified_names_tell_the_universities_of_a_system_apart_by_city():
    papers = [
        wrote(city, f"Quenby Univ|{city}|US", organisations=(f"Quenby University {city}",))
        for city in ("Tarvik", "Tarvik", "Belmo")
    ]
    assert sorted(names(papers).values()) == ["Quenby University Belmo", "Quenby University Tarvik"]


def test_different_unified_names_outrank_the_people():
    papers = [
        wrote(person, f"{name}|Belmo|IT", organisations=(name.replace("Univ", "University of"),))
        for person in "abc"
        for name in ("Univ Belmo", "Univ Belmo Quenby")
    ]
    assert len(table(papers)) == 2


def test_a_source_id_takes_in_the_bare_name_and_keeps_namesakes_apart():
    own, other = (Affiliation("University of Belmo", "", "", "IT", f"ror:0{n}") for n in (1, 2))
    rows = table(strangers(own, own, other, "Univ Belmo|Belmo|IT"))
    assert {id: row["former_ids"] for id, row in rows.items()} == {"ror:01": ["univ-belmo"], "ror:02": []}


def test_the_readable_name_is_shown_and_every_earlier_id_leads_to_it():
    papers = strangers(
        *["Tarvik Univ|Tarvik|NO"] * 3, "UNIV TARVIK|Tarvik|NO", "University of Tarvik|Tarvik|NO"
    )
    (row,) = table(papers).values()
    assert (row["id"], row["name"], row["former_ids"]) == (
        "tarvik-univ",
        "University of Tarvik",
        ["univ-tarvik"],
    )
    assert row["name_variants"] == ["Tarvik Univ", "UNIV TARVIK", "University of Tarvik"]


def test_namesakes_are_shown_with_their_places():
    rows = table(strangers(*["Univ Texas|Austin|US"] * 2, "Univ Texas|El Paso|US"))
    assert [(row["name"], row["former_ids"]) for row in rows.values()] == [
        ("Univ Texas (Austin)", ["univ-texas"]),
        ("Univ Texas (El Paso)", []),
    ]


def test_an_alias_joins_what_no_rule_does():
    addresses = [Affiliation(name, source_id="ror:01") for name in ("Kestrel Polytechnic", "KP", "KP")]
    papers = strangers(*addresses, "Kestrel Tech")
    assert names(papers) == {"ror:01": "KP", "kestrel-tech": "Kestrel Tech"}
    assert names(papers, InstitutionAlias("kestrel tech", "ror:01")) == {"ror:01": "KP"}
    assert names(papers, InstitutionAlias("ror:01", "Kestrel Tech")) == {"kestrel-tech": "Kestrel Tech"}
    assert names(papers, InstitutionAlias("Kestrel Tech", "Falcon Works"))["falcon-works"] == "Falcon Works"
    assert parents(papers, InstitutionAlias("Kestrel Tech", "ror:01", as_part=True)) == {"Kestrel Tech": "KP"}


def test_the_later_of_two_rulings_holds():
    papers = strangers("Univ Tarvik|Tarvik|NO", "Tarvik Univ|Tarvik|NO", "Tarvik Univ Hosp|Tarvik|NO")
    pair = "Tarvik Univ", "Univ Tarvik"
    assert len(table(papers, InstitutionAlias(*pair), InstitutionsApart(*pair))) == 3
    assert len(table(papers, InstitutionsApart(*pair), InstitutionAlias(*pair))) == 2
    assert parents(papers) and not parents(papers, InstitutionsApart("Tarvik Univ Hosp", "Univ Tarvik"))


def test_a_lookalike_is_listed_until_it_is_settled():
    papers = strangers("Univ Belmo|Belmo|IT", "Univ Belmo Quenby|Belmo|IT")
    assert table(papers)["univ-belmo"]["lookalikes"] == ["univ-belmo-quenby"]
    assert (
        table(papers, InstitutionsApart("univ-belmo", "univ-belmo-quenby"))["univ-belmo"]["lookalikes"] == []
    )


@pytest.mark.parametrize("seed", range(8))
def test_load_order_has_no_effect(seed):
    rng = random.Random(seed)
    words = ["Univ", "Tech", "Hosp", "Belmo", "Tarvik", "Quenby", "Inst", "UQ", "Fac"]
    places = ["|Belmo|IT", "|Tarvik|IT", "||IT", "|Belmo|NO", ""]
    written = [" ".join(rng.sample(words, rng.randint(1, 4))) + rng.choice(places) for _ in range(25)]
    unified = [(), (), ("University of Belmo",), ("Quenby Institute", "University of Tarvik")]
    papers = [
        wrote(
            f"a{rng.randrange(9)}", *rng.sample(written, rng.randint(1, 2)), organisations=rng.choice(unified)
        )
        for _ in range(70)
    ]
    graph = build_graph(papers)
    assert same_tables(graph, build_graph(rng.sample(papers, len(papers))))
    rows = graph["Institution"]
    assert rows["id"].is_unique().all()
    assert set(graph["AFFILIATED_WITH"]["target"]) <= set(rows["id"])
    assert set(rows["parent"].drop_nulls()) <= set(rows.filter(rows["parent"].is_null())["id"])
