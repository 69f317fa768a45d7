"""Lattes CVs. Only the attributes named here are read, which keeps a CV's private fields out."""

import hashlib
import re
from collections.abc import Iterator
from datetime import datetime
from functools import partial

from loaders.countries import clean_state, country_code
from loaders.errors import InputError
from loaders.files.documents import Document
from loaders.files.text import plain, split_list, unescape, without_emails, words
from loaders.files.xml_items import Element, holds_element, xml_items
from loaders.formats.byline_index import EXACT, agreement
from loaders.formats.bylines import byline
from loaders.formats.fields import publication_year, year_in
from loaders.formats.kinds import Converted, Outcomes, TextFormat, convert_each, with_works
from loaders.identifiers import clean_doi, clean_orcid
from loaders.records import Affiliation, Curriculum, Mention, Post, Record, Supervision
from loaders.report import FileReport

_ROOT = "CURRICULO-VITAE"
_ACCEPTED = "ARTIGO-ACEITO-PARA-PUBLICACAO"
_ARTICLE = ("ARTIGO", "TITULO-DO-ARTIGO", "ANO-DO-ARTIGO", "TITULO-DO-PERIODICO-OU-REVISTA")
# Each kind of work: the suffix of its two data elements, and the attributes for title, year and venue.
_WORKS = {
    "ARTIGO-PUBLICADO": _ARTICLE,
    _ACCEPTED: _ARTICLE,
    "TRABALHO-EM-EVENTOS": ("TRABALHO", "TITULO-DO-TRABALHO", "ANO-DO-TRABALHO", "NOME-DO-EVENTO"),
    "CAPITULO-DE-LIVRO-PUBLICADO": ("CAPITULO", "TITULO-DO-CAPITULO-DO-LIVRO", "ANO", "TITULO-DO-LIVRO"),
    "LIVRO-PUBLICADO-OU-ORGANIZADO": ("LIVRO", "TITULO-DO-LIVRO", "ANO", "NOME-DA-EDITORA"),
}
_ALL_WORKS = "(PRODUCAO-BIBLIOGRAFICA | PRODUCAO-TECNICA)//*[AUTORES]"
_TYPES = {"ARTIGO": "article", "TRABALHO": "conference-paper", "CAPITULO": "chapter", "LIVRO": "book"}
# By the ending of the element's name, the longer of two alike first.
_LEVELS = {
    "POS-DOUTORADO": "postdoc",
    "DOUTORADO": "phd",
    "MESTRADO": "masters",
    "MESTRADO-PROFISSIONALIZANTE": "masters",
}
# Refereeing for a journal or a funder is filed among a person's jobs.
_NOT_A_POST = re.compile(r"revisor|corpo editorial|comit[eê] (?:de )?assessor", re.IGNORECASE)


def _text(element: Element, attribute: str) -> str:
    """CVs escape their text more than once."""
    return "" if element is None else without_emails(plain(unescape(element.get(attribute, ""))))


def _lattes_id(element: Element, attribute: str) -> tuple[str, ...]:
    number = _text(element, attribute)
    return (f"lattes:{number}",) if re.fullmatch(r"[0-9]{16}", number) else ()


def _curriculum(report: FileReport, root: Element) -> Converted:
    report.fields.update(work.tag for work in root.xpath(_ALL_WORKS))
    general = root.find("DADOS-GERAIS")
    ids = _lattes_id(root, "NUMERO-IDENTIFICADOR")
    owner = _mention(general, "NOME-COMPLETO", "NOME-EM-CITACOES-BIBLIOGRAFICAS", ids)
    if not ids or not owner.name:
        raise InputError("The CV lacks its 16-digit id or its owner's name. Download it again from Lattes.")
    owner.orcid = clean_orcid(_text(general, "ORCID-ID"))
    try:
        updated = datetime.strptime(_text(root, "DATA-ATUALIZACAO").zfill(8), "%d%m%Y").date()
    except ValueError as error:
        raise InputError("The CV has no valid DATA-ATUALIZACAO. Download it again from Lattes.") from error
    office = general.find("ENDERECO/ENDERECO-PROFISSIONAL")
    address = _address(office)
    doctorates = general.iterfind("FORMACAO-ACADEMICA-TITULACAO/DOUTORADO[@STATUS-DO-CURSO='CONCLUIDO']")
    cv = Curriculum(
        id=ids[0],
        updated=updated.isoformat(),
        owner=owner,
        address=address,
        posts=tuple(_posts(root, address, updated.year)),
        phd_year=min(filter(None, map(_graduation_year, doctorates)), default=None),
        areas=tuple(dict.fromkeys(filter(None, map(_area, general.iter("AREA-DE-ATUACAO"))))),
        supervisions=tuple(each for each in _supervisions(root) if each.other.name),
    )
    works = (work for section in root.iterfind("PRODUCAO-BIBLIOGRAFICA") for work in section.iter(*_WORKS))
    return with_works(cv, works, lambda work: _work(work, owner))


def _graduation_year(degree: Element) -> int | None:
    return year_in(_text(degree, "ANO-DE-CONCLUSAO") or _text(degree, "ANO-DE-OBTENCAO-DO-TITULO"))


def _area(element: Element) -> str:
    broad = _text(element, "NOME-GRANDE-AREA-DO-CONHECIMENTO").replace("_", " ").capitalize()
    return _text(element, "NOME-DA-AREA-DO-CONHECIMENTO") or broad


def _place(name: str, city: str, state: str, country_text: str) -> Affiliation:
    country = country_code(country_text) or ("BR" if state and not country_text else "")
    return Affiliation(name, city, clean_state(country, state), country)


def _address(office: Element) -> Affiliation | None:
    address = _place(*(_text(office, name) for name in ("NOME-INSTITUICAO-EMPRESA", "CIDADE", "UF", "PAIS")))
    return address if address.name or address.city else None


def _posts(root: Element, address: Affiliation | None, this_year: int) -> Iterator[Post]:
    details = {each.get("CODIGO-INSTITUICAO"): each for each in root.iter("INFORMACAO-ADICIONAL-INSTITUICAO")}
    for employer in root.iterfind("DADOS-GERAIS/ATUACOES-PROFISSIONAIS/ATUACAO-PROFISSIONAL"):
        name, detail = _text(employer, "NOME-INSTITUICAO"), details.get(employer.get("CODIGO-INSTITUICAO"))
        place = _place(
            name, "", _text(detail, "SIGLA-UF-INSTITUICAO"), _text(detail, "NOME-PAIS-INSTITUICAO")
        )
        for link in employer.iterfind("VINCULOS"):
            first, last = year_in(_text(link, "ANO-INICIO")), year_in(_text(link, "ANO-FIM"))
            if name and first and not _NOT_A_POST.search(_text(link, "OUTRO-VINCULO-INFORMADO")):
                at_address = address if address and address.name == name and last is None else None
                yield Post(at_address or place, first, max(first, last or this_year))


def _supervisions(root: Element) -> Iterator[Supervision]:
    for degree in root.iterfind("DADOS-GERAIS/FORMACAO-ACADEMICA-TITULACAO/*"):
        if level := _LEVELS.get(degree.tag):
            running = _text(degree, "STATUS-DO-CURSO") == "EM_ANDAMENTO"
            year = _graduation_year(degree) or year_in(_text(degree, "ANO-DE-INICIO"))
            ids = _lattes_id(degree, "NUMERO-ID-ORIENTADOR")
            advisor = Mention(_text(degree, "NOME-COMPLETO-DO-ORIENTADOR"), source_ids=ids)
            for other in (advisor, Mention(_text(degree, "NOME-DO-CO-ORIENTADOR"))):
                yield Supervision(other, False, year, level, running)
    for section in root.iter("ORIENTACOES-CONCLUIDAS", "ORIENTACOES-EM-ANDAMENTO"):
        running = section.tag == "ORIENTACOES-EM-ANDAMENTO"
        for entry in section:
            if level := next((name for end, name in _LEVELS.items() if str(entry.tag).endswith(end)), ""):
                data = {name: value for part in entry for name, value in part.items()}
                name = _text(data, "NOME-DO-ORIENTADO") or _text(data, "NOME-DO-ORIENTANDO")
                student = Mention(name, source_ids=_lattes_id(data, "NUMERO-ID-ORIENTADO"))
                yield Supervision(student, True, year_in(_text(data, "ANO")), level, running)


def _work(element: Element, owner: Mention) -> Record:
    suffix, title, year, venue = _WORKS[element.tag]
    basic, detail = element.find(f"DADOS-BASICOS-DO-{suffix}"), element.find(f"DETALHAMENTO-DO-{suffix}")
    entries = sorted(element.iterfind("AUTORES"), key=lambda each: _text(each, "ORDEM-DE-AUTORIA").zfill(6))
    authors, cut = byline(
        (
            _mention(each, "NOME-COMPLETO-DO-AUTOR", "NOME-PARA-CITACAO", _lattes_id(each, "NRO-ID-CNPQ"))
            for each in entries
        ),
        split=False,
    )
    keywords = element.find("PALAVRAS-CHAVE")
    record = Record(
        id="",
        source="lattes",
        year=publication_year(_text(basic, year)),
        title=_text(basic, title),
        doi=clean_doi(_text(basic, "DOI")),
        venue=_text(detail, venue),
        volume=_text(detail, "VOLUME"),
        page=_text(detail, "PAGINA-INICIAL"),
        authors=_with_owner(list(authors), owner),
        byline_cut=cut,
        keywords=split_list(";".join(_text(keywords, f"PALAVRA-CHAVE-{number}") for number in range(1, 7))),
        type="edited-book" if _text(basic, "TIPO") == "LIVRO_ORGANIZADO_OU_EDICAO" else _TYPES[suffix],
        accepted=element.tag == _ACCEPTED,
    )
    # Made of what an update to the CV seldom touches, so that corrections outlive the update.
    key = repr((element.tag, words(record.title), record.year, words(record.venue), record.page))
    record.id = f"{owner.source_ids[0]}:{hashlib.blake2b(key.encode(), digest_size=6).hexdigest()}"
    return record


def _mention(element: Element, name: str, citation_names: str, ids: tuple[str, ...]) -> Mention:
    cited_as = split_list(_text(element, citation_names))
    full = _text(element, name) or next(iter(cited_as), "")
    return Mention(_surname_first(full, cited_as), source_ids=ids, aliases=cited_as)


def _surname_first(full: str, cited_as: tuple[str, ...]) -> str:
    """ "Ana Melo Neto" cited as "MELO NETO, A." is "Melo Neto, Ana"."""
    parts = full.split()
    for citation in cited_as[:1] if "," not in full else ():
        surname = citation.partition(",")[0]
        length = len(surname.split())
        if 0 < length < len(parts) and words(" ".join(parts[-length:])) == words(surname):
            return f"{' '.join(parts[-length:])}, {' '.join(parts[:-length])}"
    return full


def _with_owner(authors: list[Mention], owner: Mention) -> tuple[Mention, ...]:
    """Mark the owner's entry by its name: CVs often put the owner's id on somebody else, or nowhere."""
    spellings = {words(name) for name in owner.aliases}

    def likeness(author: Mention) -> tuple[int, bool, bool]:
        cited_alike = any(words(name) in spellings for name in author.aliases)
        fit = EXACT if words(author.name) in spellings else agreement(author.name, owner.name)
        if not fit and cited_alike:
            fit = int(any(agreement(author.name, name) for name in owner.aliases))
        return fit + 2 * (fit > 0 and cited_alike), cited_alike, author.source_ids == owner.source_ids

    scores = [likeness(author) for author in authors]
    for author in authors:
        if author.source_ids == owner.source_ids:
            author.source_ids = ()
    entry = Mention(owner.name, orcid=owner.orcid, source_ids=owner.source_ids)
    if scores and max(scores)[0]:
        position = scores.index(max(scores))
        entry.aliases = tuple({authors[position].name} - {owner.name})
        authors[position] = entry
    else:
        authors.append(entry)
    return tuple(authors)


def _read(document: Document) -> Outcomes:
    document.report.reads(_WORKS)
    cvs = ((document.name, root) for root in xml_items(document, _ROOT))
    return convert_each(cvs, partial(_curriculum, document.report))


FORMAT = TextFormat("Lattes XML", lambda head: holds_element(head, _ROOT), _read)
