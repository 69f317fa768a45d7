"""Who each mention is: by ids, then by name, then by analysts' corrections."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, reduce

from loaders.identity.evidence import Evidence
from loaders.identity.labels import CV, NAMING_SCHEMES, NATIVE_ID, ORCID, Label, labels_of, trusted_labels
from loaders.identity.mentions import Mentions
from loaders.identity.names import parse_name
from loaders.identity.namesakes import Namesakes
from loaders.identity.people import People, Person
from loaders.identity.rulings import Rulings
from loaders.ledger.corrections import Correction

_RANK = {scheme: rank for rank, scheme in enumerate(NAMING_SCHEMES)}
_UNDATED = 9999


@dataclass
class Authors:
    of_entry: list[str]  # an author's id for each entry of the Mentions
    uncorrected: list[str] = field(default_factory=list)  # the same by the rules alone
    former_ids: dict[str, str] = field(default_factory=dict)  # each leads to an author's id
    orcids: dict[str, str] = field(default_factory=dict)  # by author
    hidden: set[str] = field(default_factory=set)


def resolve_authors(mentions: Mentions, evidence: Evidence, corrections: Sequence[Correction]) -> Authors:
    rulings = Rulings(mentions, corrections)
    doubtful = _entries_in_doubt(mentions, rulings.named_entries())
    labels = trusted_labels(mentions, doubtful)
    people = People(mentions, doubtful, labels)
    _join_by_id(people, labels)
    if doubtful:
        Namesakes(people, mentions, evidence).join()
    hidden = rulings.replay(people, evidence)
    authors = _name_authors(people, mentions, rulings.surviving_ids())
    authors.uncorrected = authors.of_entry
    authors.hidden = {authors.of_entry[entry] for entry in hidden}
    return authors


def _entries_in_doubt(mentions: Mentions, corrected: list[int]) -> list[int]:
    """Those without a native id, and all those of any native author whom they or a correction might reach.

    The others need no reading of names, which is what lets a million authors with ids load quickly.
    """
    listed = mentions.entries
    unidentified = [entry for entry, mention in enumerate(listed) if not mention.id]
    if len(unidentified) == len(listed):
        return unidentified
    reached = {listed[entry].id for entry in corrected}
    reached.update([mention.id for mention, ids in zip(listed, mentions.ids, strict=True) if ids])
    if unidentified:
        names = {listed[entry].name for entry in unidentified}
        blocks = {block for name in names for block in parse_name(name).blocks()}
        blocks.update(block for name in names for block in parse_name(name).swapped().blocks())
        ids = {label for entry in unidentified for _, label in labels_of(listed[entry])}
        is_near = cache(lambda name: not blocks.isdisjoint(parse_name(name).blocks()))
        reached.update(
            mention.id
            for mention in listed
            if is_near(mention.name) or (ids and any(label in ids for _, label in labels_of(mention)))
        )
    return [entry for entry, mention in enumerate(listed) if mention.id in reached] if reached else []


def _join_by_id(people: People, labels: dict[int, list[Label]]) -> None:
    # An exported author's native id may be a source's id, so ids meet whatever their scheme.
    bearers: dict[str, list[int]] = defaultdict(list)
    rank: dict[str, int] = {}
    for entry, found in labels.items():
        for scheme, label in found:
            bearers[label].append(entry)
            if scheme in _RANK and _RANK[scheme] < rank.get(label, len(_RANK)):
                rank[label] = _RANK[scheme]
    shared = [label for label, entries in bearers.items() if len(entries) > 1]
    for label in sorted(shared, key=lambda label: rank.get(label, len(_RANK))):
        holders = people.holding(bearers[label])
        if rank.get(label) == _RANK[NATIVE_ID]:
            reduce(people.join, [person for person in holders if label in person.ids.get(NATIVE_ID, ())])
            holders = sorted(
                people.holding(bearers[label]), key=lambda p: label not in p.ids.get(NATIVE_ID, ())
            )
        joined = holders[0]
        for person in holders[1:]:
            if not joined.known_apart(person):
                joined = people.join(joined, person)


def _name_authors(people: People, mentions: Mentions, surviving: dict[str, int]) -> Authors:
    authors = Authors([mention.id for mention in mentions.entries])
    taken = set(authors.of_entry)
    # Where people share an id, the one with the best claim to it comes first.
    for person in sorted(people.holding(people.of), key=lambda p: (NATIVE_ID not in p.ids, CV not in p.ids)):
        native = sorted(person.ids.get(NATIVE_ID, ()))
        ids = native + [other for other in _other_ids(person, mentions, people.labels) if other not in taken]
        ids = ids or [_spare_id(mentions.native_mention_id(person.entries[0]), taken)]
        author = max(native or ids, key=lambda one: surviving.get(one, -1)) if surviving else ids[0]
        taken.update(ids)
        for entry in person.entries:
            authors.of_entry[entry] = author
        for former in ids:
            if former != author:
                authors.former_ids[former] = author
        if ORCID in person.ids:
            authors.orcids[author] = min(person.ids[ORCID]).partition(":")[2]
    for entry, mention in enumerate(mentions.entries):
        if (mention.orcid or mention.source_ids) and entry not in people.of:
            for scheme, label in labels_of(mention):
                if scheme == ORCID:
                    orcid = label.partition(":")[2]
                    authors.orcids[mention.id] = min(orcid, authors.orcids.get(mention.id, orcid))
                if label not in taken:
                    authors.former_ids.setdefault(label, mention.id)
    for lost, successor in mentions.successors.items():
        if lost not in taken:
            authors.former_ids[lost] = authors.of_entry[successor]
    return authors


def _other_ids(person: Person, mentions: Mentions, labels: dict[int, list[Label]]) -> list[str]:
    """The best first. Among mentions that is the earliest, which later papers leave in place."""
    entries = person.entries
    if len(entries) > 1:
        entries = sorted(entries, key=lambda entry: (mentions.years[entry] or _UNDATED, entry))
    ids = [i for s in NAMING_SCHEMES if s in person.ids for i in sorted(person.ids[s])] if person.ids else []
    for entry in entries:
        ids += mentions.ids[entry]
        # The mention of a native author has an id of its own only once a split has moved it.
        native = mentions.entries[entry].id
        if native and (NATIVE_ID, native) not in labels[entry]:
            ids.append(mentions.native_mention_id(entry))
    for entry in entries:
        for _, label in labels.get(entry, ()):
            ids.append(label)
    return ids


def _spare_id(stem: str, taken: set[str]) -> str:
    """For the rare person all of whose mention ids are also another's, in some version of the record."""
    while stem in taken or stem.endswith("-"):
        stem += "x"
    return stem
