"""The user's cache of what is derived from corpora and wordnets."""

import gc
import json
import os
import weakref
from collections.abc import Callable, Iterable
from itertools import count
from pathlib import Path
from typing import TypeVar

import xxhash

from synclean.errors import InputError
from synclean.io.cache_entries import MANIFEST, Lease, cache_root, lock_of, retire, shrink, size_limit
from synclean.io.files import StrPath, files_in, write_atomically

T = TypeVar("T")

_ALWAYS_VERIFIED_BYTES = 2**20  # A larger file is read whole only if its size or dates have changed.
_lasting_leases: dict[Path, Callable[[], object]] = {}  # how to end each, by the first folder of its entry


def fingerprint(*parts: object) -> str:
    """A short name for values that JSON can hold."""
    return xxhash.xxh3_64_hexdigest(json.dumps(parts, default=str).encode())


def file_checksum(path: StrPath) -> str:
    digest = xxhash.xxh3_64()
    with Path(path).open("rb", buffering=0) as file:
        while block := file.read(2**18):
            digest.update(block)
    return digest.hexdigest()


def files_fingerprint(paths: Iterable[StrPath]) -> str:
    """Changes when a file does. The status-change time catches an edit that keeps the size and date."""
    stats = [(file.resolve(), file.stat()) for path in paths for file in files_in(path)]
    return fingerprint([(file, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) for file, stat in stats])


def cached(kind: str, name: str, version: str, build: Callable[[Path], object], load: Callable[[Path], T]) -> T:
    """Load the cache entry `name`, after `build` has filled its folder if it is missing, stale or damaged.

    `name` says what the entry is about (a path, say) and `version` what it was made from, so that a new version
    takes the old one's place. One process builds while the others wait. The folder stays while the result is in use.
    """
    limit = size_limit()
    first = cache_root() / kind / fingerprint(name)
    first.parent.mkdir(parents=True, exist_ok=True)
    with lock_of(first):
        folders = [folder for folder in first.parent.glob(f"{first.name}*") if folder.is_dir()]
        for folder in folders:
            try:
                if _is_sound(folder, version):
                    os.utime(folder / MANIFEST)
                    return _leased(load(folder), folder, first)
            except (OSError, ValueError, LookupError, TypeError, InputError):
                pass
        _end_lasting_lease(first)
        if folders:
            gc.collect()  # A value that only a cycle keeps alive would hold the old version open.
        for folder in folders:
            retire(folder)
        folder = _new_folder(first)
        try:
            build(folder)
            _seal(folder, version)
        except BaseException:
            retire(folder)
            raise
        value = _leased(load(folder), folder, first)
    shrink(limit)
    return value


def growing_file(folder: Path, name: str) -> Path:
    """Where an entry keeps a file that changes after the build. In its own folder, a change would count as damage."""
    (folder / "growing").mkdir(exist_ok=True)
    return folder / "growing" / name


def _new_folder(first: Path) -> Path:
    folder, numbers = first, count(1)
    while folder.exists():
        folder = first.with_name(f"{first.name}-{next(numbers)}")
    folder.mkdir()
    return folder


def _leased(value: T, folder: Path, first: Path) -> T:
    """Mark the entry as open for as long as the value lives."""
    lease = Lease(folder)
    try:
        weakref.finalize(value, lease.end)
    except TypeError:  # The end of a tuple or dict cannot be seen. It counts as open until the process asks anew.
        _end_lasting_lease(first)
        _lasting_leases[first] = weakref.finalize(lease, lease.end)
    return value


def _end_lasting_lease(first: Path) -> None:
    if first in _lasting_leases:
        _lasting_leases.pop(first)()


def _files(folder: Path) -> list[Path]:
    # Subfolders are left out: an index in one checks itself.
    return [file for file in sorted(folder.iterdir()) if file.is_file() and file.name != MANIFEST]


def _stamps(folder: Path) -> dict[str, list[int]]:
    """What any write to a file changes."""
    stats = {file.name: file.stat() for file in _files(folder)}
    return {name: [stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns] for name, stat in stats.items()}


def _seal(folder: Path, version: str) -> None:
    for file in _files(folder):
        with file.open("r+b") as stream:  # A power cut must not leave a file with the right stamp and no content.
            os.fsync(stream.fileno())
    _write_manifest(folder, version, {file.name: file_checksum(file) for file in _files(folder)})


def _write_manifest(folder: Path, version: str, checksums: dict[str, str]) -> None:
    manifest = {"version": version, "files": checksums, "stamps": _stamps(folder)}
    with write_atomically(folder / MANIFEST) as file:
        file.write(json.dumps(manifest).encode())


def _is_sound(folder: Path, version: str) -> bool:
    manifest = json.loads((folder / MANIFEST).read_bytes())
    stamps = _stamps(folder)
    if manifest["version"] != version or set(manifest["files"]) != set(stamps):
        return False
    untouched = manifest.get("stamps") == stamps
    for name, (size, *_) in stamps.items():
        if (size <= _ALWAYS_VERIFIED_BYTES or not untouched) and file_checksum(folder / name) != manifest["files"][
            name
        ]:
            return False
    if not untouched:  # The cache was copied, as into a container. It needs no second check.
        _write_manifest(folder, version, manifest["files"])
    return True
