"""Each address's institution."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from loaders.identity.institutions.ids import UNNAMED, institution_id, name_key
from loaders.ledger.corrections import Correction, InstitutionAlias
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


class Institutions:
    """Gives each address its institution's id, and each institution its commonest name and place."""

    def __init__(self, corrections: Sequence[Correction], addresses: Counter[Affiliation]) -> None:
        aliases = [c for c in corrections if isinstance(c, InstitutionAlias)]
        source_ids = {address.source_id for address in addresses}

        def key(text: str) -> str:
            return text if text in source_ids else name_key(text)

        target = _redirects((key(c.institution), key(c.preferred)) for c in aliases)
        ends = set(target.values())
        self._preferred = {key(c.preferred): c.preferred for c in aliases}
        self._addresses = addresses
        self.id_of: dict[Affiliation, str] = {}
        for address in addresses:
            found = institution_id(address)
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
