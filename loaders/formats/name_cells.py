"""Splits a spreadsheet's cell of authors, where a comma may stand within a name or between two."""

import re
from collections.abc import Iterable

from loaders.errors import InputError
from loaders.formats.fields import surname_first

_SEPARATOR = re.compile(r"[;|\n]")
_AND = re.compile(r",? (?:and|&) ")
_INITIALS = re.compile(r"(?:[^\W\d_]\.[ -]{0,2})+[A-Z]?|[A-Z]{1,3}")
_SUFFIX = re.compile(r", ?(?=(?:Jr|Sr|II|III)\b)")
_ET_AL = re.compile(r",? (?=et\.? al\.?$)")


def writes_surname_first(cells: Iterable[str]) -> bool:
    """Whether the column shows that "Garcia Lopez, Maria Jose" is one person and not two."""
    for cell in cells:
        parts = [part.strip() for part in cell.split(",")]
        if _SEPARATOR.search(cell) or (len(parts) == 2 and any(" " not in part for part in parts)):
            return True
    return False


def split_names(cell: str, surname_comes_first: bool) -> list[str]:
    cell = _SUFFIX.sub(" ", cell)
    cell, *others = _ET_AL.split(cell)
    if _SEPARATOR.search(cell):
        names = [name.strip().removeprefix("and ").removeprefix("& ") for name in _SEPARATOR.split(cell)]
    else:
        names = [name for part in _AND.split(cell) for name in _split_at_commas(part, surname_comes_first)]
    return [surname_first(name) for name in names + others if name.strip()]


def _split_at_commas(text: str, surname_comes_first: bool) -> list[str]:
    parts = [part.strip() for part in text.split(",") if part.strip()]
    if len(parts) < 2:
        return parts
    if len(parts) % 2 == 0 and all(_INITIALS.fullmatch(part) for part in parts[1::2]):
        return [f"{surname}, {initials}" for surname, initials in zip(parts[::2], parts[1::2], strict=True)]
    whole_names = all(" " in part for part in parts)
    ends_with_initials = "," in surname_first(parts[0])
    if len(parts) == 2 and not ends_with_initials and (surname_comes_first or not whole_names):
        return [text]
    if whole_names:
        return parts
    raise InputError(
        f"It is unclear where one name ends in {text!r:.80}. Put semicolons between the authors."
    )
