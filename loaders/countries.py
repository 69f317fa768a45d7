"""The one table of countries and states. It is built on first use, so importing costs nothing."""

import gettext
from functools import cache, lru_cache

from loaders.files.text import words

_LANGUAGES = ("pt_BR", "es", "fr", "de", "it")
# What bibliographic sources write, where ISO 3166 says something else.
_OTHER_NAMES = {
    "AE": "U Arab Emirates|UAE",
    "AG": "Antigua & Barbu",
    "BA": "Bosnia & Herceg|Bosnia Herceg|Bosnia & Herzegovina|Bosnia-Herzegovina",
    "BN": "Brunei",
    "CD": "Dem Rep Congo|Zaire|Democratic Republic of the Congo|Democratic Republic Congo|DR Congo",
    "CF": "Cent Afr Republ",
    "CG": "Rep Congo",
    "CI": "Cote Ivoire|Ivory Coast",
    "CN": "Peoples R China|PR China|P.R. China|PRC",
    "CV": "Cape Verde",
    "CZ": "Czechoslovakia",
    "DE": "Fed Rep Ger|Ger Dem Rep|West Germany|East Germany|Federal Republic of Germany|FRG",
    "DO": "Dominican Rep",
    "FK": "Falkland Island|Falkland Islands",
    "FM": "Micronesia",
    "GB": "UK|U.K.|England|Scotland|Wales|North Ireland|Northern Ireland|Great Britain|Inglaterra"
    "|Escocia|Gra-Bretanha|Pais de Gales",
    "GE": "Rep of Georgia|Republic of Georgia",
    "GF": "French Guyana",
    "GQ": "Equat Guinea",
    "HK": "Hong Kong SAR",
    "IE": "Republic of Ireland|Eire",
    "KN": "St Kitts & Nevi",
    "KR": "Korea|Republic of Korea",
    "LC": "St Lucia",
    "MK": "Macedonia",
    "MM": "Burma",
    "MO": "Macau",
    "NL": "Holland|Holanda",
    "PF": "Fr Polynesia",
    "PG": "Papua N Guinea",
    "PS": "Palestine",
    "RS": "Yugoslavia|Serbia Monteneg",
    "RU": "Russia|USSR",
    "SB": "Solomon Isl",
    "ST": "Sao Tome & Prin",
    "SZ": "Swaziland",
    "TC": "Turks & Caicos",
    "TL": "East Timor",
    "TR": "Turkey",
    "TT": "Trinidad Tobago|Trinid & Tobago|Trinidad & Tobago",
    "TW": "Republic of China|ROC|R.O.C.",
    "US": "USA|U.S.A.|U.S.|EUA|Estados Unidos da America",
    "VA": "Vatican|Vatican City",
    "VC": "St Vincent",
    "XK": "Kosovo",
}


def country_code(text: str) -> str:
    """The ISO 3166 alpha-2 code for a country's name or code, or "" if it is not a country."""
    return country_named(text) or _countries_by_code().get(text.strip().upper(), "")


def country_named(text: str) -> str:
    """Like `country_code`, but blind to codes: in an address, "CA" and "PA" are states."""
    return _countries_by_name().get(_key(text), "")


def country_name(code: str) -> str:
    return _names().get(code, code)


def state_code(country: str, text: str) -> str:
    """The postal code of a state of Brazil, the US, Canada or Australia, or "" if it is none."""
    return _states().get(country, {}).get(_key(text), "")


def clean_state(country: str, text: str) -> str:
    return state_code(country, text) or text.strip()


@lru_cache(maxsize=1 << 14)
def _key(text: str) -> str:
    return "".join(word for word in words(text) if word != "the")


@cache
def _names() -> dict[str, str]:
    import pycountry

    names = {each.alpha_2: getattr(each, "common_name", each.name) for each in pycountry.countries}
    return names | {"XK": "Kosovo", "RU": "Russia"}


@cache
def _countries_by_code() -> dict[str, str]:
    import pycountry

    return {each.alpha_3: each.alpha_2 for each in pycountry.countries} | {code: code for code in _names()}


@cache
def _countries_by_name() -> dict[str, str]:
    import pycountry

    english = {
        getattr(country, field, country.name): country.alpha_2
        for country in pycountry.countries
        for field in ("name", "official_name", "common_name")
    }
    names: dict[str, str] = {}
    for language in _LANGUAGES:
        catalogue = gettext.translation("iso3166-1", pycountry.LOCALES_DIR, [language], fallback=True)
        names |= {catalogue.gettext(name): code for name, code in english.items()}
    # The Spanish and Portuguese for Grenada is far more often the city.
    names.pop("Granada", None)
    others = {name: code for code, listed in _OTHER_NAMES.items() for name in listed.split("|")}
    return {_key(name): code for table in (names, english, others) for name, code in table.items()}


@cache
def _states() -> dict[str, dict[str, str]]:
    import pycountry

    states: dict[str, dict[str, str]] = {country: {} for country in ("US", "BR", "CA", "AU")}
    for state in pycountry.subdivisions:
        country, _, code = state.code.partition("-")
        if country in states:
            states[country] |= {_key(state.name): code, code.lower(): code}
    states["CA"]["pq"] = "QC"
    return states
