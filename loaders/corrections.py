"""What analysts can correct. The ledger keeps corrections in the order they were made; a later one wins.

People are named by anchors, which outlive later loads: the id of one of their mentions (see
`loaders.identity.mentions.mention_id`), or an id given in the native format.
These fields are the stored format: add new ones with a default, and never rename one.
"""

from msgspec import Struct


class Merge(Struct, tag="merge", frozen=True):
    """The people who hold these anchors are one person."""

    anchors: tuple[str, ...]
    label: str = ""  # their names when the correction was made, for listing it


class Split(Struct, tag="split", frozen=True):
    """The mentions in `moved` are one person, and not the person who holds `kept`."""

    moved: tuple[str, ...]
    kept: tuple[str, ...]
    label: str = ""


class Hide(Struct, tag="hide", frozen=True):
    """The people who hold these anchors appear in no list."""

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


Correction = Merge | Split | Hide | KeywordSynonym | KeywordExclusion | InstitutionAlias
