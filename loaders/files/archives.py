"""Unpacks one file into its documents and workbooks, within limits on nesting and expansion."""

import io
import os
import shutil
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from isal import igzip, isal_zlib

from loaders.errors import InputError
from loaders.files.documents import ENCODING_SAMPLE, Document, Stream
from loaders.records import Rejection
from loaders.report import FileReport

MAX_EXPANSION = 100  # times the size of the file on disk ...
FREE_EXPANSION = 64 << 20  # ... or this many bytes, if that is more
MAX_NESTING = 3
_GZIP = b"\x1f\x8b"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
_SYSTEM_FILES = {".ds_store", "__macosx", "thumbs.db", "ehthumbs.db", "desktop.ini", "$recycle.bin", "icon\r"}
_CHUNK = 1 << 18
_DAMAGE: Any = (
    EOFError,
    zipfile.BadZipFile,
    tarfile.TarError,
    zlib.error,
    isal_zlib.error,
    OSError,
)
_UNSUPPORTED = {
    b"%PDF": "a PDF. Export the records from the database that lists them",
    b"PAR1": "a Parquet file. Convert it to JSON Lines or CSV",
    b"7z\xbc\xaf": "a 7z archive. Unpack it",
    b"Rar!": "a RAR archive. Unpack it",
    b"\xfd7zXZ": "an xz archive. Unpack it",
    b"BZh9": "a bzip2 archive. Unpack it",
}


class Workbook:
    def __init__(self, name: str, file: IO[bytes]) -> None:
        self.name, self.file = name, file
        self.report = FileReport(name)


Source = Document | Workbook


def shown_name(path: Path | str) -> str:
    """A file's name need not be valid text, but a report that quotes it must be."""
    return str(path).encode(errors="replace").decode()


def read_bytes(data: bytes, encoding: str = "") -> Source:
    """The one document or workbook in `data`."""
    unpacker = Unpacker(len(data), lambda source: iter([source]), encoding)
    found: Source | Rejection = next(guarded("", unpacker.open("", io.BytesIO(data), lambda _: None)))
    if isinstance(found, Rejection):
        raise InputError(found.reason)
    if found.name:
        raise InputError("This is an archive. Unpack it, and give the file inside.")
    return found


def is_system_file(name: str) -> bool:
    """What operating systems and office programs leave beside people's files."""
    return name.startswith(("._", "~$", ".~lock.")) or name.lower() in _SYSTEM_FILES


def is_clutter(path: str) -> bool:
    """What is passed over within a folder or an archive."""
    return any(
        part.startswith(".") or is_system_file(part) for part in PurePosixPath(path).parts if part != ".."
    )


def guarded(name: str, items: Iterator[Any]) -> Iterator[Any]:
    try:
        yield from items
    except InputError as error:
        yield Rejection(name, str(error), whole_file=True)
    except _DAMAGE as error:
        if isinstance(error, OSError) and error.strerror and error.filename:
            reason = f"The file cannot be opened: {error.strerror}. Check that it is yours to read."
        else:
            reason = f"The file is damaged or cut short ({error}). Download or export it again."
        yield Rejection(name, reason, whole_file=True)


def _gunzip(stream: IO[bytes]) -> Any:
    return igzip.IGzipFile(fileobj=stream, mode="rb")  # type: ignore[no-untyped-call]


class Unpacker:
    """Opens one file on disk. All the archives inside it share one allowance of expansion."""

    def __init__(self, size: int, read: Callable[[Source], Iterator[Any]], encoding: str = "") -> None:
        self._encoding = encoding
        self._allowance = max(FREE_EXPANSION, MAX_EXPANSION * size)
        self._read = read

    def open(self, name: str, file: IO[bytes], advance: Callable[[int], None]) -> Iterator[Any]:
        start = file.read(4)
        if start == b"PK\x03\x04" and file.seekable():
            yield from self._zip(name, file, 1, advance)
            return
        if start.startswith(_GZIP) and file.seekable():
            self._measure_gzip(file)
            file.seek(len(start))
        yield from self._unpack(name, io.BufferedReader(Stream(file, start, advance), _CHUNK), 0)

    def _measure_gzip(self, file: IO[bytes]) -> None:
        """Unpacking is far quicker than parsing, so a file that is too large is found out first."""
        size = file.seek(0, os.SEEK_END)
        file.seek(max(0, size - 4))
        if size <= int.from_bytes(file.read(), "little") <= ENCODING_SAMPLE:
            return  # its last four bytes say that it is small, and `_spend` will hold it to the limit
        file.seek(0)
        allowance, unzipped = self._allowance, _gunzip(file)
        with suppress(*_DAMAGE):  # reported when the file is read
            while chunk := unzipped.read(_CHUNK):
                self._spend(len(chunk))
        self._allowance = allowance

    def _spend(self, count: int) -> None:
        self._allowance -= count
        if self._allowance < 0:
            raise InputError(
                f"The archive expands past the limit of {MAX_EXPANSION} times its size. "
                "If you trust it, unpack it and load the files."
            )

    def _unpack(self, name: str, stream: IO[bytes], depth: int) -> Iterator[Any]:
        if depth > MAX_NESTING:
            raise InputError(f"Archives are nested past the limit of {MAX_NESTING}. Unpack the outer ones.")
        start = stream.read(512)
        whole = io.BufferedReader(Stream(stream, start))
        if start.startswith(_GZIP):
            unzipped = _gunzip(whole)
            yield from self._unpack(name, io.BufferedReader(Stream(unzipped, count=self._spend)), depth + 1)
        elif start.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            with SpooledTemporaryFile(ENCODING_SAMPLE) as file:
                shutil.copyfileobj(whole, file)
                yield from self._zip(name, file, depth + 1, lambda _: None)
        elif start.startswith(_OLD_OFFICE):
            yield from self._read(Workbook(name, io.BytesIO(whole.read())))
        elif start[257:263] in (b"ustar\0", b"ustar "):
            yield from self._tar(name, whole, depth + 1)
        elif kind := next((kind for mark, kind in _UNSUPPORTED.items() if start.startswith(mark)), None):
            raise InputError(f"This is {kind}, and load that.")
        else:
            yield from self._read(
                Document(name, start + stream.read(ENCODING_SAMPLE), stream, self._encoding)
            )

    def _zip(self, name: str, file: IO[bytes], depth: int, advance: Callable[[int], None]) -> Iterator[Any]:
        try:
            archive = zipfile.ZipFile(file)
        except (NotImplementedError, ValueError) as error:
            raise zipfile.BadZipFile(error) from error
        # zipfile never gives more than a member's declared size, so this refuses before unpacking.
        self._spend(sum(member.file_size for member in archive.infolist()))
        if not _WORKBOOK_PARTS.isdisjoint(archive.namelist()):
            yield from self._read(Workbook(name, file))
            return
        members = [
            member
            for member in sorted(archive.infolist(), key=lambda member: member.filename)
            if not member.filename.endswith("/") and not is_clutter(member.filename)
        ]
        if not members:
            raise InputError("The archive holds no files. Download it again.")
        for member in members:
            inner = f"{name}/{member.filename}"
            yield from guarded(inner, self._zip_member(inner, archive, member, depth))
            advance(member.compress_size)
            if self._allowance < 0:
                return

    def _zip_member(
        self, name: str, archive: zipfile.ZipFile, member: zipfile.ZipInfo, depth: int
    ) -> Iterator[Any]:
        # zipfile's bzip2 and LZMA readers expand a whole block at once, whatever size was declared.
        if member.flag_bits & 1 or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError(
                "The archive has a password or an unusual compression. Unpack it and load the files."
            )
        try:
            stream = archive.open(member)
        except (NotImplementedError, ValueError) as error:
            raise zipfile.BadZipFile(error) from error
        with stream:
            yield from self._unpack(name, stream, depth)

    def _tar(self, name: str, stream: IO[bytes], depth: int) -> Iterator[Any]:
        with tarfile.open(fileobj=stream, mode="r|") as archive:
            for member in archive:
                if member.isfile() and not is_clutter(member.name) and (file := archive.extractfile(member)):
                    inner = f"{name}/{shown_name(member.name)}"
                    self._spend(member.size if member.issparse() else 0)
                    yield from guarded(inner, self._unpack(inner, file, depth))
                    if self._allowance < 0:
                        return
