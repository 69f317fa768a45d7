"""Bytes to text, and the small repairs that text from any source needs."""

import html
import re
import unicodedata
from functools import lru_cache
from itertools import islice

from anyascii import anyascii
from charset_normalizer import from_bytes

from loaders.errors import InputError

# Strictest first: bytes that are valid in one of these are almost never meant as a later one.
_ENCODINGS = ("utf_8", "utf_16", "cp1252", "latin_1")
# Any bytes pass for Latin-1, but Western text seldom has UTF-8's pairs, long runs of accents or signs within words.
_ACCENTS = re.compile(rb"[\x80-\xff]+")
_ACCENTS_JUDGED = 300
_GARBLED = re.compile(
    rb"[\xc2-\xc5][\x80-\xbf]+|[\x80-\xff]{2,}[\xa1-\xff]|[\x81-\x84\x86-\x89\x8d\x8f\x90\x9d]+"
    rb"|(?<=[a-z])(?:[\x8a-\x8e\x9f]|[\x98\x99\x9b\xa1-\xa8\xb3\xb9\xbf][a-z])"
)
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
    encoding = next((name for name in _ENCODINGS if name in possible), "utf_8")
    if not encoding.startswith("utf") and _is_garbled(data):
        raise InputError(
            "The file's letters would be misread: it is damaged UTF-8, or in an encoding other than UTF-8, UTF-16 "
            "and Windows-1252. Save it as UTF-8."
        )
    return encoding


def _is_garbled(data: bytes) -> bool:
    verdicts = [
        bool(_GARBLED.match(data, run.start())) for run in islice(_ACCENTS.finditer(data), _ACCENTS_JUDGED)
    ]
    return 2 * sum(verdicts) > len(verdicts)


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
