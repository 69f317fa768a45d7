"""Writes people's names, and lists of them, in the many ways that colleagues do."""

import csv
import io
from itertools import zip_longest
from typing import NamedTuple

from anyascii import anyascii

FAMILIAR = {"Stephen": "Steve", "Thomas": "Tom", "Katherine": "Kathy", "William": "Bill", "Robert": "Bob"} | {
    "Elizabeth": "Liz", "Michael": "Mike", "Margaret": "Maggie", "David": "Dave", "Christopher": "Chris",
}  # fmt: skip


class Someone(NamedTuple):
    id: str
    surname: str
    given: str
    institution: str

    @property
    def first(self):
        return self.given.split()[0]


def misprinted(word, random):
    at = random.randrange(1, max(2, len(word) - 2))
    swapped = word[:at] + word[at + 1 : at + 2] + word[at : at + 1] + word[at + 2 :]
    return random.choice([swapped, word[:at] + word[at + 1 :], word[: at + 1] + word[at:]])


def initials(given):
    return [word[0] for word in given.replace("-", " ").split()]


# Each gives a surname and given names.
NAME_FORMS = {
    "in full": lambda one, random: (one.surname, one.given),
    "no middle name": lambda one, random: (one.surname, one.first),
    "a middle name added": lambda one, random: (one.surname, one.given + " Paul" * (one.given == one.first)),
    "familiar": lambda one, random: (one.surname, FAMILIAR.get(one.first, one.first)),
    "initials": lambda one, random: (one.surname, ". ".join(initials(one.given)) + "."),
    "no accents": lambda one, random: (anyascii(one.surname), anyascii(one.given)),
    "capitals": lambda one, random: (one.surname.upper(), one.given),
    "misprint": lambda one, random: (misprinted(one.surname, random), one.given),
}
ORDERS = [
    "{1} {0}",
    "{1} {0}",
    "{0}, {1}",
    "{0}, {1}",
    "Dr. {1} {0}",
    "Prof. Dr. {1} {0}",
    "{1} {0}, PhD",
    "{0} {1}",
]


class Written(NamedTuple):
    surname: str
    given: str
    name: str
    institution: str


def written(one, form, random):
    surname, given = NAME_FORMS[form](one, random)
    return Written(surname, given, random.choice(ORDERS).format(surname, given), one.institution)


def _table(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def _teams(people, size=3):
    return [(f"P{start}", people[start : start + size]) for start in range(0, len(people), size)]


def _names(people):
    return [one.name for one in people]


def _side_by_side(people, heading, cells):
    rows = [[label, *(cell for one in team for cell in cells(one))] for label, team in _teams(people, 2)]
    return _table([heading, *rows])


# Each writes the people in their order.
LIST_SHAPES = {
    "one a line": lambda people: "\n".join(_names(people)),
    "numbered": lambda people: "\n".join(f"{at}. {one.name}" for at, one in enumerate(people, 1)),
    "recipients": lambda people: "; ".join(
        f"{one.name} <u{at}@example.org>" for at, one in enumerate(people)
    ),
    "institution in brackets": lambda people: "\n".join(f"{one.name} ({one.institution})" for one in people),
    "roles, no header": lambda people: _table([one.name, "Co-PI", one.institution] for one in people),
    "halves, no header": lambda people: _table(([one.surname, one.given] for one in people), "\t"),
    "Italian": lambda people: _table(
        [["Cognome", "Nome", "Ente"], *([*one[:2], one[3]] for one in people)], ";"
    ),
    "German": lambda people: _table(
        [["Vorname", "Name"], *([one.given, one.surname] for one in people)], ";"
    ),
    "unknown language": lambda people: _table(
        [["Uppdrag", "Ansvarig", "Medverkande"]]
        + [[label, team[0].name, "; ".join(_names(team[1:]))] for label, team in _teams(people)]
    ),
    "PI and co-PIs": lambda people: (
        "Call of 2024\n\n"
        + _table(
            [["Proposal", "Title", "PI", "Co-PI 1", "Co-PI 2"]]
            + [[label, "Tides, marshes and us", *_names(team)] for label, team in _teams(people)]
        )
    ),
    "lines in a cell": lambda people: _table(
        [["Ref", "Team"], *([label, "\n".join(_names(team))] for label, team in _teams(people))]
    ),
    "an institution each": lambda people: _side_by_side(
        people, ["No", "PI", "PI institution", "Partner", "Partner institution"], lambda one: one[2:]
    ),
    "halves each": lambda people: _side_by_side(
        people,
        ["Ref", "PI last name", "PI first name", "Co-I last name", "Co-I first name"],
        lambda one: one[:2],
    ),
    "sections": lambda people: "\n".join(
        f"Proposal {at}\nPI: {team[0].name}\nPartners: {' and '.join(_names(team[1:]))}"
        for at, (_, team) in enumerate(_teams(people))
    ),
    "sheets": lambda people: "\n".join(
        f"#sheet {label}\n{heading or ''}\n" + "\n".join(_names(team))
        for (label, team), heading in zip_longest(_teams(people, len(people) // 3), ["Applicant", "Nom"])
    ),
}
