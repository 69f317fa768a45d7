"""The id of each person whom the rules found, and the other ids that lead to them."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, field

from loaders.identity.labels import CV, NAMING_SCHEMES, NATIVE_ID, ORCID, Label, labels_of
from loaders.identity.mentions import Mentions
from loaders.identity.people import People, Person

_UNDATED = 9999


@dataclass
class Authors:
    of_entry: list[str]  # an author's id for each entry of the Mentions
    uncorrected: list[str]  # the same by the rules alone
    former_ids: dict[str, str] = field(default_factory=dict)  # each leads to an author's id
    orcids: dict[str, str] = field(default_factory=dict)  # by author
    hidden: set[str] = field(default_factory=set)
    ranks: dict[int, int] = field(default_factory=dict)  # by entry: 0 for the first of merged people
    parted: set[tuple[str, str]] = field(default_factory=set)  # by a split, both ways round


def name_authors(people: People, mentions: Mentions, reserved: Container[str]) -> Authors:
    """Nobody is given one of the `reserved` ids."""
    of_entry = [mention.id for mention in mentions.entries]
    authors = Authors(of_entry, of_entry)
    taken = set(of_entry)
    # Where people share an id, the one with the best claim to it comes first.
    for person in sorted(people.holding(people.of), key=lambda p: (NATIVE_ID not in p.ids, CV not in p.ids)):
        ids = sorted(person.ids.get(NATIVE_ID, ()))
        ids += [one for one in ids_of(person, people, mentions) if one not in taken and one not in reserved]
        author, *others = ids or [spare_id(mentions.native_mention_id(person.entries[0]), taken)]
        taken.add(author)
        taken.update(others)
        for entry in person.entries:
            of_entry[entry] = author
        for former in others:
            if former != author:
                authors.former_ids[former] = author
        if ORCID in person.ids:
            authors.orcids[author] = orcid_among(person.ids[ORCID])
    for entry, mention in enumerate(mentions.entries):
        if mention.hidden:
            authors.hidden.add(of_entry[entry])
        if (mention.orcid or mention.source_ids) and entry not in people.of:
            _add_labels(authors, mention.id, labels_of(mention), taken)
    for lost, successor in mentions.successors.items():
        if lost not in taken:
            authors.former_ids[lost] = of_entry[successor]
    return authors


def _add_labels(authors: Authors, author: str, labels: list[Label], taken: set[str]) -> None:
    for scheme, label in labels:
        if scheme == ORCID:
            orcid = orcid_among([label])
            authors.orcids[author] = min(orcid, authors.orcids.get(author, orcid))
        if label not in taken:
            authors.former_ids.setdefault(label, author)


def orcid_among(labels: Iterable[str]) -> str:
    return min(labels).partition(":")[2]


def ids_of(person: Person, people: People, mentions: Mentions) -> list[str]:
    """The best first."""
    entries = person.entries
    if len(entries) > 1:
        entries = sorted(entries, key=lambda entry: id_order(mentions, entry, people.name_of[entry].is_full))
    ids = [i for s in NAMING_SCHEMES if s in person.ids for i in sorted(person.ids[s])] if person.ids else []
    for entry in entries:
        ids += mentions.ids[entry]
    if people.labels:
        ids += [label for entry in entries for _, label in people.labels.get(entry, ())]
    return ids


def id_order(mentions: Mentions, entry: int, is_full: bool) -> tuple[bool, int, int]:
    """The earliest mention with a full name comes first.

    Later papers leave it in place, and cannot hand it to someone else as they can "Okafor, A.".
    """
    return not is_full, mentions.years[entry] or _UNDATED, entry


def spare_id(stem: str, taken: Container[str]) -> str:
    """For the rare person all of whose mention ids are also another's."""
    while stem in taken or stem.endswith("-"):
        stem += "x"
    return stem
