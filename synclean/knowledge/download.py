"""Fetching the default source and references through NLTK's downloader."""

import warnings
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

from synclean.errors import InputError, SyncleanError, bad_file
from synclean.knowledge.knowledge import Knowledge
from synclean.knowledge.mirror import Mirror
from synclean.knowledge.nltk_data import named_folders
from synclean.running.progress import Progress, no_progress

_TITLES = {
    "wordnet": "WordNet 3.0",
    "omw-1.4": "Open Multilingual Wordnet 1.4",
    "extended_omw": "Wiktionary's translations",
}


@dataclass(frozen=True)
class Downloaded:
    """One of NLTK's packages, now installed."""

    name: str  # as NLTK calls it
    title: str
    path: Path
    licence: str  # as the index states it
    webpage: str
    is_new: bool  # False if it was there already, and sound


def download(index: str = "", *, progress: Progress = no_progress) -> list[Downloaded]:
    """Install WordNet 3.0, the Open Multilingual Wordnet and Wiktionary's translations, and prepare them for use.

    They go into the first folder of `NLTK_DATA`, or else where NLTK puts its data. What is there already is only
    verified, so this is safe to repeat, also after an interruption.

    Args:
        index: The URL of a mirror's `index.xml`, or its path on disk. By default it is NLTK's own.
        progress: Is told how far the work has come.
    """
    packages = fetch(index, progress)
    Knowledge().prepare(progress)
    return packages


def fetch(index: str = "", progress: Progress = no_progress) -> list[Downloaded]:
    """Install the packages without preparing them."""
    progress("Reading the index", 0, 0)
    if urlsplit(index).scheme not in ("http", "https"):
        return _install_all(index, None, progress)
    with TemporaryDirectory() as scratch:
        mirror = Mirror(index, Path(scratch))
        return _install_all(str(mirror.copy(index, "index.xml", "Reading the index", progress)), mirror, progress)


def _install_all(index: str, mirror: Mirror | None, progress: Progress) -> list[Downloaded]:
    from nltk.downloader import Downloader

    folder = next((str(folder.absolute()) for folder in named_folders()), None)
    downloader = Downloader(_index_url(index) if index else None, folder)
    name = mirror.index_url if mirror else downloader.url
    try:
        listed = {package.id: package for package in downloader.packages()}
    except OSError as error:
        raise SyncleanError(f"{name} cannot be fetched: {_explained(str(error))}") from None
    except (SyntaxError, ValueError, TypeError) as error:
        raise InputError(f"{name} is no index of NLTK's data ({error}); name an index.xml") from None
    if missing := [package for package in _TITLES if package not in listed]:
        raise InputError(f"{name} does not list {', '.join(missing)}; name a whole index of NLTK's data")
    # NLTK warns of indexes with only MD5 sums, and of folders that it then refuses with a message of its own.
    with warnings.catch_warnings(action="ignore"):
        return [_install(downloader, listed[package], mirror, progress) for package in _TITLES]


def _index_url(index: str) -> str:
    import nltk

    address = urlsplit(index)
    path = Path(url2pathname(address.path) if address.scheme == "file" else index).resolve()
    if path.is_dir():
        path /= "index.xml"
    if not path.is_file():
        raise bad_file(index, "no such file; name the URL or path of an index.xml")
    if str(path.parent) not in nltk.data.path:
        nltk.data.path.append(str(path.parent))  # NLTK opens only the folders that are registered here.
    return path.as_uri()


def _install(downloader: Any, package: Any, mirror: Mirror | None, progress: Progress) -> Downloaded:
    from nltk.downloader import ErrorMessage, ProgressMessage, UpToDateMessage

    title = _TITLES[package.id]
    package.unzip = False  # Zips are read as they are, and Windows forbids some of the names in `extended_omw`.
    if mirror and mirror.holds(package.url) and not downloader.is_installed(package):
        package.url = mirror.copy(package.url, f"{package.id}.zip", f"Downloading {title}", progress).resolve().as_uri()
    is_new = True
    # Closing makes NLTK remove its lock and its partial file at once when the user interrupts.
    with closing(downloader.incr_download(package)) as messages:
        for message in messages:
            if isinstance(message, ErrorMessage):
                raise SyncleanError(f"{title} could not be downloaded: {_explained(message.message)}")
            if isinstance(message, ProgressMessage):
                progress(f"Downloading {title} ({package.size / 1e6:.0f} MB)", int(message.progress), 100)
            if isinstance(message, UpToDateMessage):
                is_new = False
    path = Path(downloader.download_dir, package.filename)
    return Downloaded(package.id, title, path, package.license, getattr(package, "webpage", ""), is_new)


def _explained(problem: str) -> str:
    """NLTK's message on one line, or our own where NLTK's would only alarm."""
    if "restricted IP" in problem:
        return "the index points to a local or private address on another server; serve the files beside the index"
    return " ".join(problem.split())
