"""The ledger: every import's records and every correction, from which the graph is built.

`ledger.json` lists what counts. An import's file is written before the list names it, so a change
is either wholly in the ledger or not at all.
"""

import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from hashlib import sha256
from io import BufferedReader
from itertools import islice
from pathlib import Path
from typing import TypeAlias, TypeVar

import msgspec
from filelock import FileLock, Timeout
from msgspec import Struct

from cypher.atomic import patiently, replacing, written_in
from loaders.errors import InputError
from loaders.identity import RULES_VERSION
from loaders.ledger.corrections import Correction
from loaders.records import Entry

FORMAT_VERSION = 2
# Entries by the digest of their stored line, so that a repeat is kept once.
Entries: TypeAlias = dict[bytes, Entry]
T = TypeVar("T")

_encode = msgspec.json.Encoder().encode


class DamagedLedgerError(InputError):
    pass


class Import(Struct, frozen=True):
    id: str  # a hash of its records
    loaded_at: str
    sources: tuple[str, ...]
    records: int
    name: str = ""
    report: str = ""  # the load's report, as JSON


class StoredCorrection(Struct, frozen=True):
    id: int
    made_at: str
    correction: Correction


class Manifest(Struct, frozen=True):
    format: int
    id: str  # marks the graph as this ledger's
    imports: tuple[Import, ...] = ()
    corrections: tuple[StoredCorrection, ...] = ()
    corrections_made: int = 0  # undone ones too, so that no id is used twice
    forwards: dict[str, str] = {}  # an id that was once shown, and the id that took over
    erasures: int = 0  # how many people have been erased
    jobs: tuple[str, ...] = ()  # the last that made a change, so that one which was cut off can be told apart

    @property
    def stamp(self) -> str:
        """Changes whenever the graph might, and is known without reading any record."""
        return self.version_of(_combined(item.id.encode() for item in self.imports))

    def version_of(self, records: str) -> str:
        """The data version, given a hash of the entries: the same however they were split or ordered."""
        corrections = [stored.correction for stored in self.corrections]
        return sha256(_encode([FORMAT_VERSION, RULES_VERSION, corrections, records])).hexdigest()[:16]

    def with_import(
        self, entries: Entries, sources: Sequence[str], name: str = "", report: str = ""
    ) -> "Manifest":
        added = Import(import_id_of(entries), _now(), tuple(sources), len(entries), name, report)
        if any(item.id == added.id for item in self.imports):
            return self
        return msgspec.structs.replace(self, imports=(*self.imports, added))

    def without_import(self, import_id: str) -> "Manifest":
        kept = tuple(item for item in self.imports if item.id != import_id)
        return msgspec.structs.replace(self, imports=kept)

    def with_imports_rewritten(self, contents: Mapping[str, Entries]) -> "Manifest":
        """`contents` holds new entries by the present id of their import, which keeps its place and report."""
        imports: dict[str, Import] = {}
        for item in self.imports:
            if (entries := contents.get(item.id)) is not None:
                item = msgspec.structs.replace(item, id=import_id_of(entries), records=len(entries))
            if item.records:
                imports.setdefault(item.id, item)
        return msgspec.structs.replace(self, imports=tuple(imports.values()))

    def with_corrections(self, corrections: Sequence[Correction]) -> "Manifest":
        numbered = enumerate(corrections, self.corrections_made + 1)
        added = (StoredCorrection(number, _now(), correction) for number, correction in numbered)
        return msgspec.structs.replace(
            self,
            corrections=(*self.corrections, *added),
            corrections_made=self.corrections_made + len(corrections),
        )

    def without_corrections(self, ids: Sequence[int]) -> "Manifest":
        kept = tuple(stored for stored in self.corrections if stored.id not in ids)
        return msgspec.structs.replace(self, corrections=kept)


class _Format(Struct):
    format: int


def digested(entries: Iterable[Entry]) -> Entries:
    return {_digest(_encode(entry)): entry for entry in entries}


def import_id_of(entries: Entries) -> str:
    return _combined(entries)


class Ledger:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._manifest = folder / "ledger.json"
        self._imports = folder / "imports"
        # The operating system releases it when its holder dies.
        self.lock = FileLock(folder.with_suffix(".lock"))

    @property
    def exists(self) -> bool:
        return self._manifest.exists()

    @property
    def is_being_written(self) -> bool:
        try:
            with self.lock.acquire(blocking=False):
                return False
        except Timeout:
            return True

    def manifest(self) -> Manifest:
        """What the ledger holds; a new, unsaved manifest where there is no ledger yet."""
        if not self._imports.exists() and not self.exists:
            return Manifest(FORMAT_VERSION, secrets.token_hex(8))
        try:
            text = patiently(self._manifest.read_bytes)
            if (found := msgspec.json.decode(text, type=_Format).format) > FORMAT_VERSION:
                raise InputError(
                    f"{self.folder} has format version {found}, and this Collabcast reads up to "
                    f"{FORMAT_VERSION}. Upgrade Collabcast; nothing was changed."
                )
            return msgspec.json.decode(text, type=Manifest)
        except (OSError, msgspec.MsgspecError) as error:
            raise _damaged(self._manifest, error) from error

    def entries(self, manifest: Manifest) -> Entries:
        held: Entries = {}
        for item in manifest.imports:
            held |= self.read(item)
        return held

    def read(self, item: Import) -> Entries:
        decode = msgspec.json.Decoder(Entry).decode
        return self._checked(item, decode)

    def verify(self, item: Import) -> None:
        self._checked(item, lambda line: None)

    def commit(self, manifest: Manifest, *imported: Entries) -> None:
        """Make `manifest` the ledger's content. `imported` is the content of each import that it adds."""
        if not self.exists:
            self._save(Manifest(FORMAT_VERSION, manifest.id))
        for entries in filter(None, imported):
            self._write(entries)
        self._save(manifest)
        written = written_in(self._imports, r"[0-9a-f]{16}\.jsonl\.zst") + written_in(
            self.folder, "ledger.json"
        )
        for path in set(written) - set(self.files()):
            path.unlink()

    def files(self) -> list[Path]:
        return [self._manifest, *(self._path(item.id) for item in self.manifest().imports)]

    def _path(self, import_id: str) -> Path:
        return self._imports / f"{import_id}.jsonl.zst"

    def _save(self, manifest: Manifest) -> None:
        with replacing(self._manifest) as draft:
            draft.write_bytes(msgspec.json.format(_encode(manifest)))

    def _write(self, entries: Entries) -> None:
        import pyarrow as pa

        encoder, remaining = msgspec.json.Encoder(), iter(entries.values())
        with replacing(self._path(import_id_of(entries))) as draft, pa.output_stream(draft, "zstd") as file:
            while batch := list(islice(remaining, 5000)):
                file.write(encoder.encode_lines(batch))

    def _checked(self, item: Import, decode: Callable[[bytes], T]) -> dict[bytes, T]:
        path = self._path(item.id)
        files = f"{', '.join(item.sources[:3])}{' and the rest' if item.sources[3:] else ''}"
        advice = f" Loading {files} again mends it."
        try:
            entries = {_digest(line): decode(line) for line in _lines(path)}
        except (OSError, msgspec.MsgspecError) as error:
            raise _damaged(path, error, advice) from error
        if _combined(entries) != item.id:
            raise _damaged(path, "its content does not match its name", advice)
        return entries


def _lines(path: Path) -> Iterator[bytes]:
    import pyarrow as pa

    with BufferedReader(pa.input_stream(path, "zstd"), 1 << 20) as file:
        for line in file:
            yield line.removesuffix(b"\n")


def _digest(line: bytes) -> bytes:
    return sha256(line).digest()[:16]


def _combined(digests: Iterable[bytes]) -> str:
    return sha256(b"".join(sorted(digests))).hexdigest()[:16]


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _damaged(path: Path, cause: object, advice: str = "") -> DamagedLedgerError:
    return DamagedLedgerError(
        f"The ledger file {path} cannot be read ({cause}). Restore the ledger from a backup.{advice} As a last "
        "resort, move the ledger's folder away and run `collabcast recover`, which makes a new one from the graph."
    )
