"""One vocabulary for the kinds of work, whatever a source calls them."""

import re
from functools import lru_cache

from loaders.files.text import words

# Notices and a journal's own matter: sharing their byline is not working together.
NO_COAUTHORSHIP = frozenset({"erratum", "retraction", "paratext", "peer-review"})
# Works whose byline is their editors, if they have no authors.
WHOLE_VOLUMES = frozenset({"book", "edited-book"})

# Each type with the sources' names for it. A work of several types takes the first here.
_NAMES = {
    "retraction": "retraction of publication|retraction notice|item withdrawal|expression of concern",
    "erratum": "errata|errt|correction|correction addition|corrigendum|published erratum",
    "paratext": "front matter|journal issue|journal volume|conference review",
    "peer-review": "decision letter|author response|referee report",
    "review": "review article|systematic review|scoping review|short survey|literature review",
    "book-review": "review book",
    "editorial": "editorial material",
    "letter": "letter to the editor",
    "abstract": "meeting abstract|conference abstract|abst",
    "edited-book": "edbook|edited volume|collection|proceedings|editorship",
    "preprint": "posted content|working paper",
    "chapter": "book chapter|book section|booksection|incollection|inbook|chap|echap",
    "article": "journal article|article journal|journalarticle|jour|ejour|research article|data paper"
    "|article in press|inpr|software paper|electronic article|original paper",
    "conference-paper": "proceedings paper|proceedings article|paper conference|conference proceedings"
    "|conference proceedings article|conferencepaper|inproceedings|conference|proceeding|cpaper|conf"
    "|conference and workshop papers",
    "book": "monograph|ebook",
    "thesis": "dissertation|dissertation thesis|phdthesis|mastersthesis|thes",
    "report": "techreport|rprt|technical report",
    "dataset": "data set|data",
}
_TYPE_OF = {
    name: kind for kind, names in _NAMES.items() for name in (kind.replace("-", " "), *names.split("|"))
}
# Few sources type their notices, but publishers title them alike. "Correction of ..." is a paper.
_NOTICE_TITLES = re.compile(
    r"(?:(?P<erratum>errat(?:um|a)|corrigend(?:um|a)|(?:author |publisher )?corrections?(?! for\b| to (?![\"“‘':])))"
    r"|(?P<retraction>retraction(?: note| notice)?|notice of retraction)"
    r"|(?P<peer_review>decision letter|author response|reviewer #\d \(public review\)))"
    r"(?: ?[:(]|$| (?:to|for)\b)"
    r"|(?P<paratext>editorial board|table of contents|front matter|back matter)\W*$",
    re.IGNORECASE,
)
# Google Scholar gives the kind of link in place of a type.
_UNSAID = frozenset({"", "misc", "gen", "generic", "unknown", "document", "html", "pdf", "doc", "citation"})
# IEEE Xplore puts the publisher first: "IET Conferences".
_BY_LAST_WORD = dict.fromkeys(("journals", "magazines", "articles"), "article") | {
    "conferences": "conference-paper",
    "chapters": "chapter",
}


@lru_cache(maxsize=1 << 10)
def work_type(text: str) -> str:
    """The type that a source's list of types comes to. One that is not known keeps the source's word.

    >>> work_type("Journal Article; Review"), work_type("Correction"), work_type("News Item")
    ('review', 'erratum', 'news-item')
    """
    names = [
        name for part in re.split(r"[;|]", text[:1000]) if (name := " ".join(words(part))) not in _UNSAID
    ]
    known = {_TYPE_OF.get(name) or _BY_LAST_WORD.get(name.rpartition(" ")[2]) for name in names}
    return next((kind for kind in _NAMES if kind in known), names[0].replace(" ", "-") if names else "")


def notice_type(title: str) -> str:
    """The type of a notice that its title gives away, or "".

    >>> notice_type("Correction to: Salt marshes"), notice_type("Correction to the age of salt marshes")
    ('erratum', '')
    """
    found = _NOTICE_TITLES.match(title)
    return (found.lastgroup or "").replace("_", "-") if found else ""
