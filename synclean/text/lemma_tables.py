"""simplemma's dictionaries as memory-mapped tables in the user's cache.

simplemma unpacks a dictionary in every process, which for Polish or Finnish takes two seconds and half a gigabyte.
"""

import mmap
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np
import simplemma
from simplemma.strategies import DefaultDictionaryFactory, DictionaryFactory

from synclean.io.cache import cached
from synclean.numeric.arrays import mapped_arrays, save_arrays
from synclean.numeric.strings import pack_groups

_VERSION = "1"
_RECORDS = "records.txt"


class LemmaTable(Mapping[str, str]):
    """From each form that the dictionary has to its lemma: `rives` gives `rive`.

    It is a hash table. Each form has a line with a tab and its lemma, and the lines of one bucket stand together.
    """

    def __init__(self, folder: Path) -> None:
        with (folder / _RECORDS).open("rb") as file:
            self._records = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        self._bucket_starts = mapped_arrays(folder)["bucket_starts"].data
        self._size = len(self._bucket_starts) - 1  # There are as many buckets as forms.

    def get(self, form: str, default: Any = None) -> Any:
        encoded, records, starts = form.encode("utf-8", "replace"), self._records, self._bucket_starts
        bucket = crc32(encoded) % self._size
        found = records.find(b"\n" + encoded + b"\t", starts[bucket], starts[bucket + 1])
        if found < 0:
            return default
        found += len(encoded) + 2
        return records[found : records.find(b"\n", found)].decode()

    def __getitem__(self, form: str) -> str:
        if (lemma := self.get(form)) is None:
            raise KeyError(form)
        return lemma

    def __iter__(self) -> Iterator[str]:
        return (line.partition("\t")[0] for line in self._records[1:-1].decode().split("\n"))

    def __len__(self) -> int:
        return self._size


@lru_cache(maxsize=64)
def lemma_table(code: str) -> Mapping[str, str]:
    """The dictionary of a language, by simplemma's code for it."""
    try:
        version = f"{_VERSION} {simplemma.__version__}"
        return cached("lemmas", code, version, lambda folder: _save(_unpacked(code), folder), LemmaTable)
    except OSError:  # Indexing and the published method also work for a user who cannot write to a cache.
        return _unpacked(code)


class LemmaTables(DictionaryFactory):
    """Hands these tables to simplemma's strategies."""

    get_dictionary = staticmethod(lemma_table)


def _unpacked(code: str) -> Mapping[str, str]:
    return DefaultDictionaryFactory(cache_max_size=0).get_dictionary(code)


def _save(dictionary: Mapping[str, str], folder: Path) -> None:
    import pyarrow as pa
    import pyarrow.compute as pc

    # simplemma holds the words in UTF-8. Taking them so, where it lets us, is several times as fast.
    words = getattr(dictionary, "_dict", None) or {key.encode(): dictionary[key].encode() for key in dictionary}
    buckets = pack_groups("bucket", np.fromiter(map(crc32, words), np.int64, len(words)) % len(words), len(words))
    forms, lemmas = pa.array(list(words), pa.binary()), pa.array(list(words.values()), pa.binary())
    records = pc.binary_join_element_wise(b"\n", forms, b"\t", lemmas, b"").take(buckets["bucket_members"])
    _, offsets, text = records.buffers()
    starts = np.frombuffer(offsets, np.int32, len(words) + 1)
    (folder / _RECORDS).write_bytes(text[: starts[-1]].to_pybytes() + b"\n")
    save_arrays(folder, {"bucket_starts": starts[buckets["bucket_starts"]]})
