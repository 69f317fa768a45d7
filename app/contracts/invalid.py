"""Plain sentences for the faults that pydantic finds in a request, a rules file or a setting."""

import re
from collections.abc import Iterable

Location = tuple[int | str, ...]
MOST_FAULTS_SHOWN = 10

# Pydantic's message, and what to say after the field's name. The first match wins.
_WORDS = {
    r"Field required": "is missing",
    r"Extra inputs are not permitted": "is not known here. Check its spelling, or leave it out",
    r"JSON decode error": "is not valid JSON",
    r"\w+ should have at least 1 (?:character|item)\b.*": "is empty",
    r"\w+ should have (at \w+ \d+ characters?)": r"must have \1",
    r"\w+ should have (at \w+ \d+) items?.*": r"must have \1 entries",
    r"String should match pattern.*": "is not written in the expected way",
    r"Input should be less than or equal to (.+)": r"must be at most \1",
    r"Input should be greater than or equal to (.+)": r"must be at least \1",
    r"Input should be a valid integer.*": "must be a whole number",
    r"Input should be a (?:valid|finite) number.*": "must be a number",
    r"Input should be a valid boolean.*": "must be true or false",
    r"Input should be a valid string.*": "must be text",
    r"Input should be a valid (?:date|datetime)\b.*": "must be a date, such as 2025-03-31",
    r"Input should be a valid (?:list|array|tuple).*": "must be a list",
    r"Input should be (?:a valid dictionary|an object).*": "must be a set of names and values",
    r"Input should be (.+)": r"must be \1",
}


def _named(location: Location) -> str:
    """Options and settings are told by their form. Other names are quoted, and the page shows their labels."""
    name = ".".join(part for part in location if isinstance(part, str))
    if name in ("", "body"):
        return "The request"
    entries = "".join(f", entry {part + 1}," for part in location if isinstance(part, int))
    return (name if name.startswith("-") or name.isupper() else f"“{name}”") + entries


def _sentence(location: Location, message: str) -> str:
    for pattern, words in _WORDS.items():
        if found := re.fullmatch(pattern, message):
            return f"{_named(location)} {found.expand(words)}."
    # Our own checks write their own advice.
    advice = message.removeprefix("Value error, ").rstrip(".")
    if _named(location) == "The request":
        return f"{advice[:1].upper()}{advice[1:]}."
    return f"{_named(location).rstrip(',')}: {advice}."


def describe_invalid(faults: Iterable[tuple[Location, str]]) -> str:
    """Name each field and its fault, but never its value, which may be a secret."""
    sentences = dict.fromkeys(_sentence(location, message) for location, message in faults)
    return " ".join(list(sentences)[:MOST_FAULTS_SHOWN])
