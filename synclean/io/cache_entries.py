"""The cache's entries as folders: which there are, who has one open, and which go when the cache is too large.

An entry is the folder `KIND/KEY`. While a process has it open, a new version of it is built in `KIND/KEY-1` and so on,
since Windows can neither remove nor replace a memory-mapped file. `KIND/KEY.lock` guards all of these.
"""

import math
import os
import re
import secrets
import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from synclean.errors import InputError

MANIFEST = "checksums.json"  # It is written last and removed first. Its date is that of the entry's last use.

_DEFAULT_GB = 10
_ENTRY = re.compile(r"[0-9a-f]{16}(-\d+)?")


@dataclass(frozen=True)
class Entry:
    """A folder of the cache, as it was when it was listed."""

    folder: Path
    size: int  # in bytes
    last_used: float  # as `time.time` gives it; 0 for an entry that is unfinished or replaced

    @property
    def kind(self) -> str:
        return self.folder.parent.name


class Lease:
    """Tells other processes that an entry is open. It is a lock, which ends even if the process is killed."""

    def __init__(self, folder: Path) -> None:
        _is_open(folder)  # This clears away the leases of killed processes. The caller holds the entry's lock.
        self._file = folder.with_name(f"{folder.name}.{secrets.token_hex(8)}.open")
        self._lock = FileLock(self._file, thread_local=False)
        self._lock.acquire()

    def end(self) -> None:
        self._lock.release()
        with suppress(OSError):
            self._file.unlink()


def cache_root() -> Path:
    """`XDG_CACHE_HOME` moves the cache on every system, where `platformdirs` ignores it on Windows."""
    parent = os.environ.get("XDG_CACHE_HOME", "").strip()
    return Path(parent, "synclean").absolute() if parent else platformdirs.user_cache_path("synclean")


def size_limit() -> int:
    """The bytes that the cache may hold."""
    setting = os.environ.get("SYNCLEAN_CACHE_GB") or str(_DEFAULT_GB)
    with suppress(ValueError):
        if 0 <= (size := float(setting) * 10**9) < math.inf:
            return int(size)
    raise InputError(f"SYNCLEAN_CACHE_GB is {setting[:40]!r}; set it to a number of gigabytes, such as 20 or 0.5")


def lock_of(folder: Path) -> FileLock:
    """Whoever opens, builds or removes the entry holds this meanwhile."""
    return FileLock(folder.with_name(f"{folder.name.partition('-')[0]}.lock"))


def entries() -> list[Entry]:
    """All entries, the least recently used first."""
    found = []
    for folder in cache_root().glob("*/*"):
        if _ENTRY.fullmatch(folder.name) and folder.is_dir():
            with suppress(FileNotFoundError):  # Another process has just removed it.
                size = sum(Path(parent, name).lstat().st_size for parent, _, names in os.walk(folder) for name in names)
                found.append(Entry(folder, size, _last_used(folder)))
    return sorted(found, key=lambda entry: (entry.last_used, entry.folder))


def _last_used(folder: Path) -> float:
    try:
        return (folder / MANIFEST).stat().st_mtime
    except FileNotFoundError:
        return 0


def is_in_use(folder: Path) -> bool:
    """Whether a process has the entry open, or is building it."""
    try:
        with lock_of(folder).acquire(timeout=0):
            return _is_open(folder)
    except Timeout:
        return True


def _is_open(folder: Path) -> bool:
    is_open = False
    for lease in folder.parent.glob(f"{folder.name}.*.open"):
        try:
            with FileLock(lease, timeout=0):
                pass
        except Timeout:
            is_open = True
            continue
        with suppress(OSError):  # Its process was killed.
            lease.unlink()
    return is_open


def retire(folder: Path) -> None:
    """Make sure that nobody opens the entry again, and remove it unless it is open. The caller holds its lock."""
    with suppress(FileNotFoundError):
        (folder / MANIFEST).unlink()
    if not _is_open(folder):
        shutil.rmtree(folder, ignore_errors=True)  # What Windows still keeps goes at the next try.


def shrink(limit: int) -> list[Entry]:
    """Remove the entries that are of no more use, then the least recently used down to `limit` bytes.

    Returns those that were removed. An entry that is in use stays, even past the limit.
    """
    listed = entries()
    size = sum(entry.size for entry in listed)
    removed = []
    for entry in listed:
        if entry.last_used and limit and size <= limit:
            break
        with suppress(Timeout, PermissionError), lock_of(entry.folder).acquire(timeout=0):
            if _last_used(entry.folder) == entry.last_used and not _is_open(entry.folder):
                retire(entry.folder)
        if not entry.folder.exists():
            size -= entry.size
            removed.append(entry)
    return removed
