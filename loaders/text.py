"""Bytes to text, and the small repairs that text from any source needs."""

import html
import re
import unicodedata
from functools import lru_cache

from anyascii import anyascii
from charset_normalizer import from_bytes

from loaders.errors import InputError

# Strictest first: bytes that are valid in one of these are almost never meant as a later one.
_ENCODINGS = ("utf_8", "utf_16", "cp1252", "latin_1")
_MARKUP = re.compile(
    r"</?(?:mml:\w+|math|m[a-z]{1,10}|semantics|i|b|u|p|a|em|br|sub|sup|inf|scp|span|strong|italic|bold)"
    r"(?:\s[^<>]{0,300})?/?>",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#\d{1,7}|#[xX][0-9a-fA-F]{1,6});")
_EMAIL = re.compile(
    r"(?:\b(?:electronic address|e-?mail(?: address)?)\s?:?\s?)?"
    r"(?:\{[^{}]{0,300}\}|[\w.+'-]{1,64}) ?@ ?[\w-]+(?:\.[\w-]+)*\.?",
    re.IGNORECASE,
)
_CONTROL = re.compile(r"\x1b\[[\d;]*m|[\x00-\x1f\x7f-\x9f\xad\u200b\ufeff]")
_WORD = re.compile(r"[a-z0-9]+")


def encoding_of(data: bytes) -> str:
    matches = from_bytes(data, cp_isolation=list(_ENCODINGS), threshold=100, preemptive_behaviour=False)
    possible = {name for match in matches for name in match.could_be_from_charset}
    return next((name for name in _ENCODINGS if name in possible), "utf_8")


def decode(data: bytes) -> str:
    """The text of a file saved as UTF-8, UTF-16 or Windows-1252."""
    try:
        return data.decode(encoding_of(data)).removeprefix("\ufeff")
    except UnicodeError as error:
        raise InputError("The file is not readable text. Save it as UTF-8 and try again.") from error


def one_line(text: str) -> str:
    return " ".join(text.split())


def unescape(text: str) -> str:
    """Resolve character entities, and leave the likes of "R&D" and "flora&regional" alone."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def plain(text: str) -> str:
    """One line without entities, markup or control characters, and with its accents composed."""
    text = unescape(text)
    text = one_line(_MARKUP.sub("", text) if "<" in text else text)
    return unicodedata.normalize("NFC", text if text.isprintable() else _CONTROL.sub("", text))


def without_emails(text: str) -> str:
    return _EMAIL.sub("", text).replace("<>", "").replace("()", "").strip(" ,;") if "@" in text else text


@lru_cache(maxsize=1 << 17)
def words(text: str) -> tuple[str, ...]:
    """The lower-case ASCII words of a short text, for comparing spellings."""
    return tuple(_WORD.findall(fold(text).replace("'", "")))


def split_list(text: str, separator: str = ";") -> tuple[str, ...]:
    """The items of a list, in order, without blanks or repeats."""
    return tuple(dict.fromkeys(filter(None, map(str.strip, one_line(text).split(separator)))))


def fold(text: str) -> str:
    """The text without accents or case."""
    return (text if text.isascii() else anyascii(text)).lower()
