"""From a request to OpenAlex's filters, and back from the works to what was asked for in vain."""

import re
from collections.abc import Iterable

from app.contracts.errors import RequestError
from app.features.fetch.models import FetchRequest, shorten
from loaders.identifiers import clean_doi, clean_orcid
from loaders.identity.labels import hyphenated
from loaders.records import Record

AUTHOR, ORCID, DOI = "authorships.author.id", "authorships.author.orcid", "doi"
IDS_IN_A_FILTER = 50  # of the 100 allowed, so that long DOIs still fit in an address
MOST_NAMED = 50

_AUTHOR_ID = re.compile(r"(?<![\w.-])[Aa]\d{8,}\b|openalex(?:\.org/(?:authors/)?|:)[Aa]\d+")
_CELL_END = re.compile(r'[,|"]|;(?!2-[\dXx#](?!\w))')  # old DOIs end like ";2-X"
_BARE_AUTHOR_ID = re.compile(r"[Aa]\d+")


class Selection:
    def __init__(self, request: FetchRequest) -> None:
        self._narrowing = request.narrowing()
        self._ids: dict[str, set[str]] = {AUTHOR: set(), ORCID: set(), DOI: set()}
        for option, kinds in (("author", (AUTHOR, ORCID)), ("orcid", (ORCID,)), ("doi", (DOI,))):
            for text in getattr(request, option):
                written = f"openalex:{text}" if _BARE_AUTHOR_ID.fullmatch(text) else text
                if not self._add(written, kinds):
                    wanted = FetchRequest.model_fields[option].description
                    raise RequestError(
                        f"--{option} cannot take {text!r:.80}; names are not searched. {wanted} will do."
                    )
        self._idless = [
            row for row in request.listed if not self._add(_CELL_END.sub(" ", row), (AUTHOR, ORCID, DOI))
        ]
        if request.listed and len(self._idless) == len(request.listed):
            raise RequestError(
                "The list has no OpenAlex author id, ORCID or DOI. Add them: names are not searched."
            )

    def filters(self) -> list[str]:
        """OpenAlex has no "or" between fields, so each kind of id is asked for apart."""
        parts = [
            f"{kind}:{'|'.join(sorted(ids)[start : start + IDS_IN_A_FILTER])}"
            for kind, ids in self._ids.items()
            for start in range(0, len(ids), IDS_IN_A_FILTER)
        ]
        return [",".join([part, *self._narrowing]) for part in parts] or [",".join(self._narrowing)]

    def unsearched(self) -> list[str]:
        return _listing("Rows of the list that hold no usable id, for which nothing is fetched", self._idless)

    def not_found(self, records: Iterable[Record]) -> list[str]:
        found = set()
        for record in records:
            found.add(record.doi)
            for author in record.authors:
                found.update(
                    (hyphenated(author.orcid), *(one.removeprefix("openalex:") for one in author.source_ids))
                )
        missing = sorted(set().union(*self._ids.values()) - found)
        return _listing("Ids that no fetched work bears, so their records may still be missing", missing)

    def _add(self, text: str, kinds: tuple[str, ...]) -> bool:
        found = []
        for word in text.split():
            # A comma or a bar would change the filter's meaning.
            if doi := clean_doi(word):
                found += [] if set(doi) & set(",|") else [(DOI, doi)]
            else:
                found += [
                    (ORCID, hyphenated(orcid))
                    for part in re.split("[;,|]", word)
                    if (orcid := clean_orcid(part))
                ]
                found += [(AUTHOR, "A" + re.sub(r"\D", "", each)) for each in _AUTHOR_ID.findall(word)]
        for kind, value in found:
            if kind in kinds:
                self._ids[kind].add(value)
        return any(kind in kinds for kind, _ in found)


def _listing(subject: str, items: list[str]) -> list[str]:
    named = "; ".join(shorten(item, 60) for item in items[:MOST_NAMED])
    more = f"; and {len(items) - MOST_NAMED:,} more" if len(items) > MOST_NAMED else ""
    return [f"{subject}: {named}{more}."] if items else []
