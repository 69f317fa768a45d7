"""What the heading of a list's column says that it holds. A heading that is not here is judged by its cells."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from app.contracts.lists import Role
from loaders.files.text import fold

# "name" is a whole name, or whichever half the column beside it lacks.
Meaning = Role | Literal["name"]
MAX_HEADING_LENGTH = 80

# The first that fits any word of a heading gives its meaning. Each is a pattern for a folded word.
_WORDS: dict[Meaning, str] = {
    "capacity": r"capacity|capacidade?|capacit[ae]|kapazitat|max|maximum|quota|(work)?load",
    "blocked": r"block(ed|s)?|barred|exclu(ded?|sions?)|conflicts?|conflitos?|coi|against|avoid|recus\w+",
    "unused": r"suggested|nominated|recommended|officer|notes?|comments?|remarks?|keywords?|expertise|abstract"
    r"|summary|topics?|budget|amount|score|observacao|observacoes|notas?|bemerkung(en)?",
    "context": r"e?mail|correo|courriel|(tele)?phone|tel|roles?|ruolo|rolle|rol|funcao|position|cargo|rank|status"
    r"|gender|sex|salutation|date|year|reasons?|motivo|grund|raison|department|dept|faculty|city|website|url",
    "country": r"country|pais|pays|paese|land|nazione|kraj|maa|zeme|ulke|страна|国家|国",
    "institution": r"institutions?|institutes?|affiliations?|organi[sz]ations?|university|employer|host"
    r"|instituicao|institucion|istituzione|ente|ateneo|afiliacao|afiliacion|affiliazione|organi[sz]zazione"
    r"|organismo|organisme|etablissement|einrichtung|hochschule|instelling|organisatie|organisaatio|uczelnia"
    r"|instytucja|instituce|larosate|kurum|org|univ|universidade?|universit[ae]t?|inst|организация|单位|机构|所属",
    "id": r"orcids?|lattes",
    "surname": r"surnames?|last(name)?|family(name)?|sobrenome|apelidos?|apellidos?|cognome|famille|nachname"
    r"|familienname|achternaam|efternamn|etternavn|efternavn|sukunimi|nazwisko|prijmeni|soyadi?|vezeteknev"
    r"|фамилия|επώνυμο|姓",
    "given": r"first(name)?|given(name)?|forenames?|initials|primeiro|prenome?s?|vorname|voornaam|fornamn|fornavn"
    r"|etunimi|imie|keresztnev",
    "person": r"(co)?(authors?|reviewers?|referees?|applicants?|researchers?|investigators?|pis?|leaders?)"
    r"|co-?is?|cis?|persons?|people|members?|panell?ists?|candidates?|partners?|collaborators?|participants?"
    r"|coordinators?|supervisors?|mentors?|fellows?|experts?|evaluators?|assessors?|proposers?|grantees?"
    r"|awardees?|personnel|chairs?|(co)?autor(es|i|e|en)?|pesquisador(es)?|a?valiador(es)?|(co)?proponent[ei]s?"
    r"|revisor(es|i|e)?|parecerista|coord[ei]nador|solicitantes?|investigador(es)?|evaluador(es)?|candidat[oi]?s?"
    r"|ricercator[ei]|responsabile|responsable|responsavel|richiedent[ei]|valutator[ei]|porteurs?|chercheurs?"
    r"|demandeurs?|evaluateurs?|rapporteurs?|(mit)?antragstelle\w+|gutachte\w+|(mede)?aanvragers?|beoordelaars?"
    r"|(med)?sokande|soker|ansoger|hakija|wnioskodawca|recenzent|заявитель|эксперт|申请人|负责人|申請者",
    "label": r"proposals?|applications?|projects?|grants?|submissions?|ref|reference|call|panel|section|group"
    r"|acronym|code|propostas?|projetos?|processo|propuestas?|proyectos?|solicitud|progett[oi]|domanda|projets?"
    r"|dossier|antrag|projekt|aanvraag|hakemus|项目|课题|wniosek",
    "name": r"names?|fullname|nomes?|nombres?|nominativo|noms?|naam|namn|navn|nimi|jmeno|adi?|nev|имя|фио|όνομα"
    r"|姓名|氏名|名|이름|성명",
}
_NUMBER_WORDS = r"ids?|identifiers?|no|nr|num|number|numero|n"
_TITLE_WORDS = r"title|titulo|titolo|titre|titel"
_FILLERS = (
    r"of|the|and|or|s|e|y|de|do|da|del|des|du|per|full|completo|lead|principal|main|co|other|additional|senior"
    r"|key|chief|team|list|address|reviews|external|to|middle|[a-z]|\d+\w{0,2}"
)
_PATTERNS = {meaning: re.compile(fold(pattern)) for meaning, pattern in _WORDS.items()}
_NUMBER, _TITLE, _FILLER = map(re.compile, (_NUMBER_WORDS, _TITLE_WORDS, _FILLERS))


class Heading(NamedTuple):
    meaning: Meaning = "auto"
    is_certain: bool = False  # every word of it is one that headings are made of
    speaks_of_people: bool = False  # as "Applicant and affiliation" does


@lru_cache(maxsize=1 << 12)
def heading_of(text: str) -> Heading:
    words = re.findall(r"co-?is?\b|[a-z]+|\d+", fold(text)) if len(text) <= MAX_HEADING_LENGTH else []
    meanings = [next((one for one in _PATTERNS if _PATTERNS[one].fullmatch(word)), None) for word in words]
    others = [word for word, meaning in zip(words, meanings, strict=True) if meaning is None]
    is_number, is_title = (any(map(pattern.fullmatch, others)) for pattern in (_NUMBER, _TITLE))
    meaning: Meaning = next((one for one in _PATTERNS if one in meanings), "auto")
    if {"surname", "given"} <= set(meanings) or (
        meaning == "surname" and "name" in meanings and _is_two(words)
    ):
        meaning = "person"
    elif meaning == "given" and "person" in meanings and "name" not in meanings and "first" in words:
        meaning = "person"  # "First reviewer"
    elif is_number and (meaning == "person" or (meaning == "auto" and "n" not in words[:-1])):
        meaning = "id"
    elif (is_title and meaning in ("person", "auto")) or (
        "middle" in words and meaning in ("name", "given", "auto")
    ):
        meaning = "context"
    is_plain = all(
        _NUMBER.fullmatch(word) or _TITLE.fullmatch(word) or _FILLER.fullmatch(word) for word in others
    )
    is_plain = is_plain and not re.match(r"[A-Z]\.? [A-Z]", text)  # "A. Grant"
    return Heading(meaning, meaning != "auto" and is_plain, "person" in meanings)


def _is_two(words: list[str]) -> bool:
    """ "Cognome e nome" names both halves, and "Last name" one."""
    return not {"last", "family", "famille"} & set(words)
