"""Web of Science's unified names (C3), which a record lists without saying whose address each is."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from loaders.identity.institutions.forms import Form, Place
from loaders.identity.institutions.names import Name, abbreviates, difference, read_name, state_in
from loaders.identity.institutions.vocabulary import GENERIC_WORDS, KIND_WORDS

# A form's name is on at least this share of its papers, and a whole's on this share of its part's.
_OWN_SHARE, _WHOLE_SHARE = 0.6, 0.9
_LEAST_LIKENESS = 0.5
_GENERIC_WEIGHT = 0.4
# So many papers show which names come with a form whoever its co-authors are.
_ENOUGH_PAPERS = 5
# A branch is far smaller than its university. The members of a federation are not.
_BRANCH_RATIO = 5
_SYSTEM = re.compile(r"\bsystem\b(?<!health system)|\buniversities\b|\bknowledge bank\b", re.IGNORECASE)


class _Paper(NamedTuple):
    forms: tuple[int, ...]
    names: frozenset[str]


def read_unified_names(
    forms: list[Form], uses: pl.DataFrame, organisations: Sequence[Sequence[str]]
) -> list[tuple[Form, Form]]:
    """Gives forms their `unified` names. Returns (part, whole) pairs."""
    listed = [paper for paper, names in enumerate(organisations) if names]
    of_paper = uses.filter(pl.col("paper").is_in(listed)).group_by("paper").agg(pl.col("form").unique())
    listed_names = set().union(*organisations)
    systems = {name for name in listed_names if _SYSTEM.search(name)}
    papers = [
        _Paper(tuple(numbers), frozenset(organisations[paper]) - systems)
        for paper, numbers in of_paper.iter_rows()
    ]
    papers_of: dict[int, list[_Paper]] = defaultdict(list)
    for paper in papers:
        for number in paper.forms:
            papers_of[number].append(paper)
    usual = {number: _usual_names(own, _OWN_SHARE) for number, own in papers_of.items()}
    beginnings = {text: _beginnings(read_name(text)) for text in listed_names}
    for number, names in usual.items():
        forms[number].unified = _likest(forms[number], names, beginnings)
    heads = _heads(forms)
    # Names of generic words resemble each other the world over.
    for form in forms:
        if form.unified and form.name.is_generic and form.country != heads[form.unified].country:
            form.unified = ""
    _name_by_elimination(forms, papers_of, usual)
    return _parts(forms, papers_of)


def _heads(forms: list[Form]) -> dict[str, Form]:
    """The commonest form of each unified name."""
    return {form.unified: form for form in reversed(forms) if form.unified}


def _usual_names(papers: list[_Paper], share: float) -> list[str]:
    if len(papers) == 1:
        return sorted(papers[0].names)
    counts = Counter([name for paper in papers for name in paper.names])
    return sorted(name for name, count in counts.items() if count >= share * len(papers))


def _beginnings(name: Name) -> frozenset[str]:
    return frozenset({word[:4] for word in (*name.word_set - KIND_WORDS, *name.acronyms, name.initials)})


def _likest(form: Form, names: list[str], beginnings: dict[str, frozenset[str]]) -> str:
    own = _beginnings(form.name)
    related = [text for text in names if not own.isdisjoint(beginnings[text])]
    likeness, name = max(((_likeness(form, read_name(text)), text) for text in related), default=(0, ""))
    return name if likeness > _LEAST_LIKENESS else ""


def _weight(words: frozenset[str]) -> float:
    return len(words) - (1 - _GENERIC_WEIGHT) * len(words & GENERIC_WORDS)


def _likeness(form: Form, name: Name) -> float:
    """The weighted share of the two names' words that both have. A campus's city counts as written."""
    if form.name.words == name.words:
        return 1
    if abbreviates(form.name, name) or abbreviates(name, form.name):
        return 0.9
    shared, written, unified = difference(form.name, name)
    if not written and unified and unified <= form.city:
        return 1.1 if form.local else 0.95
    if (len(name.initials) > 2 and name.initials in written) or not name.acronyms.isdisjoint(written):
        return 0.8
    written, unified, telling = written - form.city, unified - form.city, shared - KIND_WORDS - form.city
    if written and unified and len(telling) < (2 if name.kind == "university" else 1):
        return 0
    common = 2 * _weight(shared)
    return common / (common + _weight(written) + _weight(unified) or 1)


def _name_by_elimination(
    forms: list[Form], papers_of: dict[int, list[_Paper]], usual: dict[int, list[str]]
) -> None:
    """A name that no other address on a form's papers accounts for is that form's."""
    cities: dict[str, set[Place]] = defaultdict(set)
    for form in forms:
        if form.unified:
            cities[form.unified].update(form.cities)

    def accounted_for(number: int) -> list[str]:
        return usual[number] if len(papers_of[number]) >= _ENOUGH_PAPERS else [forms[number].unified]

    for number, papers in papers_of.items():
        form = forms[number]
        if form.unified or not usual[number]:
            continue
        votes: Counter[str] = Counter()
        for paper in papers:
            others = [other for other in paper.forms if other != number]
            if all(forms[other].unified for other in others):
                left = paper.names.intersection(usual[number]).difference(*map(accounted_for, others))
                votes.update(name for name in left if not others or form.city in cities.get(name, ()))
        names = [
            name
            for name, count in votes.items()
            if count >= _OWN_SHARE * len(papers) / 2
            and (form.name.kind != "university" or read_name(name).kind == "university")
        ]
        if len(names) == 1:
            form.listed_as = names[0]
    for form in forms:
        if form.listed_as and form.listed_as not in cities:
            form.unified = form.listed_as


def _parts(forms: list[Form], papers_of: dict[int, list[_Paper]]) -> list[tuple[Form, Form]]:
    """A part's name comes with its whole's on every paper, even where no address names the whole."""
    heads = _heads(forms)
    papers: dict[str, set[_Paper]] = defaultdict(set)
    for form in forms:
        if form.unified:
            papers[form.unified].update(papers_of[form.number])
    above = []
    for text, own in papers.items():
        for other in _usual_names(list(own), _WHOLE_SHARE):
            if other != text and other in heads:
                unexplained = sum(all(forms[one].unified != other for one in paper.forms) for paper in own)
                above += [(heads[text], heads[other], unexplained)] if unexplained else []
    federations = {
        whole
        for member, whole, unexplained in above
        if unexplained > 1 and _name(member).kind == "university" and not _bears_name(member, whole)
    }
    parts = [
        (part, whole)
        for part, whole, unexplained in above
        if not (whole in federations and _name(whole).kind == "university")
        and _is_part(part, whole, unexplained)
    ]
    return sorted(parts, key=lambda pair: (pair[1].number, pair[0].number))


def _name(form: Form) -> Name:
    return read_name(form.unified)


def _bears_name(part: Form, whole: Form) -> bool:
    name, other = _name(part), _name(whole)
    if name.kind == "university":
        return name.words[: len(other.words)] == other.words
    return other.word_set < name.word_set or (len(other.acronyms) == 1 and other.acronyms <= name.word_set)


def _is_part(part: Form, whole: Form, unexplained: int) -> bool:
    kind, is_small = _name(part).kind, _BRANCH_RATIO * part.weight <= whole.weight
    if kind == "university":
        return is_small and _bears_name(part, whole) and not state_in(_name(whole))
    if _bears_name(part, whole):
        return True
    return _name(whole).kind == "university" and unexplained > 1 and (is_small or kind == "hospital")
