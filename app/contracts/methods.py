"""Request fields for choosing a score."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from app.core.errors import MethodError

MethodName = Literal[
    "maa", "aa_c", "aa_r", "aa_k", "aa_aggregated", "mc", "nmc", "ck", "nck",
    "cn", "jc", "ra", "pa", "sp", "random", "ranker",
]  # fmt: skip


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
