"""A small invented field with real words, and documents as people save them."""

import io
import os
import textwrap

import pytest

from app.contracts.errors import StateError
from app.core.progress import silent
from app.workspace.settings import Settings
from tests.product import Product, paper

TITLES = {
    "swine": (
        "African swine fever in wild boar of the Baltic states",
        "Surveillance of African swine fever virus on pig farms",
        "Farm biosecurity against swine fever",
    ),
    "flu": (
        "Highly pathogenic avian influenza H5N1 in migratory birds",
        "Vaccines against avian influenza in poultry",
        "Surveillance of influenza A viruses in wild ducks",
    ),
    "cheese": (
        "Listeria monocytogenes in soft cheese",
        "Antimicrobial resistance of Listeria from dairies",
        "Food safety of raw milk cheese",
    ),
    "bees": (
        "Varroa destructor and winter colony losses of the honey bee",
        "Neonicotinoid residues and honey bee mortality",
        "Deformed wing virus in honey bee colonies",
    ),
    "smoke": (
        "Adolescent smoking in secondary schools",
        "Uptake of e-cigarettes among teenagers",
        "Peer influence on adolescent smoking initiation",
    ),
    "adverts": (
        "Tobacco advertising on social media",
        "Youth exposure to tobacco advertising",
        "Influencers who promote vaping on social media",
    ),
    "inject": (
        "Injection drug use and hepatitis C",
        "Needle exchange for injection drug use",
        "Overdose among people who inject drugs",
    ),
    "policy": (
        "Peer review of grant applications",
        "Research consortia and their personnel costs",
        "Gender in science funding",
    ),
}
PAPERS = [
    paper(
        f"{person}{year}",
        year,
        [
            {
                "id": person,
                "name": f"{person.title()}, Alex",
                "affiliations": [{"name": f"University of {person.title()}"}],
            }
        ],
        title=title,
    )
    for person, titles in TITLES.items()
    for year, title in enumerate(titles, 2021)
]


@pytest.fixture(scope="session")
def encoder():
    """The real model, from its hub at first use."""
    from app.directory.expertise.encoder import encoder_of

    try:
        return encoder_of(Settings().encoder, silent)
    except StateError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))


@pytest.fixture(scope="session")
def field(encoder, tmp_path_factory):
    """Eight people with three papers each. Read it, never change it."""
    product = Product(tmp_path_factory.mktemp("field"))
    product.load(PAPERS)
    return product


def word(text):
    from docx import Document

    document, file = Document(), io.BytesIO()
    for line in filter(None, text.splitlines()):
        document.add_paragraph(line.removeprefix("- "), "List Bullet" if line.startswith("- ") else None)
    document.save(file)
    return file.getvalue()


def pdf(text):
    """Lines are wrapped at the margin, and blank ones leave no trace in the text."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    figure, file = Figure((8, 11)), io.BytesIO()
    lines = [line for paragraph in text.splitlines() for line in textwrap.wrap(paragraph, 90)]
    for number, line in enumerate(lines):
        figure.text(0.05, 0.95 - number / 50, line, parse_math=False, weight="medium")
    with rc_context({"pdf.use14corefonts": True}):
        figure.savefig(file, format="pdf")
    return file.getvalue()


@pytest.fixture(scope="session")
def field_service(encoder, tmp_path_factory):
    """A service on the same papers, none of which is encoded yet."""
    product = Product(tmp_path_factory.mktemp("field-service"))
    product.load(PAPERS)
    with product.serve() as service:
        yield service
