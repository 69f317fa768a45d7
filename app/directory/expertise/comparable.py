"""What of a text is in a language of the loaded papers, and so can be compared with them."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from app.directory.expertise.language import UNNAMED, english_part, language_of
from app.directory.expertise.terms import term_index
from app.workspace.caches import per_version
from app.workspace.snapshot import Snapshot

TITLES_SAMPLED = 300
LEAST_SHARE = 0.25  # of the titles, for a language to count as one of the papers'
HALF_KNOWN = 0.4  # at this share of known words, `language_of` goes by a title's common words alone


class Comparable(NamedTuple):
    text: str
    fault: str  # why there is none, as the end of a sentence that names the text


@per_version
def _papers_languages(snapshot: Snapshot) -> list[str]:
    """The commonest first."""
    titles = snapshot.papers["title"].drop_nulls()
    sample = titles.gather_every(1 + len(titles) // TITLES_SAMPLED)
    counts = Counter(language_of(title, lambda _: HALF_KNOWN) for title in sample)
    return [name for name, count in counts.most_common() if count >= LEAST_SHARE * len(sample)] or ["English"]


def comparable(snapshot: Snapshot, text: str) -> Comparable:
    known_share, theirs = term_index(snapshot).known_share, _papers_languages(snapshot)
    own = language_of(text, known_share)
    if own != "English" and own in theirs:
        return Comparable(text, "")
    if "English" in theirs and (part := english_part(text, known_share)):
        return Comparable(part, "")
    cause = f"is in {own} and most of the loaded papers are in {theirs[0]}, so any match would be chance."
    return Comparable("", f"{cause} Give it in {'their language' if theirs[0] == UNNAMED else theirs[0]}.")


def language_notes(snapshot: Snapshot, texts: Iterable[str]) -> list[str]:
    """For texts that `comparable` gave."""
    known_share = term_index(snapshot).known_share
    if _papers_languages(snapshot) == ["English"] or all(
        language_of(one, known_share) == "English" for one in texts
    ):
        return []
    return [
        "The default encoder and the reading of a call's rules are made for English. With another language, fits "
        "run high and rest on shared words, so check the evidence."
    ]
