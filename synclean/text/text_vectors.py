"""An encoder's vectors of short texts, each computed once and then kept in the user's cache."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from functools import cached_property
from pathlib import Path
from threading import Lock

import numpy as np
import xxhash

from synclean.io.cache import cached, growing_file
from synclean.numeric.arrays import Floats, unit_rows
from synclean.numeric.sharing import common_folder
from synclean.running.progress import Progress, no_progress
from synclean.text.encoders import REVISIONS, SentenceEncoder

_MOST_TOKENS = 12
_ENCODED_AT_ONCE = 2_000  # An interrupted run loses no more than these.
_ASKED_AT_ONCE = 900
_WAIT_SECONDS = 60


class _Store:
    """Vectors in eight bits a number, by a hash of their text."""

    def __init__(self, folder: Path) -> None:
        self._path = growing_file(folder, "vectors.sqlite")
        try:
            with closing(self._connect()) as connection:
                connection.execute("CREATE TABLE IF NOT EXISTS vectors (hash INTEGER PRIMARY KEY, vector BLOB)")
        except sqlite3.DatabaseError as error:
            raise ValueError("damaged") from error

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self._path, timeout=_WAIT_SECONDS)

    def get(self, hashes: Sequence[int]) -> dict[int, bytes]:
        found: dict[int, bytes] = {}
        with closing(self._connect()) as connection:
            for start in range(0, len(hashes), _ASKED_AT_ONCE):
                part = hashes[start : start + _ASKED_AT_ONCE]
                query = f"SELECT hash, vector FROM vectors WHERE hash IN ({','.join('?' * len(part))})"
                found.update(connection.execute(query, part))
        return found

    def add(self, vectors: dict[int, bytes]) -> None:
        with closing(self._connect()) as connection, connection:
            connection.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", vectors.items())


class TextVectors:
    """The model is loaded only when a text is new. Safe to share between threads."""

    def __init__(self, model: str) -> None:
        self.model = model
        self._store = cached("text-vectors", model, REVISIONS.get(model, ""), _Store, _Store)
        # A server reads the cache, but the words of its requests must not outlast it.
        folder = common_folder()
        self._for_new = _Store(folder) if folder else self._store
        self._lock = Lock()

    @cached_property
    def _encoder(self) -> SentenceEncoder:
        return SentenceEncoder(self.model)

    def of(self, texts: Sequence[str]) -> Floats:
        """A unit vector for each of one or more texts."""
        stored = self.prepare(texts)
        numbers = np.frombuffer(b"".join([stored[_hash(text)] for text in texts]), np.int8)
        return unit_rows(numbers.reshape(len(texts), -1).astype(np.float32))

    def prepare(self, texts: Sequence[str], progress: Progress = no_progress) -> dict[int, bytes]:
        """Encode the texts that the cache lacks, and give every text's stored vector by its hash."""
        by_hash = {_hash(text): text for text in sorted(set(texts), key=lambda text: (len(text), text))}
        stored = self._for_new.get(list(by_hash))
        if self._for_new is not self._store:
            stored |= self._store.get([number for number in by_hash if number not in stored])
        new = [number for number in by_hash if number not in stored]
        for start in range(0, len(new), _ENCODED_AT_ONCE):
            progress("Encoding words", start, len(new))
            part = new[start : start + _ENCODED_AT_ONCE]
            with self._lock:
                vectors = self._encoder.encode([by_hash[number] for number in part], _MOST_TOKENS)
            rounded = np.rint(127 * vectors / np.abs(vectors).max(axis=1, keepdims=True)).astype(np.int8)
            self._for_new.add(dict(zip(part, map(bytes, rounded), strict=True)))
            stored |= self._for_new.get(part)  # If another process was quicker, its vectors are the ones that count.
        return stored


def _hash(text: str) -> int:
    return xxhash.xxh3_64_intdigest(text.encode(errors="replace")) >> 1
