"""What backs the guess that two similar names are one person: co-authors, affiliations, citations and subjects."""

from collections.abc import Hashable, Iterator
from functools import cache, cached_property

from loaders.files.text import fold
from loaders.identity.institutions import UNNAMED, institution_id
from loaders.identity.mentions import NO_PAPER, Mentions
from loaders.identity.names import parse_name
from loaders.identity.people import Person, Profile
from loaders.identity.references import citations, reference_hashes
from loaders.identity.subjects import Subjects
from loaders.records import Affiliation

# On a very long byline only near neighbours count as co-authors, which keeps the work linear.
_BYLINE_REACH = 15

# What one shared item adds to the backing of a pair.
_COAUTHOR = 1.5
_CROWDED_COAUTHOR = 0.5  # every field has many a "Wang, Y"; the same full name counts again
_INSTITUTION = 1.0
_CITY = 0.5
_CITATION = 1.5
_REFERENCE = 0.25
_MOST_FROM_REFERENCES = 1.0


def _signature(text: str) -> tuple[str, tuple[str, ...]]:
    """The surname and initial; and for a crowded surname, the forms of it that each count a little."""
    name = parse_name(text)
    short = f"{''.join(name.surname[-1:])} {name.key[:1]}"
    return short, ((short, name.key) if name.is_full else (short,)) if name.is_crowded else ()


def _place(affiliation: Affiliation) -> tuple[str, str]:
    institution = institution_id(affiliation)
    return "" if institution == UNNAMED else institution, fold(affiliation.city)


class Evidence:
    def __init__(self, mentions: Mentions) -> None:
        self._mentions = mentions
        self.cited = citations(mentions.papers)
        self.references = reference_hashes(mentions.papers)
        self._signature = cache(_signature)
        self._place = cache(_place)

    def backing(self, a: Person, b: Person) -> float:
        x, y = self._profile(a), self._profile(b)
        return (
            _COAUTHOR * len(x.coauthors & y.coauthors)
            + _CROWDED_COAUTHOR * len(x.crowded_coauthors & y.crowded_coauthors)
            + max(
                _INSTITUTION * (not x.institutions.isdisjoint(y.institutions)),
                _CITY * (not x.cities.isdisjoint(y.cities)),
            )
            + _CITATION * (not x.cited.isdisjoint(b.papers) or not y.cited.isdisjoint(a.papers))
            + min(_MOST_FROM_REFERENCES, _REFERENCE * len(x.references & y.references))
        )

    def share_a_coauthor(self, a: Person, b: Person) -> bool:
        x, y = self._profile(a), self._profile(b)
        return not (
            x.coauthors.isdisjoint(y.coauthors) and x.crowded_coauthors.isdisjoint(y.crowded_coauthors)
        )

    def surprise(self, a: Person, b: Person) -> float | None:
        """How unlikely it is that strangers share as many title words, keywords and venues. None if none is."""
        shared = self._terms(a) & self._terms(b)
        return self._subjects.surprise(shared, max(len(a.papers), len(b.papers))) if shared else None

    def years_apart(self, a: Person, b: Person) -> int:
        """Between the end of one's papers and the start of the other's."""
        x, y = (list(filter(None, map(self._mentions.years.__getitem__, one.entries))) for one in (a, b))
        return max(0, min(x) - max(y), min(y) - max(x)) if x and y else 0

    @cached_property
    def _subjects(self) -> Subjects:
        return Subjects(self._mentions.papers)

    def _terms(self, person: Person) -> set[int]:
        if person.terms is None:
            person.terms = self._subjects.of(person.papers)
        return person.terms

    def clues(self, person: Person) -> Iterator[Hashable]:
        """A pair with strong backing shares one of these."""
        profile = self._profile(person)
        yield from profile.coauthors | profile.crowded_coauthors | profile.institutions
        yield from profile.cited | person.papers

    def _profile(self, person: Person) -> Profile:
        if person.profile is None:
            person.profile = Profile()
            for entry in person.entries:
                self._gather(entry, person.profile)
        return person.profile

    def _gather(self, entry: int, profile: Profile) -> None:
        mentions = self._mentions
        paper = mentions.paper[entry]
        affiliations = mentions.entries[entry].affiliations
        company = mentions.associates.get(entry, [])
        if paper != NO_PAPER:
            first = max(mentions.starts[paper], entry - _BYLINE_REACH)
            company = mentions.entries[first : min(mentions.starts[paper + 1], entry + _BYLINE_REACH + 1)]
            affiliations = affiliations or mentions.papers[paper][0].affiliations[:_BYLINE_REACH]
            profile.cited.update(self.cited.of(paper))
            profile.references.update(self.references.of(paper))
        own = self._signature(mentions.entries[entry].name)[0]
        for mention in company:
            signature, crowded = self._signature(mention.name)
            if signature == own:
                continue
            if crowded:
                profile.crowded_coauthors.update(crowded)
            else:
                profile.coauthors.add(signature)
        for institution, city in map(self._place, affiliations):
            if institution:
                profile.institutions.add(institution)
            if city:
                profile.cities.add(city)
