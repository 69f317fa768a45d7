"""What analysts can correct. The ledger keeps corrections in the order they were made; a later one wins.

A person is named by anchors, which outlive later loads: their id, then every other that led to them.
The first of these that still resolves says who is meant.
These fields are the stored format: add new ones with a default, and never rename one.
"""

from msgspec import Struct


class Merge(Struct, tag="merge", frozen=True):
    people: tuple[tuple[str, ...], ...]  # the anchors of each, beginning with their id
    label: str = ""  # their names when the correction was made, for listing it


class Split(Struct, tag="split", frozen=True):
    """On these papers, the person who holds the anchors is someone else."""

    anchors: tuple[str, ...]
    papers: tuple[str, ...]  # record ids, and the lasting keys of records whose id was made up
    label: str = ""  # format 1 only
    to: tuple[str, ...] = ()  # the anchors of the papers' true author, if they are loaded
    keeps_id: bool = False  # in format 1, an id went with the mention that it was made from


class Hide(Struct, tag="hide", frozen=True):
    """This person appears in no list."""

    anchors: tuple[str, ...]
    label: str = ""  # format 1 only


class ShownIds(Struct, tag="shown", frozen=True):
    """Made once, on upgrading from format 1, whose ids could pass to someone else or lapse with a record."""

    meanings: dict[str, str]  # an id that was shown, and that person's id under today's rules


class Preference(Struct, tag="prefer", frozen=True):
    """Where records with one id disagree, an import's versions count and the others do not."""

    choices: tuple[tuple[str, str, str], ...]  # a record's id, the version set aside and the one preferred
    import_id: str


class Erasure(Struct, tag="erasure", frozen=True):
    """Enough to keep an erased person out of later loads, with nothing readable. It cannot be undone."""

    salt: str
    marks: tuple[str, ...]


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


Correction = (
    Merge
    | Split
    | Hide
    | ShownIds
    | Preference
    | Erasure
    | KeywordSynonym
    | KeywordExclusion
    | InstitutionAlias
    | InstitutionsApart
)
