"""Who each mention is: by ids, then by name, then by analysts' corrections."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, reduce

from loaders.identity.evidence import Evidence
from loaders.identity.labels import NAMING_SCHEMES, NATIVE_ID, Label, labels_of, trusted_labels
from loaders.identity.mentions import Mentions
from loaders.identity.names import parse_name
from loaders.identity.namesakes import Namesakes
from loaders.identity.naming import Authors, name_authors
from loaders.identity.people import People
from loaders.identity.rulings import Rulings
from loaders.ledger.corrections import Correction, Hide, Merge, ShownIds, Split

_RANK = {scheme: rank for rank, scheme in enumerate(NAMING_SCHEMES)}


def resolve_authors(
    mentions: Mentions, evidence: Evidence, corrections: Sequence[Correction], forwards: Mapping[str, str]
) -> Authors:
    """`forwards` leads from ids whose records have left to the ids that took over."""
    doubtful = _entries_in_doubt(mentions)
    labels = trusted_labels(mentions, doubtful)
    people = People(mentions, doubtful, labels)
    _join_by_id(people, labels)
    if doubtful:
        Namesakes(people, mentions, evidence).join()
    shown = next((one.meanings for one in corrections if isinstance(one, ShownIds)), {})
    authors = name_authors(people, mentions, reserved=shown)
    if shown or forwards or any(isinstance(one, Merge | Split | Hide) for one in corrections):
        return Rulings(authors, people, mentions, evidence, {**shown, **forwards}).replay(corrections)
    return authors


def _entries_in_doubt(mentions: Mentions) -> list[int]:
    """Those without a native id, and all those of any native author whom they might reach.

    The others need no reading of names, which is what lets a million authors with ids load quickly.
    """
    listed = mentions.entries
    unidentified = [entry for entry, mention in enumerate(listed) if not mention.id]
    if len(unidentified) == len(listed):
        return unidentified
    reached = {mention.id for mention, ids in zip(listed, mentions.ids, strict=True) if ids}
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
