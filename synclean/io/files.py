"""Reading users' files, compressed or not, and writing outputs whole or not at all."""

import os
import secrets
import shutil
import stat
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from xopen import xopen

from synclean import limits
from synclean.errors import InputError, bad_file

StrPath = str | os.PathLike[str]

COMPRESSED_SUFFIXES = (".gz", ".xz", ".bz2", ".zst")


def format_suffix(path: StrPath) -> str:
    """The extension that tells the format: `.tab` for `WOLF.TAB.xz`."""
    name = Path(Path(path).name.lower())
    return (name.with_suffix("") if name.suffix in COMPRESSED_SUFFIXES else name).suffix


def files_in(path: StrPath) -> list[Path]:
    """The file itself, or a folder's files at any depth, in a fixed order and without hidden ones."""
    path = Path(path)
    if not path.exists():
        raise bad_file(path, "no such file or folder")
    if not path.is_dir():
        return [path]
    files: list[Path] = []
    seen = set()
    for folder, subfolders, names in os.walk(path, onerror=_raise, followlinks=True):
        real = Path(folder).resolve()
        subfolders[:] = [] if real in seen else sorted(name for name in subfolders if not name.startswith("."))
        files += [] if real in seen else [Path(folder, name) for name in names if not name.startswith(".")]
        seen.add(real)
    return sorted(filter(Path.is_file, files))


def _raise(error: OSError) -> None:
    raise bad_file(error.filename, f"cannot be read ({error.strerror})")


class _CheckedReader:
    """Turns each decompressor's own errors into one that names the file."""

    def __init__(self, path: StrPath, stream: BinaryIO) -> None:
        self._path = path
        self._stream = stream

    def read(self, size: int) -> bytes:
        try:
            return self._stream.read(size)
        except MemoryError:
            raise
        except Exception as error:
            raise bad_file(self._path, f"the file is truncated or damaged ({error})") from error


@contextmanager
def open_bytes(path: StrPath) -> Iterator[_CheckedReader]:
    try:
        stream = xopen(path, "rb", threads=0)
    except FileNotFoundError:
        raise bad_file(path, "no such file") from None
    except OSError as error:
        raise bad_file(path, f"cannot be read ({error.strerror or error})") from error
    with stream:
        yield _CheckedReader(path, stream)


def read_bytes(path: StrPath) -> bytes:
    parts: list[bytes] = []
    with open_bytes(path) as stream:
        while part := stream.read(2**24):
            parts.append(part)
            limits.enforce(sum(map(len, parts)), limits.WHOLE_FILE_BYTES, f"bytes in {path}")
    return b"".join(parts)


def read_start(path: StrPath, size: int = 4096) -> str:
    """The ASCII in a file's first bytes, which is enough to tell its format in any encoding."""
    if Path(path).is_fifo() or Path(path).is_char_device():  # a look at its start would use that part up
        raise bad_file(path, "this is a pipe or device; save its content to a file first")
    with open_bytes(path) as stream:
        return stream.read(size).replace(b"\0", b"").decode("ascii", "ignore").lstrip()


@contextmanager
def write_atomically(path: StrPath) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` only once it is complete.

    A pipe, or a device such as `/dev/stdout`, stays what it is, and gets the complete content written into it.
    """
    try:
        with _streaming(path) if _is_stream(path) else _replacing(Path(path).resolve()) as file:
            yield file
    except OSError as error:
        error.filename = os.fspath(path)
        raise


def _is_stream(path: StrPath) -> bool:
    """Whether an output is there to be written into. One that is neither a stream nor a file is refused."""
    try:
        mode = Path(path).stat().st_mode
    except FileNotFoundError:
        return False
    except OSError as error:  # such as a link that leads back to itself
        raise bad_file(path, f"cannot be written ({error.strerror})") from None
    if stat.S_ISBLK(mode) or stat.S_ISSOCK(mode):
        raise bad_file(path, "this is a disk or a socket; name a file")
    # The shell may have sent standard output to a file, which is then the shell's to replace or to add to.
    return stat.S_ISFIFO(mode) or stat.S_ISCHR(mode) or os.fspath(path).startswith(("/dev/std", "/dev/fd/"))


@contextmanager
def _streaming(path: StrPath) -> Iterator[BinaryIO]:
    with tempfile.TemporaryFile() as file:
        yield file
        file.seek(0)
        with Path(path).open("ab") as stream:
            shutil.copyfileobj(file, stream)


@contextmanager
def _replacing(target: Path) -> Iterator[BinaryIO]:
    temporary = target.with_name(f".{target.name[:100]}.{secrets.token_hex(4)}.part")
    try:
        with temporary.open("xb") as file:
            if target.exists():
                shutil.copymode(target, temporary)
            yield file
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)


def check_output_path(path: StrPath, inputs: Iterable[StrPath | None] = ()) -> None:
    """Refuse, before any work is done, an output that cannot be written or would replace an input."""
    target = Path(path)
    if not target.parent.is_dir():
        raise InputError(f"{target}: there is no folder {target.parent}")
    if target.is_dir():
        raise InputError(f"{target} is a folder; name a file")
    _is_stream(target)
    for source in (Path(source) for source in inputs if source):
        if target.exists() and source.exists() and any(map(target.samefile, files_in(source))):
            raise InputError(f"{target} is an input; choose another name for the output")
