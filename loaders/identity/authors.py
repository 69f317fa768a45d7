"""Who each mention is: by analysts' corrections, then by ids, then by name."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, reduce
from itertools import pairwise

from loaders.corrections import Correction, Hide, Merge, Split
from loaders.identity.evidence import Evidence
from loaders.identity.mentions import NO_PAPER, Mentions, mention_id
from loaders.identity.names import Name, compatible, may_be_same_person, parse_name, surnames_agree
from loaders.identity.namesakes import Namesakes, is_common
from loaders.identity.people import CV, NATIVE_ID, ORCID, People, Person
from loaders.records import Mention, Record

LATTES = "lattes"
# The schemes that give a person one id, in the order in which they name an author. A ResearcherID is not
# among them, as many people have several; nor is a Lattes id outside its own CV, as it is often wrong.
_NAMING_SCHEMES = (NATIVE_ID, CV, ORCID, "scopus", "openalex", "aminer")
Label = tuple[str, str]  # a scheme, and the id as users see it


@dataclass
class Authors:
    of_entry: list[str]  # an author's id for each entry of the Mentions
    former_ids: dict[str, str] = field(default_factory=dict)  # each leads to an author's id
    orcids: dict[str, str] = field(default_factory=dict)  # by author
    hidden: set[str] = field(default_factory=set)


def hyphenated(orcid: str) -> str:
    return "-".join([orcid[:4], orcid[4:8], orcid[8:12], orcid[12:]])


def resolve_authors(
    papers: Sequence[Sequence[Record]],
    mentions: Mentions,
    evidence: Evidence,
    corrections: Sequence[Correction],
) -> Authors:
    personal = [correction for correction in corrections if isinstance(correction, Merge | Split | Hide)]
    anchors = _anchors(papers, mentions, personal)
    resolver = _Resolver(papers, mentions, _entries_in_doubt(mentions, anchors))
    resolver.apply(personal, anchors)
    resolver.join_by_id()
    resolver.join_repeats()
    resolver.join_by_name(evidence)
    authors = resolver.authors()
    for hide in personal:
        if isinstance(hide, Hide):
            authors.hidden.update(authors.of_entry[e] for anchor in hide.anchors for e in anchors[anchor])
    return authors


def _anchors(
    papers: Sequence[Sequence[Record]], mentions: Mentions, corrections: Sequence[Merge | Split | Hide]
) -> dict[str, list[int]]:
    """The entries that each anchor stands for: none once its record has been removed."""
    found: dict[str, list[int]] = {
        anchor: []
        for correction in corrections
        for anchor in (
            correction.moved + correction.kept if isinstance(correction, Split) else correction.anchors
        )
    }
    if found:
        split_natives = {anchor.partition("-")[2] for anchor in found}
        for entry, (mention, ids) in enumerate(zip(mentions.entries, mentions.ids, strict=True)):
            if mention.id and mention.id in split_natives:
                ids = (*ids, mention_id(papers[mentions.paper[entry]][0].id, mention.id))
            for anchor in (mention.id, *ids):
                if anchor in found:
                    found[anchor].append(entry)
    return found


def _entries_in_doubt(mentions: Mentions, anchors: dict[str, list[int]]) -> list[int]:
    """Those without a native id, and all those of any native author whom they or a correction might reach."""
    entries = mentions.entries
    doubtful = [entry for entry, mention in enumerate(entries) if not mention.id]
    if len(doubtful) == len(entries):
        return doubtful
    reached = {entries[entry].id for found in anchors.values() for entry in found}
    reached.update(mention.id for mention, ids in zip(entries, mentions.ids, strict=True) if ids)
    if doubtful:
        blocks = {
            block for name in {entries[e].name for e in doubtful} for block in parse_name(name).blocks()
        }
        ids = {label for entry in doubtful for _, label in _labels(entries[entry])}
        is_near = cache(lambda name: not blocks.isdisjoint(parse_name(name).blocks()))
        reached.update(
            m.id for m in entries if is_near(m.name) or (ids and any(label in ids for _, label in _labels(m)))
        )
    return [entry for entry, mention in enumerate(entries) if mention.id in reached] if reached else []


def _labels(mention: Mention) -> list[Label]:
    labels = [(NATIVE_ID, mention.id)] if mention.id else []
    if mention.orcid:
        labels.append((ORCID, f"{ORCID}:{hyphenated(mention.orcid)}"))
    return labels + [(source_id.partition(":")[0], source_id) for source_id in mention.source_ids]


class _Resolver:
    def __init__(self, papers: Sequence[Sequence[Record]], mentions: Mentions, doubtful: list[int]) -> None:
        self._papers = papers
        self._mentions = mentions
        self._people = People()
        self._names: dict[int, Name] = {}
        self._labels: dict[int, list[Label]] = {}
        self._by_name: dict[Name, list[int]] = defaultdict(list)
        parse = cache(parse_name)
        for entry in doubtful:
            mention, paper = mentions.entries[entry], mentions.paper[entry]
            name = self._names[entry] = parse(mention.name)
            self._by_name[name].append(entry)
            self._people.of[entry] = Person(entry, name, ~entry if paper == NO_PAPER else paper)
            if mention.id or mention.orcid or mention.source_ids:
                self._labels[entry] = _labels(mention)
        for entry, cv_id in mentions.cv_owners.items():
            self._labels[entry] = [(CV, cv_id), *self._labels.get(entry, ())]
        self._drop_doubtful_labels()

    def _drop_doubtful_labels(self) -> None:
        """Drops a Lattes id where the name disagrees, and any source's id that two names on a byline bear."""
        entries, paper = self._mentions.entries, self._mentions.paper
        bearers: dict[Label, list[int]] = defaultdict(list)
        for entry, labels in self._labels.items():
            for label in labels:
                if label[0] != NATIVE_ID:
                    bearers[label].append(entry)
        owners = {cv_id: entries[entry] for entry, cv_id in self._mentions.cv_owners.items()}
        for label, found in bearers.items():
            if len(found) == 1:
                continue
            if label[0] == LATTES:
                wrong = _strangers({entry: entries[entry].name for entry in found}, owners.get(label[1]))
            else:
                twice = [(a, b) for a, b in pairwise(found) if paper[a] == paper[b] != NO_PAPER]
                wrong = {
                    e for a, b in twice if not compatible(self._names[a], self._names[b]) for e in (a, b)
                }
            for entry in wrong:
                self._labels[entry] = [other for other in self._labels[entry] if other != label]

    def apply(self, corrections: Sequence[Merge | Split | Hide], anchors: dict[str, list[int]]) -> None:
        """Replays merges and splits. What they settle is the seed that the other rules add to."""
        group_of: dict[int, int] = {}
        sides: dict[int, set[int]] = defaultdict(set)

        def entries_of(names: Iterable[str]) -> list[int]:
            return [entry for anchor in names for entry in anchors[anchor]]

        for number, correction in enumerate(corrections):
            if isinstance(correction, Merge):
                merged = entries_of(correction.anchors)
                groups = {group_of[entry] for entry in merged if entry in group_of}
                merged += [entry for entry, group in group_of.items() if group in groups]
                group_of |= dict.fromkeys(merged, number)
            elif isinstance(correction, Split):
                moved = set(entries_of(correction.moved))
                kept = set(entries_of(correction.kept)) - moved
                group_of |= dict.fromkeys(moved, number) | dict.fromkeys(kept, ~number)
                kept_labels = {label for entry in kept for label in self._labels.get(entry, ())}
                for entry in moved | kept:
                    sides[entry].add(number if entry in moved else ~number)
                for entry in moved & self._labels.keys():
                    self._labels[entry] = [label for label in self._labels[entry] if label not in kept_labels]
        for entry, labels in self._labels.items():
            ids = self._people.of[entry].ids
            for scheme, label in labels:
                if scheme in _NAMING_SCHEMES:
                    ids[scheme] = ids.get(scheme, frozenset()) | {label}
        members = defaultdict(list)
        for entry, group in sorted(group_of.items()):
            members[group].append(entry)
        for entries in members.values():
            person = reduce(self._people.join, self._people.holding(entries))
            splits = {side for entry in entries for side in sides[entry]}
            person.splits = frozenset(side for side in splits if ~side not in splits)

    def join_by_id(self) -> None:
        # An exported author's native id may be a source's id, so ids meet whatever their scheme.
        bearers: dict[str, list[int]] = defaultdict(list)
        rank: dict[str, int] = {}
        for entry, labels in self._labels.items():
            for scheme, label in labels:
                bearers[label].append(entry)
                order = _NAMING_SCHEMES.index(scheme) if scheme in _NAMING_SCHEMES else len(_NAMING_SCHEMES)
                rank[label] = min(order, rank.get(label, order))
        for label in sorted(bearers, key=rank.__getitem__):
            joined, *others = self._people.holding(bearers[label])
            for person in others:
                if rank[label] == 0 or not joined.known_apart(person):
                    joined = self._people.join(joined, person)

    def join_repeats(self) -> None:
        """A rare name twice on one byline, with nothing to tell the two apart, is a slip of the source."""
        entries, paper, holder = self._mentions.entries, self._mentions.paper, self._people.of
        for name, bearers in self._by_name.items():
            if len(bearers) > 1:
                for a, b in pairwise(bearers):
                    if (
                        paper[a] == paper[b] != NO_PAPER
                        and not is_common(name)
                        and (name.is_full or entries[a].affiliations == entries[b].affiliations)
                        and not holder[a].ids_differ(holder[b])
                        and not holder[a].known_apart(holder[b])
                    ):
                        self._people.join(holder[a], holder[b])

    def join_by_name(self, evidence: Evidence) -> None:
        if not self._by_name:
            return
        years = [next((r.year for r in records if r.year), 0) for records in self._papers] + [0]
        venues = [records[0].venue.lower() for records in self._papers] + [""]
        self._years = [years[paper] for paper in self._mentions.paper]  # NO_PAPER picks the last
        by_entry = [venues[paper] for paper in self._mentions.paper]
        Namesakes(self._people, self._by_name, evidence, self._years, by_entry).join()

    def authors(self) -> Authors:
        mentions = self._mentions
        authors = Authors([mention.id for mention in mentions.entries])
        taken = {mention.id for entry, mention in enumerate(mentions.entries) if entry not in self._names}
        native_ids = taken | {
            label for labels in self._labels.values() for s, label in labels if s == NATIVE_ID
        }
        # Where people share an id, the one with the best claim to it comes first.
        people = self._people.holding(self._names)
        people.sort(key=lambda person: (NATIVE_ID not in person.ids, CV not in person.ids))
        for person in people:
            own = person.ids.get(NATIVE_ID, ())
            ids = [i for i in self._ids_of(person) if i not in taken and (i not in native_ids or i in own)]
            author = ids[0] if ids else f"{self._mention_ids(person.entries[0])[0]}+"
            taken.update(ids)
            for entry in person.entries:
                authors.of_entry[entry] = author
            for former in ids:
                if former != author:
                    authors.former_ids[former] = author
            if ORCID in person.ids:
                authors.orcids[author] = min(person.ids[ORCID]).removeprefix(f"{ORCID}:")
        for entry, mention in enumerate(mentions.entries):
            if mention.orcid and entry not in self._names:
                authors.orcids.setdefault(mention.id, hyphenated(mention.orcid))
        return authors

    def _ids_of(self, person: Person) -> list[str]:
        """The best first. Among mentions that is the earliest, which later papers leave in place."""
        entries = person.entries
        if len(entries) > 1:
            entries = sorted(entries, key=lambda entry: (self._years[entry] or 9999, entry))
        ids = (
            [i for s in _NAMING_SCHEMES if s in person.ids for i in sorted(person.ids[s])]
            if person.ids
            else []
        )
        for entry in entries:
            ids += self._mentions.ids[entry] or ([] if NATIVE_ID in person.ids else self._mention_ids(entry))
        return ids + [label for entry in entries if entry in self._labels for _, label in self._labels[entry]]

    def _mention_ids(self, entry: int) -> tuple[str, ...]:
        mentions = self._mentions
        return mentions.ids[entry] or (
            mention_id(self._papers[mentions.paper[entry]][0].id, mentions.entries[entry].id),
        )


def _strangers(names: dict[int, str], owner: Mention | None) -> set[int]:
    """The bearers of a Lattes id whose name is not its owner's or, with no CV loaded, the commonest one."""
    written = list(names.values())
    known = (owner.name, *owner.aliases) if owner else (max(sorted(set(written)), key=written.count),)
    agrees = cache(
        lambda name: any(may_be_same_person(name, other) or _overlap(name, other) for other in known)
    )
    return {entry for entry, name in names.items() if not agrees(name)}


def _overlap(text_a: str, text_b: str) -> bool:
    """Brazilians sign with any of their surnames: Ana Lima Costa is also "LIMA, Ana"."""
    a, b = sorted(map(parse_name, (text_a, text_b)), key=lambda name: len(name.given + name.surname))
    whole = b._replace(given=b.given[:1], surname=b.given[1:] + b.surname)
    return surnames_agree(a, whole) and compatible(a._replace(given=a.given[:1]), whole)
