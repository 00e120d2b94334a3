"""The user's cache of what is derived from corpora and wordnets."""

import json
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

import platformdirs
import xxhash
from filelock import FileLock

from synclean.errors import InputError
from synclean.io.files import StrPath, files_in

T = TypeVar("T")

_CHECKSUMS = "checksums.json"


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


def cache_folder(kind: str) -> Path:
    folder = platformdirs.user_cache_path("synclean") / kind
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def cached(kind: str, name: str, version: str, build: Callable[[Path], object], load: Callable[[Path], T]) -> T:
    """Load the cache entry `name`, after `build` has filled its folder if it is missing, stale or damaged.

    `name` says what the entry is about (a path, say) and `version` what it was made from, so that a new version
    takes the old one's place. One process builds while the others wait.
    """
    entry = cache_folder(kind) / fingerprint(name)
    with FileLock(entry.with_suffix(".lock")):
        try:
            if json.loads((entry / _CHECKSUMS).read_bytes()) == _describe(entry, version):
                return load(entry)
        except (OSError, ValueError, InputError):
            pass
        shutil.rmtree(entry, ignore_errors=True)
        entry.mkdir()
        try:
            build(entry)
            (entry / _CHECKSUMS).write_text(json.dumps(_describe(entry, version)))
        except BaseException:
            shutil.rmtree(entry, ignore_errors=True)
            raise
        return load(entry)


def _describe(entry: Path, version: str) -> dict[str, object]:
    # Subfolders are left out: an index in one checks itself.
    files = (file for file in sorted(entry.iterdir()) if file.is_file() and file.name != _CHECKSUMS)
    return {"version": version, "files": {file.name: file_checksum(file) for file in files}}
