"""What every reader yields and the ledger keeps. Unknown text is the empty string.

These fields are the stored format: add new ones with a default, and never rename one.
"""

from msgspec import Struct, field

UNNAMED_AUTHOR = "[unnamed]"  # holds the place in a byline of someone who was erased


class Affiliation(Struct, frozen=True, order=True, omit_defaults=True, gc=False):
    name: str = ""
    city: str = ""
    state: str = ""
    country: str = ""  # ISO 3166 alpha-2
    source_id: str = ""  # such as "ror:036rp1748"
    parent_id: str = ""  # the whole that it is part of, as `export` writes it
    parent_name: str = ""


class Mention(Struct, omit_defaults=True, gc=False):
    """One entry of a byline."""

    name: str  # "Surname, Given" wherever the source tells the two apart
    id: str = ""  # given in the native format only, and kept as it is
    orcid: str = ""  # 16 characters, no hyphens
    source_ids: tuple[str, ...] = ()  # such as "openalex:A50", "scopus:71", "lattes:09", "rid:A-1"
    aliases: tuple[str, ...] = ()  # other spellings that the source gives for this entry
    affiliations: tuple[Affiliation, ...] = ()
    hidden: bool = False  # as `export` writes it


class Funding(Struct, frozen=True, order=True, omit_defaults=True, gc=False):
    """One grant. A funder named without a number has an empty `grant`, and the reverse."""

    funder: str = ""
    grant: str = ""


class Record(Struct, tag="paper", omit_defaults=True, gc=False):
    """One source's account of one paper."""

    id: str  # a native id as given, otherwise prefixed by its source: "WOS:A1975V263400003"
    source: str  # "native", "wos", "scopus", "lattes", ...
    year: int | None = None
    date: str = ""  # "2004-03" or "2004-03-17", where the source knows more than the year
    title: str = ""
    doi: str = ""  # lower case, no URL prefix
    venue: str = ""
    volume: str = ""
    page: str = ""  # first page or article number
    source_ids: tuple[str, ...] = ()  # further ids of this paper, such as "PMID:123"
    authors: tuple[Mention, ...] = ()
    byline_cut: bool = False  # the source left authors out
    affiliations: tuple[Affiliation, ...] = ()  # addresses that the source ties to no author
    keywords: tuple[str, ...] = ()
    references: tuple[str, ...] = ()  # record ids and DOIs
    cited_works: tuple[tuple[str, str], ...] = ()  # free-text references as (citation key, DOI)
    reference_hashes: tuple[int, ...] = ()  # everything cited, loaded or not, as `export` writes it
    supplement: bool = False  # only adds references to the paper with this DOI, and makes no paper by itself
    abstract: str = ""
    # See `work_types`; an "edited-book" has its editors as its byline. The stored "type" is the tag.
    type: str = field(default="", name="work_type")
    accepted: bool = False  # accepted or in press, so `year` is the earliest that it can appear
    funding: tuple[Funding, ...] = ()
    organisations: tuple[str, ...] = ()  # Web of Science's unified names (C3), in order and with repeats
    cited_titles: tuple[str, ...] = ()  # the `title_hints` of references that quote a title


class Post(Struct, omit_defaults=True, gc=False):
    """A dated stay at an institution."""

    affiliation: Affiliation
    first_year: int
    last_year: int


class Supervision(Struct, omit_defaults=True, gc=False):
    other: Mention
    owner_supervised: bool  # False where `other` supervised the CV's owner
    year: int | None = None  # of the degree, or of the start while in progress
    level: str = ""  # "phd", "masters" or "postdoc"; empty in CVs loaded before format 2
    in_progress: bool = False  # still running on the CV's date


class Curriculum(Struct, tag="cv", omit_defaults=True, gc=False):
    """A researcher's CV. Its works travel inside it, so that a newer CV replaces them all."""

    id: str  # "lattes:" and 16 digits; also among the source ids of `owner`
    updated: str  # ISO date
    owner: Mention
    address: Affiliation | None = None  # current, and so undated
    posts: tuple[Post, ...] = ()
    phd_year: int | None = None
    areas: tuple[str, ...] = ()
    supervisions: tuple[Supervision, ...] = ()
    works: tuple[Record, ...] = ()


class Rejection(Struct):
    """A record or a whole file that was not loaded."""

    where: str  # the file, and the line or record where known
    reason: str  # the cause and the next step
    whole_file: bool = False


Entry = Record | Curriculum
