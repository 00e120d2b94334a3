"""An index on disk: immutable `.npy` files named by their checksums, and a manifest that is replaced last."""

import json
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock

from synclean.errors import InputError, bad_file
from synclean.io.cache import file_checksum, fingerprint
from synclean.io.files import StrPath, write_atomically
from synclean.numeric.arrays import Ints

FORMAT_VERSION = 1
MANIFEST = "manifest.json"

_FORMAT_NAME = "synclean-index"
_LOCK = ".lock"
_DATA_FILE = re.compile(r"[a-z_]+-[0-9a-f]{16}\.npy")
_SCRATCH_PREFIX = ".building-"
_ALWAYS_VERIFIED_BYTES = 2**28  # a larger file is read whole only if it is newer than the manifest


@dataclass(frozen=True, slots=True)
class ArrayFile:
    """An array on disk that several processes fill. Not mapped, so that a full disk is an error and no crash."""

    path: Path
    dtype: str
    header_bytes: int

    @classmethod
    def create(cls, path: Path, dtype: str, length: int) -> "ArrayFile":
        with path.open("wb") as file:
            header = {"descr": np.dtype(dtype).str, "fortran_order": False, "shape": (length,)}
            np.lib.format.write_array_header_1_0(file, header)
            return cls(path, dtype, file.tell())

    def write(self, start: int, values: Ints) -> None:
        values = np.ascontiguousarray(values, self.dtype)
        self.path.touch()
        with self.path.open("r+b") as file:
            file.seek(self.header_bytes + start * values.itemsize)
            file.write(values.data)


def is_index(path: StrPath) -> bool:
    """Whether the folder holds an index, whole or not."""
    folder = Path(path)
    return folder.is_dir() and any(
        _DATA_FILE.fullmatch(name) or name.startswith(_SCRATCH_PREFIX) for name in _names(folder)
    )


def _names(folder: Path) -> list[str]:
    return [entry.name for entry in folder.iterdir() if entry.name != _LOCK]


@contextmanager
def building(folder: Path) -> Iterator[Path]:
    """Lock `folder` and give a scratch folder inside it. An index already there stays usable until `publish`."""
    if folder.exists() and not is_index(folder) and (not folder.is_dir() or _names(folder)):
        raise InputError(f"{folder} exists and is no index; choose another --out")
    is_new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(folder / _LOCK):
            for abandoned in folder.glob(f"{_SCRATCH_PREFIX}*"):
                shutil.rmtree(abandoned, ignore_errors=True)
            with tempfile.TemporaryDirectory(prefix=_SCRATCH_PREFIX, dir=folder, ignore_cleanup_errors=True) as scratch:
                shutil.copymode(folder, scratch)  # a cluster's workers may run as another user
                yield Path(scratch).resolve()
    except BaseException:
        if is_new and not (folder / MANIFEST).exists():
            shutil.rmtree(folder, ignore_errors=True)
        raise


def publish(scratch: Path, folder: Path, facts: dict[str, Any]) -> None:
    """Make the `.npy` files in `scratch` the index in `folder`."""
    arrays = {}
    for file in sorted(scratch.glob("*.npy")):
        entry = arrays[file.stem] = {"checksum": file_checksum(file), "bytes": file.stat().st_size}
        target = folder / _file_name(file.stem, entry)
        # An array that has not changed keeps its file, which Windows would not replace while a reader has it mapped.
        if not (target.exists() and file_checksum(target) == entry["checksum"]):
            file.replace(target)
    manifest = {"format": _FORMAT_NAME, "version": FORMAT_VERSION, **facts, "arrays": arrays}
    with write_atomically(folder / MANIFEST) as manifest_file:
        manifest_file.write(json.dumps(manifest | {"fingerprint": fingerprint(manifest)}, indent=1).encode())
    current = {_file_name(name, entry) for name, entry in arrays.items()}
    for name in set(filter(_DATA_FILE.fullmatch, _names(folder))) - current:
        with suppress(OSError):  # Windows keeps a file that is still mapped; the next build removes it
            (folder / name).unlink()


def _file_name(name: str, entry: dict[str, Any]) -> str:
    return f"{name}-{entry['checksum']}.npy"


def load(folder: Path, mapped: bool = True) -> tuple[dict[str, Any], dict[str, Ints]]:
    """The manifest and the arrays of an index."""
    manifest = read_manifest(folder)
    try:
        written = (folder / MANIFEST).stat().st_mtime_ns
        arrays = {
            name: _load_array(folder / _file_name(name, entry), entry, written, mapped)
            for name, entry in manifest["arrays"].items()
        }
    except FileNotFoundError as error:
        if read_manifest(folder) != manifest:  # rebuilt meanwhile
            return load(folder, mapped)
        raise _damaged(folder, f"{Path(error.filename).name} is missing") from None
    return manifest, arrays


def read_manifest(folder: Path) -> dict[str, Any]:
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        version = manifest["version"]
        if version > FORMAT_VERSION:
            problem = f"a newer synclean made this index (format {version}); upgrade, or index the corpus again"
            raise bad_file(folder, problem)
        if manifest["fingerprint"] != fingerprint({key: manifest[key] for key in manifest if key != "fingerprint"}):
            raise ValueError
    except (FileNotFoundError, NotADirectoryError):
        raise _damaged(folder, f"{MANIFEST} is missing") from None
    except (ValueError, KeyError, TypeError):
        raise _damaged(folder, f"{MANIFEST} has changed") from None
    return manifest


def _load_array(file: Path, entry: dict[str, Any], manifest_written: int, mapped: bool) -> Ints:
    status = file.stat()
    verify = status.st_size <= _ALWAYS_VERIFIED_BYTES or status.st_mtime_ns > manifest_written
    if status.st_size != entry["bytes"] or (verify and file_checksum(file) != entry["checksum"]):
        raise _damaged(file.parent, f"{file.name} is truncated or has changed")
    return np.asarray(np.load(file, mmap_mode="r" if mapped else None))


def _damaged(folder: Path, problem: str) -> InputError:
    return bad_file(folder, f"the index is damaged or unfinished ({problem}); build it again with synclean index")
