"""What analysts can correct. The ledger keeps corrections in the order they were made; a later one wins.

A person is named by anchors, which outlive later loads: the ids of their mentions, and any ids given in
the native format.
These fields are the stored format: add new ones with a default, and never rename one.
"""

from msgspec import Struct


class Merge(Struct, tag="merge", frozen=True):
    people: tuple[tuple[str, ...], ...]  # the anchors of each, beginning with their id
    label: str = ""  # their names when the correction was made, for listing it


class Split(Struct, tag="split", frozen=True):
    """On these papers, the person who holds the anchors is someone else."""

    anchors: tuple[str, ...]
    papers: tuple[str, ...]  # record ids
    label: str = ""


class Hide(Struct, tag="hide", frozen=True):
    """Whoever holds one of these anchors appears in no list."""

    anchors: tuple[str, ...]
    label: str = ""


class KeywordSynonym(Struct, tag="synonym", frozen=True):
    keyword: str
    preferred: str


class KeywordExclusion(Struct, tag="exclude", frozen=True):
    keyword: str


class InstitutionAlias(Struct, tag="alias", frozen=True):
    institution: str  # a name or an Institution's id
    preferred: str
    as_part: bool = False  # a school, hospital or branch of the preferred one, under its own name


class InstitutionsApart(Struct, tag="apart", frozen=True):
    """Two spellings or ids that are neither one institution nor a whole and its part."""

    institution: str
    other: str


Correction = Merge | Split | Hide | KeywordSynonym | KeywordExclusion | InstitutionAlias | InstitutionsApart
