"""The keyword and institution tables, with analysts' synonyms, exclusions and aliases applied."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from loaders.corrections import Correction, InstitutionAlias, KeywordExclusion, KeywordSynonym
from loaders.identity.institutions import UNNAMED, institution_id, name_key
from loaders.identity.keywords import keyword_key
from loaders.records import Affiliation


def _redirects(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Where each key ends up after (key, preferred key) pairs, in order. A later pair wins."""
    step: dict[str, str] = {}

    def path(key: str) -> Iterator[str]:
        yield key
        while key in step:
            yield (key := step[key])

    for key, preferred in pairs:
        if key in path(preferred):
            step.pop(preferred, None)
        if key != preferred:
            step[key] = preferred
    return {key: [*path(key)][-1] for key in step}


def _commonest(counts: Counter[str]) -> str:
    """Ties go to a form that is not all in capitals, then to the alphabet."""
    if len(counts) == 1:
        return next(iter(counts))
    return min(counts, key=lambda text: (-counts[text], text.isupper(), text))


class Keywords:
    def __init__(self, corrections: Sequence[Correction]) -> None:
        synonyms = [c for c in corrections if isinstance(c, KeywordSynonym)]
        self._target = _redirects((keyword_key(c.keyword), keyword_key(c.preferred)) for c in synonyms)
        self._preferred = {keyword_key(c.preferred): c.preferred for c in synonyms}
        self._excluded = {keyword_key(c.keyword) for c in corrections if isinstance(c, KeywordExclusion)}

    def resolve(self, uses: Counter[str]) -> tuple[dict[str, str], dict[str, str]]:
        """The id of each text that is kept, and each id's name. A name, cleaned again, gives the same id."""
        ids: dict[str, str] = {}
        names: dict[str, str] = {}
        for text in sorted(uses, key=lambda text: (-uses[text], text.isupper(), text)):
            key = keyword_key(text)
            target = self._target.get(key, key)
            if target and key not in self._excluded and target not in self._excluded:
                ids[text] = target
                if target not in names:
                    names[target] = self._preferred.get(target) or " ".join(text.split())
        return ids, names


class Institutions:
    """Gives each address its institution's id, and each institution its commonest name and place."""

    def __init__(self, corrections: Sequence[Correction], addresses: Counter[Affiliation]) -> None:
        aliases = [c for c in corrections if isinstance(c, InstitutionAlias)]
        own_id = cache(institution_id)
        source_ids = {address.source_id for address in addresses}

        def key(text: str) -> str:
            return text if text in source_ids else name_key(text)

        target = _redirects((key(c.institution), key(c.preferred)) for c in aliases)
        ends = set(target.values())
        self._preferred = {key(c.preferred): c.preferred for c in aliases}
        self._addresses = addresses
        self.id_of: dict[Affiliation, str] = {}
        for address in addresses:
            found = own_id(address)
            if target:
                # An alias may name the institution by its id or by its name.
                name = name_key(address.name)
                found = target.get(found) or target.get(name) or (name if name in ends else found)
            self.id_of[address] = found

    def rows(self) -> list[tuple[str, str | None, str | None, str | None, str | None]]:
        names: dict[str, Counter[str]] = defaultdict(Counter)
        places: dict[str, Counter[tuple[str, str, str]]] = defaultdict(Counter)
        for address, count in self._addresses.items():
            names[self.id_of[address]][address.name] += count
            places[self.id_of[address]][address.city, address.state, address.country] += count
        rows = []
        for institution in sorted(names):
            counts = places[institution]
            place = min(counts, key=lambda place: (not any(place), -counts[place], place))
            city, state, country = ("", "", "") if institution == UNNAMED else place
            preferred = self._preferred.get(institution, institution)
            name = _commonest(names[institution]) if preferred == institution else preferred
            rows.append((institution, name or None, city or None, state or None, country or None))
        return rows
