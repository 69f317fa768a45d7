"""What analysts have ruled about institutions, which outranks sources' ids and the rules."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from loaders.countries import country_name
from loaders.identity.institutions.forms import Form
from loaders.identity.institutions.ids import name_key
from loaders.identity.institutions.joining import Groups
from loaders.identity.institutions.names import read_name
from loaders.ledger.corrections import Correction, InstitutionAlias, InstitutionsApart
from loaders.records import Affiliation


class Rulings:
    """A preferred name that no address gives is added to `forms`, and its id to `ids`."""

    def __init__(self, forms: list[Form], ids: list[str], corrections: Sequence[Correction]) -> None:
        self._rulings = [one for one in corrections if isinstance(one, InstitutionAlias | InstitutionsApart)]
        self._ids = ids
        self._named: dict[tuple[int, str], list[Form]] = defaultdict(list)
        for form in forms if self._rulings else ():
            self._add(form)
        for ruling in self._rulings:
            if isinstance(ruling, InstitutionAlias) and not self._meant(ruling.preferred):
                uses = {Affiliation(ruling.preferred): 0}
                forms.append(Form(read_name(ruling.preferred), "", "", False, uses, number=len(forms)))
                ids.append(name_key(ruling.preferred))
                forms[-1].plain_ids.append(ids[-1])
                self._add(forms[-1])

    def apply(self, groups: Groups) -> list[tuple[Form, str]]:
        """The latest ruling is followed first, so it is the one that holds.

        Returns the preferred forms in that order, each with the name that it was given, if any.
        """
        preferred = []
        for ruling in reversed(self._rulings):
            forms = self._meant(ruling.institution)
            if isinstance(ruling, InstitutionsApart):
                for other in self._meant(ruling.other):
                    for form in forms:
                        groups.keep_apart(form, other)
                continue
            target = self._meant(ruling.preferred)[0]
            for form in forms:
                (groups.make_part if ruling.as_part else groups.join)(form, target)
            if not ruling.as_part and any(groups.of(form) == groups.of(target) for form in forms):
                is_id = (0, ruling.preferred) in self._named or (1, ruling.preferred) in self._named
                preferred.append((target, "" if is_id else ruling.preferred))
        return preferred

    def _add(self, form: Form) -> None:
        for key in set(self._keys(form)):
            self._named[key].append(form)

    def _keys(self, form: Form) -> Iterator[tuple[int, str]]:
        """What may name a form, with how surely: its id, a former id, its name, and its name as shown."""
        yield 0, self._ids[form.number]
        yield from ((1, id) for id in form.plain_ids)
        for address in form.uses:
            yield 2, _letters(address.name)
            for place in (address.city, country_name(address.country)):
                yield 3, _letters(address.name) + _letters(place)
        yield 3, _letters(form.unified)

    def _meant(self, text: str) -> list[Form]:
        keys = (0, text), (1, text), (2, _letters(text)), (3, _letters(text))
        return next((self._named[key] for key in keys if key[1] and key in self._named), [])


def _letters(name: str) -> str:
    return "".join(read_name(name).words)
