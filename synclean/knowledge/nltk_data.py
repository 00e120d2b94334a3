"""Where NLTK's data lies, and the files of its packages, zipped or not. Importing NLTK to ask would take seconds."""

import os
import sys
import tempfile
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from synclean.io.cache import files_fingerprint, fingerprint


def named_folders() -> list[Path]:
    """The folders that the user has named in `NLTK_DATA`."""
    return [Path(name).expanduser() for name in os.environ.get("NLTK_DATA", "").split(os.pathsep) if name]


def search_path() -> list[Path]:
    """The folders in which NLTK looks for data, in its order. `SYNCLEAN_NLTK_DATA_ONLY` leaves out its defaults."""
    if os.environ.get("SYNCLEAN_NLTK_DATA_ONLY"):
        return named_folders()
    if "nltk.data" in sys.modules:  # A program may have changed the path.
        return [*named_folders(), *(Path(str(folder)) for folder in sys.modules["nltk.data"].path)]
    parents = [os.path.expanduser("~"), sys.prefix, f"{sys.prefix}/share", f"{sys.prefix}/lib"]  # noqa: PTH111
    if os.name == "nt":
        parents += [os.environ.get("APPDATA", "C:\\"), "C:\\", "D:\\", "E:\\"]
    else:
        parents += ["/usr/share", "/usr/local/share", "/usr/lib", "/usr/local/lib"]
    return [*named_folders(), *(Path(parent, "nltk_data") for parent in parents)]


@dataclass(frozen=True)
class Package:
    """One of NLTK's corpora. Its files go by names such as `fra/wn-data-fra.tab`, whether it is zipped or not."""

    name: str
    path: Path  # the zip file or the folder

    @property
    def is_zipped(self) -> bool:
        return self.path.suffix == ".zip"

    def sizes(self) -> dict[str, int]:
        """Each file's size in bytes, by its name."""
        if self.is_zipped:
            with zipfile.ZipFile(self.path) as archive:
                return {each.filename.removeprefix(f"{self.name}/"): each.file_size for each in archive.infolist()}
        return _sizes_in(self.path)

    def fingerprint(self, files: Sequence[str]) -> str:
        """Changes when one of these files does."""
        paths = [self.path] if self.is_zipped else [self.path / file for file in files]
        return fingerprint(files, files_fingerprint(paths))

    @contextmanager
    def unpacked(self, files: Sequence[str]) -> Iterator[list[Path]]:
        """Paths from which these files can be read. They lie side by side if they do so in the package."""
        if not self.is_zipped:
            yield [self.path / file for file in files]
            return
        with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(self.path) as archive:
            # `extract` also mends names that Windows forbids, such as `wn-wikt-*nah.tab`.
            yield [Path(archive.extract(f"{self.name}/{file}", folder)) for file in files]


def _sizes_in(folder: Path, prefix: str = "") -> dict[str, int]:
    sizes: dict[str, int] = {}
    for entry in os.scandir(folder):
        if entry.is_dir():
            sizes |= _sizes_in(Path(entry.path), f"{prefix}{entry.name}/")
        elif entry.is_file():
            sizes[prefix + entry.name] = entry.stat().st_size
    return sizes


def copies_of(name: str) -> list[Package]:
    """The installed copies of a corpus, the best first. A zip goes before its folder, which may be half unpacked."""
    paths = (folder / "corpora" / file for folder in search_path() for file in (f"{name}.zip", name))
    return [Package(name, path) for path in paths if os.path.exists(path)]  # noqa: PTH110 (never raises)
