"""The methods, their titles, and the request fields for choosing one."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from app.core.errors import MethodError

MethodName = Literal[
    "maa", "aa_c", "aa_r", "aa_k", "aa_aggregated", "mc", "nmc", "ck", "nck",
    "cn", "jc", "ra", "pa", "sp", "random", "ranker",
]  # fmt: skip

# Each method's title, and what it measures.
METHOD_TEXTS = {
    "ranker": ("Learned ranker", "Learns from the loaded papers who goes on to write with whom."),
    "maa": ("Multiplex Adamic-Adar", "Counts people linked to both by co-authorship, citations or keywords."),
    "aa_c": ("Adamic-Adar, co-authorship", "Counts co-authors in common, the less connected for more."),
    "aa_r": ("Adamic-Adar, citations", "Counts people linked to both by citations."),
    "aa_k": ("Adamic-Adar, keywords", "Counts people who share keywords with both."),
    "aa_aggregated": (
        "Adamic-Adar, aggregated",
        "Counts people linked to both, with all kinds of link alike.",
    ),
    "mc": ("Mutual citations", "Counts the citations between the two."),
    "nmc": ("Normalised mutual citations", "The share of each one's citations that come from the other."),
    "ck": ("Common keywords", "Counts the keywords that both have used."),
    "nck": ("Normalised common keywords", "Keywords in common, as a share of the longer of the two lists."),
    "cn": ("Common neighbours", "Counts co-authors in common."),
    "jc": ("Jaccard coefficient", "Co-authors in common, as a share of the co-authors of either."),
    "ra": ("Resource allocation", "Counts co-authors in common, each divided by their own co-authors."),
    "pa": ("Preferential attachment", "Multiplies the two numbers of co-authors."),
    "sp": ("Shortest path", "The shorter the chain of co-authors between the two, the higher."),
    "random": ("Random", "A fixed random draw: the baseline that knows nothing."),
    "popularity": (
        "Most co-authors",
        "The back-test's baseline that suggests the best connected to everyone.",
    ),
}
METHOD_TITLES = {name: title for name, (title, _) in METHOD_TEXTS.items()}


def by_method(method: str) -> str:
    """The end of a sentence on a score or a rank."""
    return "by the learned ranker" if method == "ranker" else f"by the method “{METHOD_TITLES[method]}”"


def _normalised_eta(text: str) -> str:
    # Imported late, so that commands which score nothing never load the numeric libraries.
    from app.core.scores.eta import format_eta, parse_eta

    try:
        return format_eta(parse_eta(text))
    except MethodError as error:
        raise ValueError(str(error)) from None


EtaText = Annotated[
    str, Field(max_length=200, examples=["c=0.85,r=0.1,k=0.05"]), AfterValidator(_normalised_eta)
]
ETA_HELP = (
    "MAA's weights, summing to 1: c co-authorship, r citation, k keyword, i institution, p place. "
    "Default: c=0.85,r=0.1,k=0.05"
)
