"""From the source and references that a user names, or leaves to the defaults, to wordnets that can be read."""

import json
import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from synclean.errors import InputError, bad_file
from synclean.io.cache import cached, files_fingerprint
from synclean.io.files import files_in
from synclean.knowledge.installed import Installed, installed_references, installed_source
from synclean.wordnet.database import is_specifier, lexicon_fingerprint
from synclean.wordnet.formats import why_no_wordnet
from synclean.wordnet.loading import WordnetSource, load_wordnet
from synclean.wordnet.model import Wordnet

NONE = "none"

_FEWEST_TO_REMEMBER = 20  # Looking into so many files takes longer than asking the cache.
_KINDS_VERSION = "1"  # Raise it when `why_no_wordnet` would tell a file otherwise.

# Wordnets are distributed with these beside them, so skipping them needs no remark.
_PAPERWORK = ("readme", "license", "licence", "citation", "changes", "changelog")


class Input(NamedTuple):
    """A wordnet that has not been read yet."""

    name: str
    fingerprint: str  # It changes when the wordnet may have. A Python object has none, and is not cached.
    read: Callable[[], Wordnet]
    collection: str = ""  # What it was installed with, such as `OMW 1.4`.
    file_bytes: int = 0  # It is 0 for what is no file, and so can be read only by this process.


def listed(given: Any) -> list[Any]:
    """One input or several as a list, in which `none` stands for no input."""
    inputs = list(given) if isinstance(given, list | tuple) else [given]
    if len(inputs) > 1 and any(map(_is_none, inputs)):
        raise InputError("none turns an input off, so it cannot be given together with files")
    return [each for each in inputs if not _is_none(each)]


def source_input(source: WordnetSource | None) -> Input | None:
    if source is None:
        installed = installed_source()
        return _from_installed(installed) if installed else None
    return None if _is_none(source) else _from_user(source)


def reference_inputs(references: WordnetSource | Sequence[WordnetSource] | None) -> tuple[list[Input], list[str]]:
    """The references in an order that does not depend on how they were named, and remarks on skipped files."""
    if references is None:
        return sorted(map(_from_installed, installed_references()), key=_order), []
    inputs: list[Input] = []
    skipped = []
    for reference in listed(references):
        if _is_folder_of_wordnets(reference):
            files, reasons = _wordnets_in(Path(str(reference)))
            inputs += map(_from_user, files)
            skipped += reasons
            continue
        if _is_path(reference) and Path(str(reference)).is_file() and (why := why_no_wordnet(Path(str(reference)))):
            raise bad_file(str(reference), f"this cannot be a reference: it is {why}")
        inputs.append(_from_user(reference))
    if all(each.fingerprint for each in inputs):
        inputs = sorted({each.name: each for each in inputs}.values(), key=_order)
    return inputs, skipped


def _order(reference: Input) -> tuple[str, str]:
    return Path(reference.name).name, reference.name


def _is_none(given: WordnetSource) -> bool:
    return isinstance(given, str) and given.lower() == NONE


def _is_path(given: WordnetSource) -> bool:
    return isinstance(given, str | os.PathLike)


def _from_installed(installed: Installed) -> Input:
    return Input(installed.name, installed.fingerprint, installed.read, installed.collection, installed.file_bytes)


def _from_user(given: WordnetSource) -> Input:
    read = partial(load_wordnet, given)
    if not _is_path(given):
        return Input("", "", read)
    if isinstance(given, str) and not Path(given).exists() and is_specifier(given):
        return Input(given, lexicon_fingerprint(given), read)
    path = Path(str(given))
    return Input(str(path.resolve()), files_fingerprint([path]), read, file_bytes=path.stat().st_size)


def _is_folder_of_wordnets(given: WordnetSource) -> bool:
    """A WNDB folder is one wordnet."""
    return _is_path(given) and Path(str(given)).is_dir() and not any(Path(str(given)).glob("data.noun*"))


def _wordnets_in(folder: Path) -> tuple[list[Path], list[str]]:
    files = [file for file in files_in(folder) if not file.name.lower().startswith(_PAPERWORK)]
    wordnets, skipped = [], []
    for file, why in zip(files, _why_no_wordnets(folder, files), strict=True):
        if why:
            skipped.append(f"{file} is skipped as a reference: it is {why}.")
        else:
            wordnets.append(file)
    if not wordnets:
        raise bad_file(folder, "the folder has no wordnets")
    return wordnets, skipped


def _why_no_wordnets(folder: Path, files: Sequence[Path]) -> list[str]:
    if len(files) < _FEWEST_TO_REMEMBER:
        return list(map(why_no_wordnet, files))
    return cached(
        "folders",
        str(folder.resolve()),
        f"{_KINDS_VERSION} {files_fingerprint(files)}",
        lambda entry: (entry / "kinds.json").write_text(json.dumps(list(map(why_no_wordnet, files)))),
        lambda entry: json.loads((entry / "kinds.json").read_bytes()),
    )
