"""The ids that mentions carry, less those that cannot be trusted."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import cache, partial
from itertools import pairwise, permutations

from loaders.identity.likeness import likeness
from loaders.identity.mentions import NO_PAPER, Mentions
from loaders.identity.names import compatible, may_be_same_person, parse_name, surnames_agree
from loaders.records import Mention

NATIVE_ID, CV, ORCID, LATTES = "native", "cv", "orcid", "lattes"
# The schemes that give a person one id, in the order in which they name an author. A ResearcherID is not
# among them, as many people have several; nor is a Lattes id outside its own CV, as it is often wrong.
NAMING_SCHEMES = (NATIVE_ID, CV, ORCID, "scopus", "openalex", "aminer", "dblp", "dblp-name")
_MOST_NAMES = 20  # unlike names under one ORCID that are compared
Label = tuple[str, str]  # a scheme, and the id as users see it


def hyphenated(orcid: str) -> str:
    return f"{orcid[:4]}-{orcid[4:8]}-{orcid[8:12]}-{orcid[12:]}"


def labels_of(mention: Mention) -> list[Label]:
    labels = [(NATIVE_ID, mention.id)] if mention.id else []
    if mention.orcid:
        labels.append((ORCID, f"{ORCID}:{hyphenated(mention.orcid)}"))
    for source_id in mention.source_ids:
        labels.append((source_id.partition(":")[0], source_id))
    return labels


def trusted_labels(mentions: Mentions, entries: Iterable[int]) -> dict[int, list[Label]]:
    """Leaves out a Lattes id where the name disagrees, and an id that two names on one byline both bear."""
    listed, paper = mentions.entries, mentions.paper
    labels = {entry: found for entry in entries if (found := labels_of(listed[entry]))}
    bearers: dict[Label, list[int]] = defaultdict(list)
    for entry, found in labels.items():
        for label in found:
            bearers[label].append(entry)
    owners = {cv.id: cv.owner for cv, _, _ in mentions.cvs}
    for label, holders in bearers.items():
        if len(holders) == 1 or label[0] == NATIVE_ID:
            continue
        if label[0] == LATTES:
            wrong = _strangers({entry: listed[entry].name for entry in holders}, owners.get(label[1]))
        else:
            wrong = [
                entry
                for a, b in pairwise(holders)
                if paper[a] == paper[b] != NO_PAPER and not may_be_same_person(listed[a].name, listed[b].name)
                for entry in (a, b)
            ]
        for entry in wrong:
            labels[entry] = [other for other in labels[entry] if other != label]
        if wrong:
            holders[:] = [entry for entry in holders if label in labels[entry]]
    _drop_misplaced_orcids(
        mentions, labels, {label: own for label, own in bearers.items() if label[0] == ORCID}
    )
    for cv, entry, _ in mentions.cvs:
        if not cv.id.startswith(ORCID):  # one person may have an ORCID record beside their CV
            labels[entry] = [(CV, cv.id), *labels.get(entry, ())]
    return labels


def _drop_misplaced_orcids(
    mentions: Mentions, labels: dict[int, list[Label]], bearers: dict[Label, list[int]]
) -> None:
    listed, paper = mentions.entries, mentions.paper
    papers_under = cache(partial(_papers_by_name, mentions))
    wrong = [
        (entry, label)
        for label, entries in bearers.items()
        if len({listed[entry].name for entry in entries}) > 1
        for entry in _not_its_owner(entries, mentions, papers_under)
    ]
    # One person may hold two ORCIDs, but not if a byline gives them to two authors.
    for entry, found in labels.items():
        if len(found) > 1 and len(own := [label for label in found if label[0] == ORCID]) > 1:
            seats = {other for label in own for other in bearers[label]}
            if (
                len({paper[other] for other in seats}) < len(seats)
                or parse_name(listed[entry].name).is_crowded
            ):
                wrong += [(entry, label) for label in own]
    for entry, label in wrong:
        labels[entry] = [other for other in labels[entry] if other != label]


def _papers_by_name(mentions: Mentions) -> dict[str, set[int]]:
    papers = defaultdict(set)
    for mention, paper in zip(mentions.entries[: mentions.starts[-1]], mentions.paper, strict=False):
        papers[mention.name].add(paper)
    return papers


def _not_its_owner(
    bearers: list[int], mentions: Mentions, papers_under: Callable[[], dict[str, set[int]]]
) -> list[int]:
    """Those who bear an ORCID under the name of its owner's co-author, or once under a wholly different one."""
    groups: list[dict[str, list[int]]] = []  # entries by name, for each set of like names
    for entry in bearers:
        name = mentions.entries[entry].name
        group = next(
            (one for one in groups if name in one or any(_are_alike(name, other) for other in one)), {}
        )
        if not group:
            groups.append(group)
        group.setdefault(name, []).append(entry)
    wrong = []
    for group, rival in permutations(groups[:_MOST_NAMES], 2):
        own, theirs = ([entry for entries in one.values() for entry in entries] for one in (group, rival))
        mine, rivals = ({paper for name in one for paper in papers_under()[name]} for one in (group, rival))
        if mine.isdisjoint(rivals):
            is_wrong = len(own) == 1 < len(theirs) and all(_are_unrelated(a, b) for a in group for b in rival)
        else:
            # A publisher's slip puts an ORCID on a paper that its owner wrote too.
            alone = sum(mentions.paper[entry] not in rivals for entry in own)
            rival_alone = sum(mentions.paper[entry] not in mine for entry in theirs)
            is_wrong = (len(own), alone) <= (len(theirs), rival_alone)
        if is_wrong:
            wrong += own
    return wrong


def _are_alike(a: str, b: str) -> bool:
    return may_be_same_person(a, b) or bool(likeness(parse_name(a), parse_name(b)))


def _are_unrelated(text_a: str, text_b: str) -> bool:
    """Not a married name, nor one name in two scripts."""
    a, b = parse_name(text_a), parse_name(text_b)
    shares_a_word = not {*a.given, *a.surname}.isdisjoint({*b.given, *b.surname})
    return (
        a.is_full
        and b.is_full
        and not (shares_a_word or a.characters or b.characters or a.key[0] == b.key[0])
    )


def _strangers(names: dict[int, str], owner: Mention | None) -> list[int]:
    """The bearers of a Lattes id whose name is not its owner's or, with no CV loaded, the commonest one."""
    if owner:
        known = [owner.name, *owner.aliases]
    else:
        uses = Counter(names.values())
        commonest = min(uses, key=lambda name: (-uses[name], name))
        known = [max((name for name in uses if _agree(name, commonest)), key=lambda name: (len(name), name))]
    agrees = cache(lambda name: any(_agree(name, other) for other in known))
    return [entry for entry, name in names.items() if not agrees(name)]


def _agree(text_a: str, text_b: str) -> bool:
    """Brazilians sign with any of their surnames: Ana Lima Costa is also "LIMA, Ana"."""
    a, b = sorted(map(parse_name, (text_a, text_b)), key=lambda name: len(name.given + name.surname))
    whole = b._replace(given=b.given[:1], surname=b.given[1:] + b.surname)
    return may_be_same_person(text_a, text_b) or (
        surnames_agree(a, whole) and compatible(a._replace(given=a.given[:1]), whole)
    )
