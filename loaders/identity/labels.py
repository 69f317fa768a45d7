"""The ids that mentions carry, less those that cannot be trusted."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import pairwise

from loaders.identity.mentions import NO_PAPER, Mentions
from loaders.identity.names import compatible, may_be_same_person, parse_name, surnames_agree
from loaders.records import Mention

NATIVE_ID, CV, ORCID, LATTES = "native", "cv", "orcid", "lattes"
# The schemes that give a person one id, in the order in which they name an author. A ResearcherID is not
# among them, as many people have several; nor is a Lattes id outside its own CV, as it is often wrong.
NAMING_SCHEMES = (NATIVE_ID, CV, ORCID, "scopus", "openalex", "aminer")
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
    for cv, entry, _ in mentions.cvs:
        labels[entry] = [(CV, cv.id), *labels.get(entry, ())]
    return labels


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
