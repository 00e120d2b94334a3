"""The wordnets that are installed on this machine, in NLTK's data or in the `wn` database.

Every check lists them, so listing opens no wordnet: it looks only at names, sizes and dates.
"""

import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

from synclean.errors import InputError, bad_file
from synclean.knowledge.nltk_data import Package, copies_of
from synclean.knowledge.wndb import WNDB_FILES, read_wndb
from synclean.text.languages import declared_language
from synclean.wordnet import database
from synclean.wordnet.loading import load_wordnet
from synclean.wordnet.model import Wordnet

_OMW_FILE = re.compile(r"(?P<project>[^/]+)/wn-data-(?P<lang>\w+)\.tab")
_WIKTIONARY_FILE = re.compile(r"wikt/wn-wikt-(?P<lang>[^/]+)\.tab")
_SMALLEST_WIKTIONARY_FILE = 1_000  # bytes, or some thirty translations; three quarters of the files are smaller
_DAMAGE = (InputError, OSError, EOFError, KeyError, NotImplementedError, zipfile.BadZipFile, zlib.error)


@dataclass(frozen=True)
class Installed:
    """A wordnet that can be read without the user naming it."""

    name: str  # stable and unique: `wordnet-3.0`, `omw-fr`, `wiktionary-fra`, or the id of a lexicon in `wn`
    collection: str  # what to call it and those installed with it in one line: `WordNet 3.0`, `OMW 1.4`, `Wiktionary`
    fingerprint: str  # changes when the content may have
    reader: Callable[[], Wordnet] = field(compare=False, repr=False)
    file_bytes: int = field(default=0, compare=False)  # 0 for a lexicon of the `wn` database

    def read(self) -> Wordnet:
        """The wordnet. Any damage raises an `InputError`, so that a check can go on without it and say so."""
        try:
            return self.reader()
        except _DAMAGE as error:
            raise InputError(f"{self.name} is damaged: {error}") from None


def installed_source() -> Installed | None:
    """NLTK's WordNet 3.0, to which the installed references are tied, or else the English wordnet in `wn`."""
    for package, sizes in _readable_copies("wordnet"):
        if all(sizes.get(file) for file in WNDB_FILES):
            reader = partial(_read_wndb, package)
            return Installed("wordnet-3.0", "WordNet 3.0", package.fingerprint(WNDB_FILES), reader, sum(sizes.values()))
    try:
        specifier = database.english_lexicon()
        return _from_database(specifier) if specifier else None
    except InputError:
        return None


def installed_references() -> list[Installed]:
    """The wordnets of other languages than English, and Wiktionary's translations, each once and sorted by name."""
    found: dict[str, Installed] = {}
    for reference in (*_omw(), *_wiktionary(), *_lexicons(), *_unreadable()):
        found.setdefault(reference.name, reference)
    return [found[name] for name in sorted(found)]


def _readable_copies(name: str) -> Iterator[tuple[Package, dict[str, int]]]:
    for package in copies_of(name):
        try:
            yield package, package.sizes()
        except _DAMAGE:
            continue


def _first_copy(name: str, pattern: re.Pattern[str]) -> Iterator[tuple[Package, re.Match[str], int]]:
    """The files of this pattern but the English ones, with their sizes, from the first copy that has any."""
    for package, sizes in _readable_copies(name):
        if files := [found for file in sizes if (found := pattern.fullmatch(file)) and found["lang"] != "eng"]:
            yield from ((package, found, sizes[found.string]) for found in files)
            return


def _omw() -> Iterator[Installed]:
    for package, found, size in _first_copy("omw-1.4", _OMW_FILE):
        # ItalWordnet is the second Italian wordnet, which `wn` also calls `omw-iwn`.
        code = "iwn" if found["project"] == "iwn" else found["lang"]
        yield _from_package(_omw_name(code), "OMW 1.4", package, found.string, size)


def _omw_name(code: str) -> str:
    """One name for NLTK's `wn-data-fra.tab` and `wn`'s `omw-fr`."""
    return f"omw-{code if code == 'iwn' else declared_language(code) or code}"


def _wiktionary() -> Iterator[Installed]:
    for package, found, size in _first_copy("extended_omw", _WIKTIONARY_FILE):
        if size >= _SMALLEST_WIKTIONARY_FILE:
            # A code outside ISO 639-3 has a `*` in front, which becomes `_` when it is unzipped on Windows.
            yield _from_package(f"wiktionary-{found['lang'].lstrip('*_')}", "Wiktionary", package, found.string, size)


def _lexicons() -> list[Installed]:
    try:
        return [_from_database(specifier) for specifier, _, _ in database.lexicons()]
    except InputError:  # Whoever names a lexicon of a damaged database is told so.
        return []


def _unreadable() -> Iterator[Installed]:
    """Stand-ins for packages of references that cannot even be listed. Reading one raises, which gets a remark."""
    for name in ("omw-1.4", "extended_omw"):
        copies = copies_of(name)
        if copies and not any(_readable_copies(name)):
            yield Installed(name, name, "unreadable", partial(_refuse, copies[0]))


def _refuse(package: Package) -> Wordnet:
    raise bad_file(package.path, "cannot be opened")


def _from_package(name: str, collection: str, package: Package, file: str, size: int) -> Installed:
    return Installed(name, collection, package.fingerprint([file]), partial(_read_tab, package, file), size)


def _from_database(specifier: str) -> Installed:
    name, _, version = specifier.partition(":")
    collection = specifier
    if name.startswith("omw-") and name != "omw-en":
        name, collection = _omw_name(name.removeprefix("omw-")), f"OMW {version}"
    return Installed(name, collection, database.lexicon_fingerprint(specifier), partial(load_wordnet, specifier))


def _read_tab(package: Package, file: str) -> Wordnet:
    with package.unpacked([file]) as (path,):
        return load_wordnet(path)


def _read_wndb(package: Package) -> Wordnet:
    with package.unpacked(WNDB_FILES) as paths:
        return read_wndb(paths[0].parent)
