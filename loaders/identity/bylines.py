"""Pooling the bylines that several records give for one paper."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec.structs import replace
from rapidfuzz import fuzz

from loaders.identity.names import Name, compatible, parse_name
from loaders.records import Mention

Seat = tuple[Mention, tuple[str, ...]]  # a byline entry and the ids of the mentions pooled in it
_REACH = 10  # places on either side in which a misspelled name is sought


def pool_bylines(bylines: Sequence[Sequence[Seat]]) -> list[Seat]:
    """The first byline, with what the others add to its authors, and any author whom it lacks at the end."""
    pool = _Pool()
    for byline in bylines:
        pool.add(byline)
    return [(mention, tuple(ids)) for mention, ids in zip(pool.mentions, pool.ids, strict=True)]


class _Pool:
    def __init__(self) -> None:
        self.mentions: list[Mention] = []
        self.ids: list[dict[str, None]] = []
        self._names: list[Name] = []
        self._places: dict[str, list[int]] = defaultdict(list)  # by native id, ORCID, name and name block

    def add(self, byline: Sequence[Seat]) -> None:
        waiting = dict(enumerate(byline))
        filled: set[int] = set()
        searches = [self._same, self._shortened, self._misspelled]
        if len(byline) == len(self.mentions):
            searches.append(self._renamed)
        for search in searches if self.mentions else ():
            for position, (mention, ids) in list(waiting.items()):
                places = [
                    place
                    for place in search(position, mention, filled)
                    if place not in filled and (not mention.id or self.mentions[place].id in ("", mention.id))
                ]
                if places:
                    place = position if position in places else min(places)
                    self.mentions[place] = _pooled(self.mentions[place], mention)
                    self.ids[place] |= dict.fromkeys(ids)
                    filled.add(place)
                    del waiting[position]
        for mention, ids in waiting.values():
            name = parse_name(mention.name)
            for label in filter(None, (mention.id, mention.orcid, name.key, *name.blocks())):
                self._places[label].append(len(self.mentions))
            self.mentions.append(mention)
            self.ids.append(dict.fromkeys(ids))
            self._names.append(name)

    def _same(self, position: int, mention: Mention, filled: set[int]) -> Iterable[int]:
        labels = (mention.id, mention.orcid, parse_name(mention.name).key)
        return next(filter(None, map(self._places.get, labels)), ())

    def _shortened(self, position: int, mention: Mention, filled: set[int]) -> Iterable[int]:
        name = parse_name(mention.name)
        near = {place for block in name.blocks() for place in self._places.get(block, ())} - filled
        return [place for place in near if compatible(name, self._names[place])]

    def _misspelled(self, position: int, mention: Mention, filled: set[int]) -> Iterable[int]:
        name = parse_name(mention.name)
        near = range(max(0, position - _REACH), min(len(self._names), position + _REACH + 1))
        return [place for place in near if place not in filled and _resemble(name, self._names[place])]

    def _renamed(self, position: int, mention: Mention, filled: set[int]) -> Iterable[int]:
        """An export gives each author their usual name, which may not be the one on this paper."""
        return [position] if self.mentions[position].id and not mention.id else []


def _resemble(a: Name, b: Name) -> bool:
    """Enough for two entries that are left over in two accounts of one byline."""
    if fuzz.ratio(a.solid_surname, b.solid_surname) >= 80 and a.key[:1] == b.key[:1]:
        return True
    first, second = ({word for word in name.given + name.surname if len(word) > 1} for name in (a, b))
    shared = first & second
    return len(shared) > 1 or (bool(shared) and a.key[:1] == b.key[:1]) or fuzz.ratio(a.key, b.key) >= 85


def _pooled(a: Mention, b: Mention) -> Mention:
    if a == b:
        return a
    fuller = not a.id and len(parse_name(b.name).key) > len(parse_name(a.name).key)
    name = b.name if fuller else a.name
    return replace(
        a,
        name=name,
        id=a.id or b.id,
        orcid=a.orcid or b.orcid,
        hidden=a.hidden or b.hidden,
        source_ids=tuple(dict.fromkeys(a.source_ids + b.source_ids)),
        aliases=tuple(
            other for other in dict.fromkeys((a.name, b.name, *a.aliases, *b.aliases)) if other != name
        ),
        affiliations=tuple(dict.fromkeys(a.affiliations + b.affiliations)),
    )
