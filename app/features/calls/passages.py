"""Divides a call into its subject, what it rules out, and the rules of the competition."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import pairwise

from app.directory.topics import WORD
from app.features.calls import wording
from app.features.calls.models import Passage, Use

LONGEST_HEADING = 8  # words
# A sentence is a rule if it is very near a typical one in meaning, or fairly near and no nearer to any paper.
SURELY_A_RULE, MAYBE_A_RULE = 0.58, 0.36
RULE_WORD_BONUS = 0.12  # for a word such as "deadline"
_BULLET = re.compile(
    r"(?:[-*•·▪◦–—\uf0b7]\s*|o\s+|\(?(?:\d{1,2}(?:\.\d{1,2})*|[a-z]|[ivx]{1,4})[.)]\s+|\d(?:\.\d{1,2})+\s+)"
)
_SENTENCE_BREAK = re.compile(
    r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\b[DM]r\.)(?<!\bspp\.)\s+(?=[A-Z0-9“\"(])"
)
_LABEL = re.compile(r"([^:.]{3,60})(?:[:.]|\s[–—-])(?:\s+|$)")
Nearness = Callable[[str], tuple[float, float]]  # of a text to the nearest rule, and to the nearest paper


def passages_of(text: str, nearness: Nearness) -> list[Passage]:
    """Every part of the text, in order, with the use that is made of it."""
    passages: list[Passage] = []
    section: Use | None = None
    lead_in: Use | None = None  # of a list, which its items follow
    was_item = False
    blocks = list(_blocks(text))
    for (block, is_item, is_apart), (following, *_) in pairwise([*blocks, ("", False, False)]):
        if not is_item and (was_item or (is_apart and len(block.split()) > 2 * LONGEST_HEADING)):
            lead_in = None
        was_item = is_item
        heading = _heading(block)
        if heading is not None or _looks_like_a_heading(block, following, is_apart and not is_item):
            section, lead_in = heading if heading != "subject" else None, None
            if heading:
                passages.append(Passage(text=block, use="excluded" if heading == "excluded" else "rules"))
                continue
        scope = lead_in or section
        for number, sentence in enumerate(_SENTENCE_BREAK.split(block)):
            label = _LABEL.match(sentence)
            if label and (labelled := _heading(label[1])):
                # A label that opens a paragraph of its own, or is a sentence, reaches to the paragraph's end.
                if (number == 0 and len(blocks) > 1) or label.end() == len(sentence):
                    scope = labelled
                if number == 0 and not is_item:
                    section = lead_in = None
                if labelled != "subject" or label.end() == len(sentence):
                    passages.append(
                        Passage(text=sentence, use="rules" if labelled == "subject" else labelled)
                    )
                    continue
                sentence = sentence[label.end() :]
            passages += _parts(sentence, scope, nearness)
        if block.endswith(":") and not is_item:
            last = passages[-1]
            lead_in = last.use if last.use == "excluded" or _is_about_rules(last) else None
    return passages


def _is_about_rules(lead_in: Passage) -> bool:
    """ "Applicants must:" opens a list of rules, but "Proposals should address:" one of subjects."""
    return bool(wording.RULE_WORDS.search(lead_in.text)) and not wording.INVITATION.match(
        f"{lead_in.text[:-1]} "
    )


def _blocks(text: str) -> Iterator[tuple[str, bool, bool]]:
    """Paragraphs, headings and list items, each on one line; whether it is an item, and follows a blank line."""
    for paragraph in re.split(r"\n\s*\n", unicodedata.normalize("NFKC", text)):
        lines = [" ".join(line.replace("**", "").split()) for line in paragraph.splitlines() if line.strip()]
        width = max(map(len, lines), default=0)
        blocks: list[tuple[str, bool, bool]] = []
        for before, line in pairwise(["", *lines]):
            bullet = _BULLET.match(line)
            is_wrapped = line[0].islower() or len(before) + len(line.split()[0]) >= max(50, 0.8 * width)
            ends = before.endswith((":", ";")) or (
                before.endswith(".") and (_LABEL.match(line) or _heading(line))
            )
            if before and is_wrapped and not (bullet or ends or _heading(before)):
                blocks[-1] = (f"{blocks[-1][0]} {line}", *blocks[-1][1:])
                continue
            blocks.append((line[bullet.end() if bullet else 0 :], bool(bullet), not before))
        yield from (block for block in blocks if block[0])


def _heading(line: str) -> Use | None:
    name = line.strip("#:.?=_ ")
    if len(name.split()) > LONGEST_HEADING or (
        re.search(r"[:.,]|\b(?:is|are)\b(?! not (?:in|funded|elig))", name)
        and not name.lower().startswith("what")
    ):
        return None
    kinds: dict[Use, re.Pattern[str]] = {
        "excluded": wording.EXCLUSIONS_HEADING,
        "rules": wording.RULES_HEADING,
        "subject": wording.SUBJECT_HEADING,
    }
    if re.search(r"\b(?:social|financial|digital|competitive|school) exclusion", name, re.IGNORECASE):
        return None
    return next((use for use, pattern in kinds.items() if pattern.fullmatch(name)), None)


def _looks_like_a_heading(block: str, following: str, is_apart: bool) -> bool:
    """A heading that is not known ends the section before it. A bare item of a list does not."""
    if len(block.split()) > LONGEST_HEADING or block[-1] in ".;,:":
        return False
    return block.startswith("#") or (
        is_apart and len(following.split()) > LONGEST_HEADING and following[-1] in ".:"
    )


def _parts(sentence: str, scope: Use | None, nearness: Nearness) -> Iterator[Passage]:
    if scope == "excluded":
        yield Passage(text=sentence, use=scope)
        return
    clauses = wording.CLAUSE_BREAK.split(sentence) if wording.RULED_OUT.search(sentence) else [sentence]
    is_out = False
    for clause in filter(None, clauses):
        # "We will not fund A; B; or C" goes on ruling out until something is invited.
        goes_on = (
            is_out
            and not clause.startswith("but")
            and not re.search(r"\b(?:we|is|are|should|will)\b", clause)
        )
        is_out = goes_on or bool(wording.RULED_OUT.search(clause))
        if is_out:
            yield Passage(text=clause, use="excluded")
            continue
        yield from _subject_or_rules(wording.EXCEPT.sub("", clause).strip(), scope, nearness)
        yield from (Passage(text=part.strip(", "), use="excluded") for part in wording.EXCEPT.findall(clause))


def _subject_or_rules(clause: str, scope: Use | None, nearness: Nearness) -> Iterator[Passage]:
    def is_rule(text: str, is_invited: bool = False) -> bool:
        if not any(map(wording.is_telling, re.findall(WORD, text))):
            return True
        to_rules, to_papers = nearness(text)
        if wording.RULE_WORDS.search(text):
            if to_rules >= MAYBE_A_RULE and not is_invited:
                return True  # even where the field has papers on peer review
            to_rules += RULE_WORD_BONUS
        return to_rules >= min(SURELY_A_RULE, max(MAYBE_A_RULE, to_papers))

    invitation = wording.INVITATION.match(clause)
    head, tail = (clause[: invitation.end()].strip(), clause[invitation.end() :]) if invitation else ("", "")
    if scope != "rules" and invitation and is_rule(head) and not is_rule(tail, is_invited=True):
        yield Passage(opening=head, text=tail, use="subject")
    elif clause:
        yield Passage(text=clause, use="rules" if scope == "rules" or is_rule(clause) else "subject")
