"""A file's text as a stream, in pieces of bounded size."""

import io
from collections.abc import Callable, Iterator
from typing import IO, Any

from loaders.errors import InputError
from loaders.files.text import UNDECODABLE, encoding_of
from loaders.report import FileReport

MAX_RECORD_CHARACTERS = 32_000_000
ENCODING_SAMPLE = 8 << 20  # bytes

_HEAD = 1 << 16
_CHUNK = 1 << 18


class Document:
    """A text file, to be read once. Line ends are "\\n", and `head` is its beginning."""

    def __init__(self, name: str, start: bytes, rest: IO[bytes], encoding: str = "") -> None:
        self.name = name
        self.report = FileReport(name)
        sample = start[:ENCODING_SAMPLE]
        if len(sample) == ENCODING_SAMPLE:  # do not judge half a character
            sample = sample.rstrip(bytes(range(0x80, 0x100)))
        stream = io.BufferedReader(Stream(rest, start))
        self._text = io.TextIOWrapper(stream, encoding_of(sample, encoding))
        self.head = self._read(_HEAD).lstrip("\ufeff")

    def chunks(self) -> Iterator[str]:
        yield self.head
        while chunk := self._read(_CHUNK):
            yield chunk

    def split(self, separator: str) -> Iterator[str]:
        """Like `str.split` on the whole text: the last piece is what follows the last separator."""
        pending: list[str] = []
        carried = ""
        for chunk in self.chunks():
            *complete, last = (carried + chunk).split(separator)
            if complete:
                complete[0] = "".join(pending) + complete[0]
                pending = []
                yield from complete
            pending.append(last[: -len(separator)])
            carried = last[-len(separator) :]
            check_record_size(sum(map(len, pending)))
        yield "".join(pending) + carried

    def _read(self, size: int) -> str:
        try:
            return self._text.read(size)
        except UnicodeError as error:
            raise InputError(UNDECODABLE) from error


def check_record_size(characters: int) -> None:
    if characters > MAX_RECORD_CHARACTERS:
        raise InputError(
            f"A record is longer than the limit of {MAX_RECORD_CHARACTERS:,} characters, or never ends. "
            "Export the file again, in smaller parts."
        )


class Stream(io.RawIOBase):
    """The bytes of `start` and then of `rest`, telling `count` how many came from `rest`."""

    def __init__(
        self, rest: IO[bytes], start: bytes = b"", count: Callable[[int], None] = lambda _: None
    ) -> None:
        self._rest, self._start, self._count = rest, io.BytesIO(start), count

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if size := self._start.readinto(buffer):
            return size
        data = self._rest.read(len(buffer))
        self._count(len(data))
        buffer[: len(data)] = data
        return len(data)
