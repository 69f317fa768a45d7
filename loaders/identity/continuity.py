"""Keeping the meaning of ids and corrections when records leave the ledger, or the rules change."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

import polars as pl
from msgspec.structs import replace

from cypher.schema import Graph
from loaders.identity.authors import resolve_authors
from loaders.identity.evidence import Evidence
from loaders.identity.likeness import likeness
from loaders.identity.mentions import NO_PAPER, Mentions, is_mention_id, lasting_key, mention_id, mentions_in
from loaders.identity.names import clash, parse_name
from loaders.identity.naming import Authors, id_order
from loaders.ledger.corrections import Correction, Hide, Merge, ShownIds, Split
from loaders.ledger.folder import Manifest, StoredCorrection
from loaders.records import Entry

UNLISTED = 0  # the id of a correction that no analyst made


def every_id(authors: pl.DataFrame) -> pl.DataFrame:
    """Each `id` and former id in a table of authors, with its `holder`."""
    former = authors.select(id="former_ids", holder="id").explode("id").drop_nulls()
    return pl.concat([authors.select("id", holder="id"), former])


def carry_over(before: pl.DataFrame | None, graph: Graph, manifest: Manifest) -> tuple[Graph, Manifest]:
    """Forwards each id whose record has left while its person stays, and forgets the names of those who left.

    `before` has the id, name and former ids of each author in the graph that this one replaces.
    """
    authors = graph["Author"]
    known = every_id(authors)
    forwards = {} if before is None else _successors(before, authors, known, manifest)
    if forwards:
        gained = (
            pl.DataFrame({"gained": list(forwards), "id": list(forwards.values())})
            .group_by("id")
            .agg("gained")
        )
        authors = authors.join(gained, "id", "left", maintain_order="left").with_columns(
            pl.col("former_ids").list.concat(pl.col("gained").fill_null([])).list.sort()
        )
        graph = graph | {"Author": authors.drop("gained")}
    merges = [one.correction for one in manifest.corrections if isinstance(one.correction, Merge)]
    asked = [
        *manifest.forwards,
        *(anchor for merge in merges for person in merge.people for anchor in person),
    ]
    alive = set(known.filter(pl.col("id").is_in(asked))["id"])

    def without_lost_names(correction: Correction) -> Correction:
        if isinstance(correction, Merge) and any(map(alive.isdisjoint, correction.people)):
            return replace(correction, label="")
        return correction

    forwards = {old: new for old, new in manifest.forwards.items() if old in alive} | forwards
    if before is not None:
        # An id that is shown no longer still resolves, and must go on doing so when its record leaves.
        merged = [person[0] for merge in merges for person in merge.people]
        superseded = known.filter(pl.col("id") != pl.col("holder"), ~pl.col("id").is_in(merged))
        forwards |= dict(superseded.join(before, "id", "semi").sort("id").iter_rows())
    return graph, replace(_with_each(manifest, without_lost_names), forwards=forwards)


def _successors(
    before: pl.DataFrame, authors: pl.DataFrame, known: pl.DataFrame, manifest: Manifest
) -> dict[str, str]:
    lost = before.select("id", "name", "former_ids").join(known, "id", "anti")
    heirs = (
        lost.explode("former_ids")
        .join(known, left_on="former_ids", right_on="id")
        .join(authors.select(holder="id", new_name="name"), "holder")
        .sort("id", "holder")
    )
    # What only a merge tied to an id does not inherit it, as the merge can be undone.
    merged_in: dict[str, set[str]] = defaultdict(set)
    for one in manifest.corrections:
        if isinstance(one.correction, Merge):
            first, *others = one.correction.people
            merged_in[first[0]].update(*others)
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for old, name, former, holder, new_name in heirs.iter_rows():
        was, now = parse_name(name), parse_name(new_name)
        if former not in merged_in[old] and now.is_full >= was.is_full and likeness(was, now):
            votes[old][holder] += 1
    return {old: holders.most_common(1)[0][0] for old, holders in votes.items()}


def _with_each(manifest: Manifest, change: Callable[[Correction], Correction]) -> Manifest:
    changed = (replace(one, correction=change(one.correction)) for one in manifest.corrections)
    return replace(manifest, corrections=tuple(changed))


def keep_shown_ids(manifest: Manifest, entries: Sequence[Entry]) -> Manifest:
    """Upgrades from format 1, which named a person after their earliest mention, even one such as "Okafor, A."."""
    mentions = mentions_in(entries)
    authors = resolve_authors(
        mentions, Evidence(mentions), [one.correction for one in manifest.corrections], {}
    )
    if manifest.corrections:
        manifest = _with_each(manifest, _Upgrade(mentions, authors))
    groups = defaultdict(list)
    for entry, ids in enumerate(zip(authors.of_entry, authors.uncorrected, strict=True)):
        if mentions.ids[entry]:
            groups[ids].append(entry)
    meanings = {}
    for ids, group in groups.items():
        if any(map(is_mention_id, ids)):
            earliest = min(group, key=lambda entry: id_order(mentions, entry, is_full=True))
            best = min(
                group, key=lambda e: id_order(mentions, e, parse_name(mentions.entries[e].name).is_full)
            )
            meanings[_id_by_record(mentions, earliest)] = mentions.ids[best][0]
    if not (meanings := {old: new for old, new in meanings.items() if old != new}):
        return manifest
    shown = StoredCorrection(UNLISTED, "", ShownIds(meanings))
    return replace(manifest, corrections=(shown, *manifest.corrections))


def _id_by_record(mentions: Mentions, entry: int) -> str:
    ids, paper = mentions.ids[entry], mentions.paper[entry]
    if len(ids) == 1 or paper == NO_PAPER:
        return ids[0]
    prefixes = tuple(mention_id(record.id) for record in mentions.papers[paper])
    return next(one for one in ids if one.startswith(prefixes))


class _Upgrade:
    """Rewrites a correction of format 1 so that it outlives its records, and holds no more names than needed."""

    def __init__(self, mentions: Mentions, authors: Authors) -> None:
        self._keys = {record.id: lasting_key(record) for records in mentions.papers for record in records}
        self._bearers: dict[str, tuple[str, str]] = {}  # the author and the name of each mention id
        self._names = defaultdict(set)
        for mention, ids, author in zip(mentions.entries, mentions.ids, authors.uncorrected, strict=True):
            self._bearers.update(dict.fromkeys(ids, (author, mention.name)))
            self._names[author].add(mention.name)
        self._same_mention = {one: ids for ids in mentions.ids for one in ids}

    def __call__(self, correction: Correction) -> Correction:
        match correction:
            case Merge(people, label):
                people = tuple(self._anchors(anchors, label) for anchors in people)
                # A split that named the papers' true author was stored with such a merge after it.
                return Merge(people, re.sub(r"\) wrote .*", ") wrote the papers that were split off", label))
            case Hide(anchors, label):
                return Hide(self._anchors(anchors, label))
            case Split(anchors, papers, label):
                keys = filter(None, map(self._keys.get, papers))
                return Split(self._anchors(anchors, label), (*papers, *keys))
        return correction

    def _anchors(self, anchors: tuple[str, ...], label: str) -> tuple[str, ...]:
        """Where the id has already passed to someone else, a mention under the label's name comes first."""
        first = anchors[0]
        if first in self._bearers:
            names = list(map(parse_name, self._names[self._bearers[first][0]]))
            for anchor in filter(self._bearers.__contains__, anchors):
                name = self._bearers[anchor][1]
                if f"{name} ({anchors[0]})" in label and any(clash(parse_name(name), one) for one in names):
                    first = anchor
        lasting = (one for anchor in anchors for one in self._same_mention.get(anchor, ()))
        return tuple(dict.fromkeys((first, *anchors, *lasting)))
