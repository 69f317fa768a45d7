"""Bytes to text, and the small repairs that text from any source needs."""

import codecs
import html
import io
import re
import unicodedata
from contextlib import suppress
from functools import lru_cache

from anyascii import anyascii
from chardetng_py import detect  # type: ignore[import-untyped]

from loaders.errors import InputError

UNDECODABLE = (
    "The file is cut short, mixes encodings or is not text. Export it again, save it as UTF-8, "
    "or name its encoding with --encoding."
)

_XML_CODE_PAGE = re.compile(
    rb"""\s*<\?xml[^>]*encoding=["'](iso-8859-[1-9]|windows-125[0-8])["']""", re.IGNORECASE
)
_MARKUP = re.compile(
    r"</?(?:(?:mml|jats):[\w-]+|math|m[a-z]{1,10}|semantics|i|b|u|a|em|sub|sup|inf|scp|span|strong|italic|bold)"
    r"(?:\s[^<>]{0,300})?/?>",
    re.IGNORECASE,
)
_BLOCK_MARKUP = re.compile(
    r"<jats:title>Abstract</jats:title>|</?(?:p|br|h[1-6]|jats:(?:p|title|sec))(?:\s[^<>]{0,300})?/?>",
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


def encoding_of(data: bytes, named: str = "") -> str:
    """Unicode shows itself. Any other text is in the encoding that the user `named`, or is Windows-1252.

    A few names are too little to tell the other code pages apart, so a guess at one is refused.
    """
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    with suppress(UnicodeDecodeError):
        return named if data.decode().isascii() and named else "utf-8"
    if named:
        return named
    if declared := _XML_CODE_PAGE.match(data):
        return declared[1].decode()
    if (guess := str(detect(data))) != "windows-1252":
        raise InputError(
            f"The text is not UTF-8 and looks like {guess}. Save it as UTF-8, or load it with --encoding {guess}."
        )
    return guess


def check_encoding(name: str) -> None:
    try:
        "".encode(name or "utf-8")
    except (LookupError, ValueError) as error:
        raise InputError(
            f"{name!r:.40} is not an encoding. Give a name such as windows-1250 or gbk."
        ) from error


def decoded(data: bytes, encoding: str = "") -> str:
    """The text of a file, without its byte-order mark and with "\\n" for line ends."""
    try:
        return io.TextIOWrapper(io.BytesIO(data), encoding_of(data, encoding)).read().lstrip("\ufeff")
    except UnicodeError as error:
        raise InputError(UNDECODABLE) from error


def one_line(text: str) -> str:
    return " ".join(text.split())


def unescape(text: str) -> str:
    """Resolve character entities, and leave the likes of "R&D" and "flora&regional" alone."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def plain(text: str) -> str:
    """One line without entities, markup or control characters, and with its accents composed."""
    text = unescape(text)
    if "<" in text:
        text = _MARKUP.sub("", _BLOCK_MARKUP.sub(" ", text))
    text = text.replace("\n   ", " ").strip()
    if "  " in text or not text.isprintable():
        text = _CONTROL.sub("", one_line(text))
    return unicodedata.normalize("NFC", text)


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
