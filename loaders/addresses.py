"""From a written address to its institution, city, state and country.

The place is read from the end, so that "Beth Israel Hospital, Boston" is not in Israel.
"""

import re
from functools import lru_cache

from loaders.countries import country_named, state_code
from loaders.files.text import plain, without_emails, words
from loaders.records import Affiliation

_LONGEST_ADDRESS = 2000
# Words that mark the top-level institution, the surest first.
_INSTITUTION_MARKS = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"\buniv|\buniw|\byliopisto|\bpolit[eé]cni|\bpolytechni|inst(?:itute|\.)? of technol|\bhochschule",
        r"\bacadem|\bcouncil|\bconse[ijl]|\bfounda|\bfunda[cç]|\bfondaz|\bministr|\bnational lab",
        r"\bcollege\b(?! (?:of|park|station))|\bhospital|\bh[oô]pital|\bosped|\bclinic\b|\bmuse[uo]"
        r"|\b(?:inc|ltd|llc|gmbh|corp|corporation|company)\b",
        r"\bin?stitu|\binst\b|\b[eé]cole",
        r"\bcent(?:er|re|ro)\b|\blaborat|\bagency|\bschool|\bcollege of",
    )
)
_SUBUNIT = re.compile(
    r"(?:the )?(?:dipart|d[eé]p|divis|div\b|facul|fac\b|section|unit\b|program)|.* dep(?:t|artment)$",
    re.IGNORECASE,
)
_UNIT_WORD = re.compile(r"\b(?:dept|dipartimento|dpto|fac|sch|ctr|lab|inst|museum|div)\b", re.IGNORECASE)
_STREET = re.compile(
    r"\b(?:street|road|rd|avenue|ave|av|avenida|rua|rue|via|viale|drive|blvd|box|pob|bldg|building)\b\.?"
    r"(?: |$)|\bst\.?$",
    re.IGNORECASE,
)
_POSTCODE = re.compile(
    r"(?<!\S)(?:(?:NL-)?\d{4} (?-i:[A-Z]{2})(?= \w)|[^\s\d]*+\d\S*)|\b(?:cedex|cep)\b", re.IGNORECASE
)
_BRITISH_COUNTY = re.compile(
    r"\w+shire|[nsewNSEW] (?:yorkshire|midlands|sussex|glam|lothian)|(?:north|south|east|west) "
    r"(?:yorkshire|midlands|sussex)|berks|bucks|cambs|hants|herts|lancs|leics|lincs|middx|notts|oxon|staffs"
    r"|wilts|worcs|beds|warwicks|northants|avon|devon|dorset|essex|kent|surrey|norfolk|suffolk|cornwall"
    r"|somerset|cumbria|merseyside|tyne & wear|midlothian|lanark|fife|dyfed|gwynedd|antrim|ceredigion",
    re.IGNORECASE,
)
_CLOSING_REMARK = re.compile(r" \([^()]*\)\.?$")
_LEGAL_FORM = re.compile(r", (?=(?:Inc|Ltd|LLC|Co)\b)")
_HAS_CAMPUSES = re.compile(r"(?:the )?univ(?:ersity|\.)? of california", re.IGNORECASE)
_CAMPUS_TOWN = re.compile(r"(?:university|college) (?:park|pk|station|stn)|state coll(?:ege)?", re.IGNORECASE)
_GEORGIAN_CITIES = {"tbilisi", "batumi", "kutaisi"}
_REGIONS_OF_CHINA = {"HK", "MO"}
# Where an address goes "city and postcode, province", the postcode tells the two apart.
_PROVINCE_OR_CITY_LAST = {"CN", "JP", "IN", "KR", "MX", "AR", "ES", "IT", "ZA", "TR", "IR", "ID", "MY"}


@lru_cache(maxsize=1 << 16)
def parse_address(text: str, institution_first: bool = False) -> Affiliation | None:
    """Web of Science puts the institution first; other sources begin with the department."""
    text = without_emails(plain(text[:_LONGEST_ADDRESS]))
    if not institution_first:
        text = _LEGAL_FORM.sub(" ", _CLOSING_REMARK.sub("", text))
    parts = [part for part in (each.strip(" .;") for each in text.split(",")) if part]
    if not parts:
        return None
    country, state = _take_country(parts, institution_first)
    position = 0 if institution_first else _institution_position(parts)
    if not parts:
        return Affiliation(country=country)
    city, state, country = (
        _place(tuple(parts[position + 1 :][-2 if institution_first else -3 :]), state, country)
        if country
        else ("", "", "")
    )
    name = parts[position]
    if _STREET.match(name) and not names_institution(name):
        name = next((part for part in parts if names_institution(part) and not _is_street(part)), "")
    if city and _HAS_CAMPUSES.fullmatch(name):
        name = f"{name} {city}"
    return Affiliation(name, city, state, country)


def parse_addresses(texts: list[str], institution_first: bool = False) -> tuple[Affiliation, ...]:
    """The distinct institutions among `texts`: two departments of one university count once."""
    found = (parse_address(text, institution_first) for text in texts)
    return tuple(dict.fromkeys(filter(None, found)))


def names_institution(text: str) -> bool:
    """Whether the text has a word that marks an institution or a department, as no person's name does."""
    return any(mark.search(text) for mark in (*_INSTITUTION_MARKS, _UNIT_WORD))


def _take_country(parts: list[str], institution_first: bool) -> tuple[str, str]:
    """Remove the country from the end of `parts`. Returns it, and the state if that came with it."""
    while len(parts) > 1 and not _without_postcode(parts[-1]):
        parts.pop()
    last = parts[-1]
    if last.endswith(" USA"):
        parts[-1] = last.removesuffix(" USA")
        return "US", ""
    name = _without_postcode(last)
    country = country_named(name)
    if country == "GE" and not institution_first and not _GEORGIAN_CITIES & set(words(" ".join(parts))):
        country = ""
    if country:
        parts.pop()
        return country, ""
    # American addresses often end at the state. Bare "SP" or "MA" could as well be Brazilian.
    state = state_code("US", name) if len(parts) > 1 else ""
    if state and (len(name) > 2 or institution_first or name != last or not state_code("BR", name)):
        parts.pop()
        return "US", state
    return "", ""


def _institution_position(parts: list[str]) -> int:
    candidates = [
        (position, part)
        for position, part in enumerate(parts)
        if not _SUBUNIT.match(part) and not _is_street(part) and not _CAMPUS_TOWN.fullmatch(part)
    ]
    for mark in _INSTITUTION_MARKS:
        for position, part in candidates:
            if mark.search(part):
                return position
    # With nothing else to go by, the last part is the city, even if all before it are departments.
    return next((position for position, _ in candidates if position < len(parts) - 1), 0)


@lru_cache(maxsize=1 << 14)
def _place(parts: tuple[str, ...], state: str, country: str) -> tuple[str, str, str]:
    """City, state and country from the last parts after the institution."""
    places = [(name, name != part) for part in parts if (name := _without_postcode(part))]
    if places and country == "CN" and country_named(places[-1][0]) in _REGIONS_OF_CHINA:
        return "", "", country_named(places[-1][0])
    if places and not state:
        name, has_postcode = places[-1]
        town, _, ending = name.replace(" - ", " ").replace("/", " ").rpartition(" ")
        follows_town = len(places) > 1 and _is_town(places[-2][0])
        if state := state_code(country, name):
            # "São Paulo, Brazil" and "New York, USA" name a city as well as its state.
            if len(name) <= 3 or follows_town:
                places.pop()
        elif town and ending.isupper() and (state := state_code(country, ending)):
            places[-1] = (town, False)
        elif follows_town and (
            _BRITISH_COUNTY.fullmatch(name)
            if country == "GB"
            else len(name) == 2 or (country in _PROVINCE_OR_CITY_LAST and places[-2][1] and not has_postcode)
        ):
            state = _proper_case(places.pop()[0])
    city = _proper_case(places[-1][0]) if places and _is_town(places[-1][0]) else ""
    return city, state, country


@lru_cache(maxsize=1 << 14)
def _without_postcode(part: str) -> str:
    if _is_street(part):
        return part
    return " ".join(_POSTCODE.sub("", part).split()).strip(" -")


def _is_street(part: str) -> bool:
    return _STREET.search(part) is not None


@lru_cache(maxsize=1 << 14)
def _is_town(name: str) -> bool:
    if _CAMPUS_TOWN.fullmatch(name):
        return True
    marks = (_UNIT_WORD, _STREET, *_INSTITUTION_MARKS)
    return not _SUBUNIT.match(name) and not any(mark.search(name) for mark in marks)


def _proper_case(name: str) -> str:
    return name.title() if name.isupper() and len(name) > 2 else name
