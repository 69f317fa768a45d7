"""Taking a person out of the records, and knowing them again in later loads without keeping their name.

What is kept is a set of salted hashes, called marks: of their ids and names, of the papers that they wrote,
and of their co-authors and institutions, which tell them from a namesake.
"""

import re
import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from hashlib import blake2b
from typing import NamedTuple

from msgspec.structs import replace

from loaders.identifiers import citation_key, surname_stem
from loaders.identity.authors import resolve_authors
from loaders.identity.evidence import Evidence
from loaders.identity.institutions import UNNAMED, institution_id
from loaders.identity.labels import labels_of
from loaders.identity.mentions import Mentions, mention_id, mentions_in, paper_key, seat
from loaders.identity.name_lists import COMMON_GIVEN_NAMES, COMMON_SURNAMES
from loaders.identity.names import Name, compatible, is_person, parse_name
from loaders.identity.versions import in_force, version_of
from loaders.ledger.corrections import Correction, Erasure, Hide, Merge, Preference, ShownIds, Split
from loaders.records import UNNAMED_AUTHOR, Curriculum, Entry, Mention, Record

_COAUTHORS_COMPARED = 30


class Erased(NamedTuple):
    entries: list[list[Entry]]  # what replaces each entry: the same object where nothing changed
    corrections: list[Correction | None]  # what replaces each correction; None drops it
    forwards: dict[str, str]
    marker: Erasure


def erase(
    entries: Sequence[Entry], corrections: Sequence[Correction], forwards: Mapping[str, str], author_id: str
) -> Erased:
    mentions = mentions_in(in_force(entries, corrections))
    authors = resolve_authors(mentions, Evidence(mentions), corrections, forwards)
    ids = {author_id, *(one for one, author in authors.former_ids.items() if author == author_id)}
    # With one salt for all erasures, a load hashes each name once.
    salt = next((one.salt for one in corrections if isinstance(one, Erasure)), secrets.token_hex(16))
    facts = _facts(mentions, [author == author_id for author in authors.of_entry], ids)
    marker = Erasure(salt, tuple(sorted({_mark(salt, fact) for fact in facts})))
    scrubbed = without_erased(entries, [marker])
    versions = {
        version_of(old): version_of(new)
        for old, new in zip(entries, scrubbed, strict=True)
        if new is not old and isinstance(old, Record) and isinstance(new, Record)
    }
    # The works of an erased CV lose its id, and the ids of their co-authors were made from theirs.
    works = [
        (work, renamed)
        for old, new in zip(entries, scrubbed, strict=True)
        if isinstance(old, Curriculum) and isinstance(new, Curriculum) and old.id != new.id
        for work, renamed in zip(old.works, new.works, strict=True)
    ]
    versions |= {work.id: renamed.id for work, renamed in works}
    moved = {
        mention_id(work.id, ending): mention_id(renamed.id, ending)
        for work, renamed in works
        for ending in (seat(position, one.name) for position, one in enumerate(work.authors, 1))
    }
    return Erased(
        [[entry] for entry in scrubbed],
        [_without(ids, correction, versions) for correction in corrections],
        {old: new for old, new in {**forwards, **moved}.items() if old != new and ids.isdisjoint((old, new))},
        marker,
    )


def without_erased(new: Sequence[Entry], corrections: Sequence[Correction]) -> list[Entry]:
    """The entries with a nameless place in the byline wherever an erased person stood."""
    erasures = [one for one in corrections if isinstance(one, Erasure)]
    return list(map(_Scrubber(erasures).entry, new)) if erasures else list(new)


def _without(ids: set[str], correction: Correction, renamed: dict[str, str]) -> Correction | None:
    """`renamed` has the new version or id of each record that was scrubbed."""
    if isinstance(correction, Split):
        correction = replace(correction, papers=tuple(renamed.get(one, one) for one in correction.papers))

    def others(anchors: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(anchor for anchor in anchors if anchor not in ids)

    match correction:
        case Merge(people) if any(not ids.isdisjoint(anchors) for anchors in people):
            left = tuple(others(anchors) for anchors in people if anchors[0] not in ids)
            return Merge(left) if len(left) > 1 else None
        case Split(to=anchors) if not ids.isdisjoint(anchors):
            return None
        case Hide(anchors) | Split(anchors) if not ids.isdisjoint(anchors):
            return None if anchors[0] in ids else replace(correction, anchors=others(anchors), label="")
        case ShownIds(meanings):
            return ShownIds({old: new for old, new in meanings.items() if ids.isdisjoint((old, new))})
        case Preference(choices):
            changed = tuple((one, renamed.get(old, old), renamed.get(new, new)) for one, old, new in choices)
            return replace(correction, choices=changed)
    return correction


def _mark(salt: str, fact: str) -> str:
    return blake2b(fact.encode(), digest_size=8, key=salt.encode()).hexdigest()


class _Seat(NamedTuple):
    """A mention where it stands: in a record's byline, or in a CV as the other party to a supervision."""

    mention: Mention
    position: int
    where: Record | Curriculum

    def exactly(self) -> str:
        return f"{self.where.id} {self.position} {self.mention.name}"

    def in_any_copy(self) -> list[str]:
        where, key = self.where, parse_name(self.mention.name).key
        papers = (
            [where.doi, paper_key(where.title, where.year, where.venue)] if isinstance(where, Record) else []
        )
        return [f"{paper} {key}" for paper in (where.id, *papers) if paper]

    def coauthors(self) -> set[str]:
        company = self.where.authors if isinstance(self.where, Record) else (self.where.owner,)
        near = company[max(0, self.position - _COAUTHORS_COMPARED) : self.position + _COAUTHORS_COMPARED]
        names = [parse_name(one.name) for one in near if one is not self.mention and is_person(one.name)]
        return {f"with {name.key if name.is_crowded else min(name.blocks())}" for name in names}

    def institutions(self) -> set[str]:
        return {f"at {one}" for one in map(institution_id, self.mention.affiliations) if one != UNNAMED}


def _seats(mentions: Mentions, is_near: Callable[[Mention], bool]) -> Iterator[tuple[_Seat, int]]:
    """The mentions that pass `is_near` as their records give them, each with the entry that it is pooled in."""
    for paper, records in enumerate(mentions.papers):
        byline = range(mentions.starts[paper], mentions.starts[paper + 1])
        for record in records:
            for position, mention in enumerate(record.authors, 1):
                if is_near(mention):
                    own_id = mention.id or mention_id(record.id, seat(position, mention.name))
                    for entry in byline:
                        if own_id == mentions.entries[entry].id or own_id in mentions.ids[entry]:
                            yield _Seat(mention, position, record), entry
    for cv, owner, supervisions in mentions.cvs:
        for entry, mention in ((owner, cv.owner), *((entry, one.other) for entry, one in supervisions)):
            if is_near(mention):
                yield _Seat(mention, 0, cv), entry


def _facts(mentions: Mentions, is_theirs: list[bool], ids: set[str]) -> Iterator[str]:
    own = [mention for mention, theirs in zip(mentions.entries, is_theirs, strict=True) if theirs]
    names = {parse_name(text) for mention in own for text in (mention.name, *mention.aliases)}
    blocks = {block for name in names for block in name.blocks()}
    fits = cache(lambda text: not blocks.isdisjoint(parse_name(text).blocks()))
    rivals = set()
    for place, entry in _seats(mentions, lambda one: fits(one.name) or not ids.isdisjoint(_ids_of(one))):
        kind = "own" if is_theirs[entry] else "other"
        yield from (f"{kind} {one}" for one in (place.exactly(), *place.in_any_copy()))
        if not is_theirs[entry]:
            rivals.add(parse_name(place.mention.name))
            continue
        yield from place.coauthors() | place.institutions()
        if place.position == 1 and isinstance(paper := place.where, Record):
            yield f"stem {surname_stem(place.mention.name)}"
            if key := citation_key(place.mention.name, paper.year, paper.volume, paper.page):
                yield from (f"stem {key.partition(' ')[0]}", f"cited {key}")
    yield from (f"id {one}" for one in ids)
    yield from (f"block {block}" for block in blocks)
    yield from (f"has {scheme}" for mention in own for scheme, label in labels_of(mention) if label in ids)
    yield from (f"given {word}" for name in names for word in name.given if len(word) > 1)
    yield from (f"name {name.key}" for name in names)
    yield from (
        f"rare {name.key}"
        for name in names
        if _is_rare(name) and not any(name.key == one.key for one in rivals)
    )
    if any(compatible(name, rival) or not name.is_full for name in names for rival in rivals):
        yield "has namesakes"


def _is_rare(name: Name) -> bool:
    is_common = COMMON_SURNAMES.issuperset(name.surname) and COMMON_GIVEN_NAMES.issuperset(name.given)
    return bool(name.characters) or (name.is_full and not name.is_crowded and not is_common)


def _ids_of(mention: Mention) -> list[str]:
    return [label for _, label in labels_of(mention)]


class _Scrubber:
    def __init__(self, erasures: Sequence[Erasure]) -> None:
        self._people = [frozenset(one.marks) for one in erasures]
        anyone = frozenset().union(*self._people)
        self._mark = cache(lambda fact: _mark(erasures[0].salt, fact))
        self._is_marked = cache(lambda fact: self._mark(fact) in anyone)
        self._fits_anyone = cache(
            lambda text: any(self._is_marked(f"block {block}") for block in _blocks(parse_name(text)))
        )

    def entry(self, entry: Entry) -> Entry:
        scrubbed = self._record(entry) if isinstance(entry, Record) else self._cv(entry)
        return entry if scrubbed is entry or scrubbed == entry else scrubbed

    def _cv(self, cv: Curriculum) -> Curriculum:
        works = tuple(map(self._record, cv.works))
        if self._is_marked(f"id {cv.id}") or self._is_erased(_Seat(cv.owner, 0, cv)):
            # The works stay together, so that those of a newer CV still replace them.
            alias = f"erased:{self._mark(cv.id)}"
            works = tuple(replace(work, id=work.id.replace(cv.id, alias)) for work in works)
            return Curriculum(alias, cv.updated, Mention(UNNAMED_AUTHOR), works=works)
        supervisions = [one for one in cv.supervisions if not self._is_erased(_Seat(one.other, 0, cv))]
        kept = tuple(replace(one, other=self._without_ids(one.other)) for one in supervisions)
        return replace(cv, works=works, supervisions=kept, owner=self._without_ids(cv.owner))

    def _record(self, record: Record) -> Record:
        if any(self._is_marked(f"stem {key.partition(' ')[0]}") for key, _ in record.cited_works):
            record = replace(
                record, cited_works=tuple((self._key(key), doi) for key, doi in record.cited_works)
            )
        near = [
            _Seat(one, place, record) for place, one in enumerate(record.authors, 1) if self._is_near(one)
        ]
        if not near:
            return record
        erased = [one for one in near if self._is_erased(one)]
        # An ORCID on a co-author of its owner is a slip, which must not cost the co-author their name.
        erased = [one for one in erased if self._fits_anyone(one.mention.name) or self._is_own(one)] or erased
        authors = list(map(self._without_ids, record.authors))
        for one in erased:
            authors[one.position - 1] = Mention(UNNAMED_AUTHOR)
            record = _without_name(record, one.mention.name)
        if all(author.name == UNNAMED_AUTHOR for author in authors):
            record = replace(record, affiliations=(), organisations=())
        return replace(record, authors=tuple(authors))

    def _key(self, key: str) -> str:
        """Citations of their papers go on matching, under the placeholder's name."""
        stem, _, rest = key.partition(" ")
        is_theirs = self._is_marked(f"stem {stem}") and self._is_marked(f"cited {key}")
        return f"{surname_stem(UNNAMED_AUTHOR)} {rest}" if is_theirs else key

    def _has_marked_id(self, mention: Mention) -> bool:
        has_ids = mention.id or mention.orcid or mention.source_ids
        return bool(has_ids) and any(self._is_marked(f"id {one}") for one in _ids_of(mention))

    def _is_near(self, mention: Mention) -> bool:
        return self._fits_anyone(mention.name) or self._has_marked_id(mention)

    def _is_own(self, place: _Seat) -> bool:
        return self._is_marked(f"own {place.exactly()}")

    def _without_ids(self, mention: Mention) -> Mention:
        if not self._has_marked_id(mention):
            return mention
        kept = {label for label in _ids_of(mention) if not self._is_marked(f"id {label}")}
        return replace(
            mention,
            id=mention.id if mention.id in kept else "",
            orcid=mention.orcid if kept.issuperset(_ids_of(Mention("", orcid=mention.orcid))) else "",
            source_ids=tuple(one for one in mention.source_ids if one in kept),
        )

    def _is_erased(self, place: _Seat) -> bool:
        return self._is_near(place.mention) and any(self._is(place, marks) for marks in self._people)

    def _is(self, place: _Seat, marks: frozenset[str]) -> bool:
        def count(kind: str, facts: Iterable[str]) -> int:
            return sum(self._mark(f"{kind} {fact}".strip()) in marks for fact in facts)

        mention, name = place.mention, parse_name(place.mention.name)
        if count("other", [place.exactly()]):
            return False
        if count("id", _ids_of(mention)) or count("own", place.in_any_copy()):
            return True
        has_other_id = count("has", (s for s, _ in labels_of(mention) if s in ("native", "orcid")))
        if has_other_id or count("other", place.in_any_copy()) or not count("block", _blocks(name)):
            return False
        if count("rare", [name.key, name.swapped().key]):
            return True
        spelled = [word for word in name.given if len(word) > 1]
        if spelled and not count("name", [name.key, name.swapped().key]) and not count("given", spelled[:1]):
            return False
        is_unrivalled = not count("has", ["namesakes"]) and not name.is_crowded
        return bool(count("", place.coauthors()) or (is_unrivalled and count("", place.institutions())))


def _blocks(name: Name) -> set[str]:
    return name.blocks() | name.swapped().blocks()


def _without_name(record: Record, text: str) -> Record:
    """Abstracts carry copyright lines, and funders' fields the names of grant holders."""
    surname, _, given = (part.strip() for part in text.partition(","))
    forms = [text, f"{given} {surname}", f"{surname} {given}", f"{surname} et al"] if given else [text]
    pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, forms))})(?!\w)")
    funding = tuple(replace(one, funder=pattern.sub(UNNAMED_AUTHOR, one.funder)) for one in record.funding)
    return replace(record, abstract=pattern.sub(UNNAMED_AUTHOR, record.abstract), funding=funding)
