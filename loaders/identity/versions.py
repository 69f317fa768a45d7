"""Which version counts, where the ledger holds several of one CV or record."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from operator import attrgetter
from typing import NamedTuple

import msgspec

from loaders.ledger.corrections import Correction, Preference
from loaders.records import Curriculum, Entry, Mention, Record

MOST_LISTED = 5
_SINGLE_FIELDS = ("year", "date", "title", "doi", "venue", "type", "abstract")
_POOLED_FIELDS = ("keywords", "references", "funding", "affiliations")


def newest_cvs(entries: Iterable[Entry]) -> dict[str, Curriculum]:
    """By id, in order of id. Of two from one day, the fuller counts."""
    cvs = (entry for entry in entries if isinstance(entry, Curriculum))
    return {cv.id: cv for cv in sorted(cvs, key=_age)}


def _age(cv: Curriculum) -> tuple[str, str, int, int, bytes]:
    content = msgspec.msgpack.encode(cv)
    return cv.id, cv.updated, len(cv.works), len(content), content


def version_of(record: Record) -> str:
    return blake2b(msgspec.json.encode(record), digest_size=8).hexdigest()


def in_force(entries: Sequence[Entry], corrections: Sequence[Correction]) -> Sequence[Entry]:
    """Without the versions of records that an analyst set aside for another that is still loaded."""
    choices = [choice for one in corrections if isinstance(one, Preference) for choice in one.choices]
    if not choices:
        return entries
    ids = {record_id for record_id, _, _ in choices}
    versions = {id(one): version_of(one) for one in entries if one.id in ids and isinstance(one, Record)}
    loaded, set_aside = set(versions.values()), set()
    for _, old, new in choices:
        if new in loaded:
            set_aside.add(old)
            set_aside.discard(new)
    return [entry for entry in entries if versions.get(id(entry)) not in set_aside]


class Disagreement(NamedTuple):
    old: Record
    new: Record
    differences: list[str]


def disagreeing(new: Iterable[Entry], held: Iterable[Entry]) -> Iterator[Disagreement]:
    """Each held record that says something which a new one with its id and source does not."""
    by_id = defaultdict(list)
    for record in new:
        if isinstance(record, Record) and not record.supplement:
            by_id[record.id].append(record)
    for old in held:
        if isinstance(old, Record):
            for record in by_id.get(old.id, ()):
                if (
                    record is not old
                    and old.source == record.source
                    and (found := [*_differences(old, record)])
                ):
                    yield Disagreement(old, record, found)


def _differences(old: Record, new: Record) -> Iterator[str]:
    for field in _SINGLE_FIELDS:
        was, now = getattr(old, field), getattr(new, field)
        if was and now and was != now and _letters(was) != _letters(now):
            yield f"year ({was} and {now})" if field == "year" else field.replace("doi", "DOI")
    named = attrgetter("id", "name")
    if new.authors and list(map(named, old.authors)) != list(map(named, new.authors[: len(old.authors)])):
        counts = len(old.authors), len(new.authors)
        yield "authors" if counts[0] == counts[1] else f"authors ({counts[0]} and {counts[1]})"
    elif any(map(_details_differ, old.authors, new.authors)):
        yield "authors' ORCIDs or addresses"
    for field in _POOLED_FIELDS:
        if (now := getattr(new, field)) and not set(now).issuperset(getattr(old, field)):
            yield field


def _letters(value: object) -> str:
    """Exports of one record differ in case and quotation marks."""
    return re.sub(r"\W", "", str(value).casefold())


def _details_differ(old: Mention, new: Mention) -> bool:
    moved = bool(new.affiliations) and not set(new.affiliations).issuperset(old.affiliations)
    return moved or (bool(old.orcid and new.orcid) and old.orcid != new.orcid)


def disagreements(
    new: Sequence[Entry], held: Sequence[Entry], import_id: str, corrections: Sequence[Correction] = ()
) -> list[str]:
    """Sentences for a load's report, on records that come in versions which contradict each other."""
    ids = {entry.id for entry in new}
    rivals = in_force([entry for entry in held if entry.id in ids], corrections)
    known = {version_of(one) for one in held if one.id in ids and isinstance(one, Record)}
    fresh = [one for one in new if isinstance(one, Record) and not (known and version_of(one) in known)]
    with_held = {one.new.id: one for one in disagreeing(fresh, rivals)}
    # Where one version only adds to the other, pooling them loses nothing.
    within = {one.new.id: one for one in disagreeing(fresh, fresh) if any(_differences(one.new, one.old))}
    said = []
    if with_held:
        said.append(
            f"{_listed(with_held, 'loaded before in another version')} The versions are pooled until you prefer "
            f"one import's. To use this one's, run `collabcast prefer {import_id}`."
        )
    if within:
        said.append(
            f"{_listed(within, 'given here in versions that disagree')} The versions are pooled. To use one "
            "file's alone, load that file by itself and prefer its import."
        )
    return said


def _listed(found: dict[str, Disagreement], how: str) -> str:
    examples = [
        f"{key:.60} differs in {', '.join(found[key].differences)}" for key in sorted(found)[:MOST_LISTED]
    ]
    more = f"; and {len(found) - MOST_LISTED:,} more" if len(found) > MOST_LISTED else ""
    return f"{len(found):,} {'record was' if len(found) == 1 else 'records were'} {how}: {'; '.join(examples)}{more}."
