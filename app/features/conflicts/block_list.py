"""The agency's own list: on each line someone and those they are barred from, or one who is barred from all."""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from app.directory.list_matching import Mention, identify, knowledge_of
from app.directory.list_reader import ListReader, ReadRow
from app.directory.list_rows import list_text
from app.directory.lists import Listed, Reading
from app.workspace.snapshot import Snapshot
from loaders.files.text import fold

_EVERYONE = re.compile(r"(?i)all( \w+)?|any(one)?|everyone|yes|x|true|todos|tutti|tous|alle")
_NO_ONE = re.compile(r"(?i)no|false|no one|nobody")


class Block(NamedTuple):
    text: str
    person: Listed
    other: Listed | str | None  # a person, a proposal's label, or None for everyone
    is_sure: bool = True


def blocks_of(
    snapshot: Snapshot, texts: Sequence[str], labels: Container[str]
) -> tuple[list[Block], list[str]]:
    """The blocks, and what was not understood. `labels` are the proposals', folded."""
    known, text = knowledge_of(snapshot), list_text(texts)
    reader = ListReader(known, of_pairs=True)
    reader.read(text.sheets)

    def party(mention: Mention) -> Listed | str | None:
        entry = identify(known, mention, text.meant.get(mention.key))
        if entry.author is None and fold(mention.text) in labels:
            return fold(mention.text)
        return None if entry.author is None and _EVERYONE.fullmatch(mention.text) else entry

    blocks: list[Block] = []
    above: list[Mention] = []
    for row in reader.rows:
        left, right = _sides(row)
        if row.has_header and not left:
            # A reviewer with several rows is often written only in the first.
            left, right = (above, right) if above else (right, [])
        above = left if right else []
        for mention, other, is_sure in _pairs(row, left, right, labels):
            first, second = party(mention), party(other) if isinstance(other, Mention) else other
            if isinstance(first, Listed):
                is_self = (
                    isinstance(second, Listed) and first.author is not None and first.author == second.author
                )
                blocks.append(Block(row.text, first, None if is_self else second, is_sure))
            elif isinstance(second, Listed):
                blocks.append(Block(row.text, second, first, is_sure))
    return blocks, Reading([], reader, known).notes()


def _sides(row: ReadRow) -> tuple[list[Mention], list[Mention]]:
    """The people under the first heading, against the rest. Without a header, the first person is."""
    if len(set(row.headings)) < 2:
        return row.people[:1], row.people[1:]
    count = row.headings.count(row.headings[0])
    first = [one for group in row.groups[:count] for one in group]
    return first, [one for group in row.groups[count:] for one in group]


def _pairs(
    row: ReadRow, left: list[Mention], right: list[Mention], labels: Container[str]
) -> Iterator[tuple[Mention, Mention | str | None, bool]]:
    if right:
        barred = (one for one in right if not _NO_ONE.fullmatch(one.text))
        yield from ((*pair, True) for pair in product(left, barred))
        if len(set(row.headings)) < 2:
            yield from ((*pair, False) for pair in combinations(right[:50], 2))
        return
    said = [
        part.strip() for text in (row.label, *row.unused) for part in re.split(r"[;,]", text) if part.strip()
    ]
    proposals = [fold(text) for text in said if fold(text) in labels]
    for person in left:
        if proposals or (row.has_header and row.label):
            yield from ((person, label, True) for label in proposals or [fold(row.label)])
        elif not row.lists_blocked:
            # A lone word after the name may be someone who is not known, rather than a reason.
            yield person, None, all(" " in text or _EVERYONE.fullmatch(text) for text in row.unused)
