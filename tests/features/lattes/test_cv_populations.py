"""The paper's own setting, on invented CVs: PhDs of two knowledge areas."""

from random import Random

import pytest

from tests.product import Product

PERIODS = ("--periods", "2000-2003,2004-2006,2007-2009")
PEOPLE = 48
AREAS = ("Biologia Geral", "Ciência da Informação")
CV = """<?xml version="1.0" encoding="UTF-8"?>
<CURRICULO-VITAE NUMERO-IDENTIFICADOR="{id}" DATA-ATUALIZACAO="01012010">
<DADOS-GERAIS NOME-COMPLETO="{name}">
<ENDERECO><ENDERECO-PROFISSIONAL NOME-INSTITUICAO-EMPRESA="Instituto {state}" CIDADE="Vila {state}" UF="{state}"/>
</ENDERECO>
<FORMACAO-ACADEMICA-TITULACAO><DOUTORADO STATUS-DO-CURSO="{status}" ANO-DE-CONCLUSAO="1999"/>
</FORMACAO-ACADEMICA-TITULACAO>
<AREAS-DE-ATUACAO><AREA-DE-ATUACAO NOME-DA-AREA-DO-CONHECIMENTO="{area}"/></AREAS-DE-ATUACAO>
</DADOS-GERAIS>
<PRODUCAO-BIBLIOGRAFICA><ARTIGOS-PUBLICADOS>{articles}</ARTIGOS-PUBLICADOS></PRODUCAO-BIBLIOGRAFICA>
</CURRICULO-VITAE>"""


def lattes_id(person):
    return str(10**15 + person)


def name(person):
    return f"{('Ana', 'Bruno', 'Clara', 'Davi', 'Elis', 'Fabio')[person % 6]} {'KLMNPRST'[person // 6]}oura"


def article(number, year, team):
    authors = "".join(
        f'<AUTORES NOME-COMPLETO-DO-AUTOR="{name(one)}" NRO-ID-CNPQ="{lattes_id(one)}"/>' for one in team
    )
    facts = f'TITULO-DO-ARTIGO="Estudo {number}" ANO-DO-ARTIGO="{year}" DOI="10.5555/cv.{number}"'
    return f"<ARTIGO-PUBLICADO><DADOS-BASICOS-DO-ARTIGO {facts}/>{authors}</ARTIGO-PUBLICADO>"


@pytest.fixture(scope="module")
def cvs(tmp_path_factory):
    """The first half are biologists, and every twelfth has not finished a PhD."""
    product, random = Product(tmp_path_factory.mktemp("cvs")), Random(0)
    teams = [
        [(lead + step) % PEOPLE for step in random.sample(range(12), 2)] for lead in list(range(PEOPLE)) * 5
    ]
    (folder := product.folder / "cvs").mkdir()
    for person in range(PEOPLE):
        text = CV.format(
            id=lattes_id(person),
            name=name(person),
            state=("SP", "BA", "RS")[person % 3],
            status="CONCLUIDO" if person % 12 else "EM_ANDAMENTO",
            area=AREAS[person >= PEOPLE // 2],
            articles="".join(
                article(at, 2000 + at // 24, team) for at, team in enumerate(teams) if person in team
            ),
        )
        (folder / f"{person}.xml").write_text(text, encoding="utf-8")
    product.json("load", folder)
    return product


def test_the_phds_of_two_areas_are_compared(cvs):
    areas = ("--phd", "--area", "biologia", "--versus-area", "ciencia da informacao")
    found = cvs.json("classify", *PERIODS, *areas, "--classifier", "svm")
    assert found["versus"]["population"] == "area ciencia da informacao, PhD holders"
    for result in (found, found["versus"]):
        assert {step["researchers"] for one in result["protocols"].values() for step in one["steps"]} == {22}
    for population in cvs.json("networks", *PERIODS, *areas)["populations"]:
        regions = {one["region"]: one["researchers"] for one in population["periods"][0]["regions"]}
        assert regions == {"Northeast": 8, "South": 8, "Southeast": 6}


@pytest.mark.parametrize(("protocol", "states"), [("study", {"SP", "BA", "RS"}), ("forward", {None})])
def test_a_current_address_serves_study_alone(cvs, protocol, states):
    table = cvs.json("pair-table", *PERIODS, "--protocol", protocol)
    assert {row[table["columns"].index("state_u")] for row in table["rows"]} == states


def test_a_current_address_cannot_choose_the_forward_roster(cvs):
    assert "dated 2006 or earlier" in cvs.refusal("classify", *PERIODS, "--state", "SP", "--state", "BA")
