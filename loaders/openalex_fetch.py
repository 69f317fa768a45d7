"""Downloads works from the OpenAlex API into a folder, a file a page, so that a stopped download resumes."""

import gzip
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import httpx
import msgspec

from cypher.stores.base import Progress
from loaders.errors import InputError
from loaders.formats.openalex_json import LISTED_AUTHORS, WORK_FIELDS, work_id

PAGE_SIZE = 100
ATTEMPTS = 7
LONGEST_WAIT = 120  # seconds; a longer one means that the day's allowance is spent

_RESUMES = "Run the same command again to resume."


class _Meta(msgspec.Struct):
    count: int
    next_cursor: str | None = None


class _Page(msgspec.Struct):
    meta: _Meta
    results: list[dict[str, Any]]


class OpenAlex:
    def __init__(self, url: str, api_key: str, wait: Callable[[float], None] = time.sleep) -> None:
        # In a header, the key stays out of logged URLs and error messages.
        headers = {"Authorization": f"Bearer {api_key}"} if api_key else {}
        self._client = httpx.Client(base_url=url, headers=headers, timeout=60)
        self._wait = wait

    def close(self) -> None:
        self._client.close()

    def count(self, selection: str) -> int:
        return self._page({"filter": selection, "select": "id", "per_page": 1}).meta.count

    def download(self, selection: str, folder: Path, limit: int, progress: Progress) -> None:
        """Fetch the pages that `folder` lacks. Each file is named after the number of works up to its end."""
        folder.mkdir(parents=True, exist_ok=True)
        cursor: str | None = "*"
        done = 0
        if last := max(folder.glob("works-*.json.gz"), default=None):
            cursor = msgspec.json.decode(gzip.decompress(last.read_bytes()), type=_Page).meta.next_cursor
            done = int(last.name.removeprefix("works-").removesuffix(".json.gz"))
        while cursor:
            query = {"filter": selection, "select": ",".join(WORK_FIELDS), "cursor": cursor}
            page = self._page({**query, "per_page": PAGE_SIZE})
            if not page.results:
                return
            done += len(page.results)
            if done > limit:
                raise InputError(f"OpenAlex sent more than {limit:,} works. Raise --max-works to go on.")
            page.results = [self._with_whole_byline(work) for work in page.results]
            partial = folder / ".partial"
            partial.write_bytes(gzip.compress(msgspec.json.encode(page), compresslevel=1))
            partial.replace(folder / f"works-{done:09}.json.gz")
            progress("Fetching from OpenAlex", done, max(done, page.meta.count))
            cursor = page.meta.next_cursor

    def _with_whole_byline(self, work: dict[str, Any]) -> dict[str, Any]:
        """Lists stop at 100 authors, and a work asked for alone has them all."""
        if len(work.get("authorships") or ()) != LISTED_AUTHORS:
            return work
        name = work_id(str(work.get("id"))).removeprefix("openalex:")
        response = self._get(f"works/{name}", {})
        if response.is_redirect:  # merged into another work, which is asked of the same server
            response = self._get(f"works/{response.headers['location'].rpartition('/')[2]}", {})
        with suppress(ValueError, KeyError, TypeError):
            return {**work, "authorships": list(response.json()["authorships"])}
        return work

    def _page(self, query: Mapping[str, str | int]) -> _Page:
        response = self._get("works", query)
        if response.status_code in (401, 403):
            raise InputError("OpenAlex refused the request. Check COLLABCAST_OPENALEX_API_KEY.")
        if not response.is_success:
            raise InputError(
                f"OpenAlex answered {response.status_code}: {response.text:.300}. Check the ids that you gave."
            )
        try:
            return msgspec.json.decode(response.content, type=_Page)
        except msgspec.DecodeError as error:
            raise InputError(
                f"The answer is not a page of works; a proxy may be in the way. {_RESUMES}"
            ) from error

    def _get(self, path: str, query: Mapping[str, str | int]) -> httpx.Response:
        """Back off while the server is busy or out of reach. It may be choking on the page, so that shrinks."""
        params = dict(query)
        for attempt in range(1, ATTEMPTS + 1):
            pause = 2.0 ** (attempt - 1)
            try:
                response = self._client.get(path, params=params)
            except httpx.RequestError as error:
                cause = f"could not be reached ({type(error).__name__})"
            else:
                if response.status_code != 429 and not response.is_server_error:
                    return response
                cause = f"kept answering {response.status_code}"
                pause = max(pause, _asked_wait(response))
                if response.is_server_error and "per_page" in params:
                    params["per_page"] = max(1, int(params["per_page"]) // 2)
            if pause > LONGEST_WAIT:
                raise InputError(
                    "Today's OpenAlex allowance is spent. Wait until midnight UTC, or set "
                    f"COLLABCAST_OPENALEX_API_KEY to a free key for a larger one. {_RESUMES}"
                )
            if attempt < ATTEMPTS:
                self._wait(pause)
        raise InputError(f"OpenAlex {cause}. Check the connection. {_RESUMES}")


def _asked_wait(response: httpx.Response) -> float:
    if response.headers.get("X-RateLimit-Remaining") == "0" and response.status_code == 429:
        return float("inf")
    seconds: str = response.headers.get("Retry-After", "")
    return float(seconds) if seconds.isdecimal() else 0
