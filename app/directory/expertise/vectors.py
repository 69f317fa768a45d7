"""Papers' vectors, kept on disk under a hash of their text, so that none is encoded twice."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from hashlib import blake2b
from pathlib import Path

import numpy as np
from filelock import FileLock
from joblib import cpu_count
from numpy.typing import NDArray

from app.core.arrays import Floats
from app.core.progress import Progress
from app.directory.expertise.encoder import Encoder

TEXTS_PER_WRITE = 256
Packed = NDArray[np.int8]  # a vector a row, scaled so that its largest part is 127


def encode_all(encoder: Encoder, texts: Sequence[str], stage: str, progress: Progress) -> Floats:
    """Keeps nothing, so it serves for confidential texts too."""
    vectors = []
    with ThreadPoolExecutor(cpu_count()) as threads:
        for vector in threads.map(encoder.encode, texts):
            vectors.append(vector)
            progress(stage, len(vectors), len(texts))
    return np.array(vectors)


class VectorStore:
    def __init__(self, folder: Path, encoder: Encoder) -> None:
        self._path, self._encoder = folder / f"{encoder.digest}.sqlite", encoder

    def missing(self, texts: Sequence[str]) -> int:
        keys = set(map(_key, texts))
        return len(keys) - len(self._read(list(keys)))

    def vectors(self, texts: Sequence[str], stage: str, progress: Progress) -> Packed:
        """Encodes those that are new. What is done is kept as it goes, so a run that is cut off is not lost."""
        keys = [_key(text) for text in texts]
        held = self._read(keys)
        new = list({key: text for key, text in zip(keys, texts, strict=True) if key not in held}.items())
        for start in range(0, len(new), TEXTS_PER_WRITE):
            batch = dict(new[start : start + TEXTS_PER_WRITE])

            def report(stage: str, done: int, _: int, start: int = start) -> None:
                progress(stage, start + done, len(new))

            with FileLock(self._path.with_suffix(".lock")):  # another process may be at the same texts
                held |= self._read(list(batch))
                left = [key for key in batch if key not in held]
                vectors = encode_all(self._encoder, [batch[key] for key in left], stage, report)
                packed = dict(zip(left, map(_packed, vectors), strict=True))
                with suppress(sqlite3.Error), self._database() as database:  # a full disk costs only time
                    database.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", packed.items())
            held |= packed
        return np.frombuffer(b"".join(held[key] for key in keys), np.int8).reshape(len(keys), -1)

    def _read(self, keys: list[int]) -> dict[int, bytes]:
        query = "SELECT key, vector FROM vectors WHERE key IN (SELECT value FROM json_each(?))"
        with suppress(sqlite3.Error), self._database() as database:
            return dict(database.execute(query, [json.dumps(keys)]))
        return {}

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self._path, timeout=60)) as database, database:
            database.execute("CREATE TABLE IF NOT EXISTS vectors (key INTEGER PRIMARY KEY, vector BLOB)")
            yield database


def _key(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), signed=True)


def _packed(vector: Floats) -> bytes:
    return bytes(np.rint(vector * (127 / np.abs(vector).max())).astype(np.int8))
