"""Refusing a native id that is reused for a plainly different paper or person."""

from collections.abc import Iterable, Sequence

from rapidfuzz import fuzz

from loaders.identity.names import given_names_agree, may_be_same_person, parse_name
from loaders.identity.papers import NATIVE, surnames
from loaders.identity.titles import SHORT_TITLE, plainly_different, title_key
from loaders.records import Entry, Mention, Record, Rejection


def screen(new: Sequence[Entry], held: Sequence[Entry]) -> tuple[list[Entry], list[Rejection]]:
    """The new entries that can be kept, and why the others cannot. The first use of an id stands."""
    if not any(isinstance(entry, Record) and entry.source == NATIVE for entry in new):
        return list(new), []
    ids = _NativeIds()
    for entry in held:
        if isinstance(entry, Record) and entry.source == NATIVE:
            ids.remember(entry)
    kept, rejections = [], []
    for entry in new:
        if isinstance(entry, Record) and entry.source == NATIVE:
            if reason := ids.misuse(entry):
                rejections.append(Rejection(f"paper {entry.id!r}", reason))
                continue
            ids.remember(entry)
        kept.append(entry)
    return kept, rejections


class _NativeIds:
    def __init__(self) -> None:
        self._papers: dict[str, Record] = {}
        self._people: dict[str, Mention] = {}
        self._other_names: dict[str, dict[str, Mention]] = {}

    def remember(self, record: Record) -> None:
        self._papers.setdefault(record.id, record)
        for mention in record.authors:
            if mention.id and self._people.setdefault(mention.id, mention).name != mention.name:
                self._other_names.setdefault(mention.id, {})[mention.name] = mention

    def misuse(self, record: Record) -> str:
        earlier = self._papers.get(record.id)
        if earlier is not None and _different_papers(earlier, record):
            return (
                f"The id {record.id!r} already belongs to a different paper, {_describe(earlier)}. "
                f"Give {_describe(record)} an id of its own, or remove the import that holds the other."
            )
        on_byline: dict[str, Mention] = {}
        for mention in record.authors:
            if mention.id:
                first = self._people.get(mention.id) or on_byline.setdefault(mention.id, mention)
                if first.name != mention.name and self._is_stranger(mention, first):
                    return (
                        f"The author id {mention.id!r} already belongs to a different person, {first.name}. "
                        f"Give {mention.name} an id of their own or, if they are one person, the same ORCID."
                    )
        return ""

    def _is_stranger(self, mention: Mention, first: Mention) -> bool:
        others = self._other_names.get(mention.id, {})
        known: Iterable[Mention] = (first, *others.values())
        return mention.name not in others and all(_different_people(mention, other) for other in known)


def _describe(record: Record) -> str:
    return f"“{record.title or 'untitled'}” ({record.year or 'undated'})"


def _different_papers(a: Record, b: Record) -> bool:
    if a.doi and a.doi == b.doi:
        return False
    if plainly_different(a.title, b.title):
        return True
    # A title that is missing or as short as "Foreword" leaves it to the authors.
    first, second = (surnames(one) | {mention.id for mention in one.authors if mention.id} for one in (a, b))
    is_short = min(len(title_key(a.title)), len(title_key(b.title))) < SHORT_TITLE
    return is_short and bool(first and second) and first.isdisjoint(second)


def _different_people(first: Mention, second: Mention) -> bool:
    if (first.orcid and first.orcid == second.orcid) or may_be_same_person(first.name, second.name):
        return False
    a, b = parse_name(first.name), parse_name(second.name)
    if fuzz.ratio(a.key, b.key) >= 80:
        return False
    if a.is_full and b.is_full and len(a.given[0]) > 1 and given_names_agree(a, b):
        return False  # a changed surname
    shares_a_word = any(
        fuzz.ratio(x, y) >= 80
        for mine, theirs in ((a, b), (b, a))
        for x in (*mine.surname, mine.solid_surname)
        for y in (*theirs.surname, *theirs.given)
    )
    if not shares_a_word:
        return True
    # Ada and Ben Okafor differ. Initials prove less: people drop them, and Bob is "R."
    unrelated = all(fuzz.partial_ratio(x, y) < 70 for x in a.given for y in b.given)
    return a.is_full and b.is_full and a.surname == b.surname and unrelated
