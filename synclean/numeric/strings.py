"""Lists of strings held in arrays, so that they can be memory-mapped."""

from collections.abc import Iterable, Mapping
from zlib import crc32

import numpy as np

from synclean.numeric.arrays import Ints, offsets_of


def as_lines(strings: Iterable[str]) -> bytes:
    """The strings in UTF-8, each with a line end after it. No string may hold one."""
    return "\n".join([*strings, ""]).encode()


def pack_strings(name: str, lines: bytes) -> dict[str, Ints]:
    """The arrays behind `Strings`, from strings `as_lines`."""
    text = np.frombuffer(lines, np.uint8)
    return {f"{name}_text": text, f"{name}_offsets": np.append(0, np.flatnonzero(text == ord("\n")) + 1)}


def pack_searchable_strings(name: str, lines: bytes) -> dict[str, Ints]:
    """The arrays behind `SearchableStrings`: also a hash table with as many buckets as strings."""
    count = lines.count(b"\n")
    buckets = np.fromiter(map(crc32, lines.split(b"\n")), np.int64, count) % count
    return pack_strings(name, lines) | pack_groups(f"{name}_bucket", buckets, count)


def pack_groups(name: str, groups: Ints, group_count: int) -> dict[str, Ints]:
    """The places in `groups` that hold each group's number, and where each group's places start."""
    keyed = groups.astype(np.int64) << 32 | np.arange(len(groups))
    keyed.sort()
    starts = offsets_of(np.bincount(groups, minlength=group_count))
    return {f"{name}_members": keyed.astype(np.int32), f"{name}_starts": starts}


class Strings:
    def __init__(self, name: str, arrays: Mapping[str, Ints]) -> None:
        # Single items come several times faster from a memoryview than from an array.
        self._text = arrays[f"{name}_text"].data
        self._offsets = arrays[f"{name}_offsets"].data

    def __len__(self) -> int:
        return len(self._offsets) - 1

    def __getitem__(self, number: int) -> str:
        return str(self._text[self._offsets[number] : self._offsets[number + 1] - 1], "utf-8")

    def first(self, count: int) -> list[str]:
        """The first `count` strings, or all if there are fewer."""
        return str(self._text[: self._offsets[min(count, len(self))]], "utf-8").split("\n")[:-1]


class SearchableStrings(Strings):
    def __init__(self, name: str, arrays: Mapping[str, Ints]) -> None:
        super().__init__(name, arrays)
        self._members = arrays[f"{name}_bucket_members"].data
        self._starts = arrays[f"{name}_bucket_starts"].data
        self._buckets = len(self)

    def number_of(self, string: str) -> int | None:
        wanted = string.encode(errors="replace")
        bucket = crc32(wanted) % self._buckets
        offsets = self._offsets
        for number in self._members[self._starts[bucket] : self._starts[bucket + 1]]:
            if self._text[offsets[number] : offsets[number + 1] - 1] == wanted:
                return number
        return None
