"""Reading the source and references once, and keeping their tables in the user's cache."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from synclean.errors import InputError
from synclean.io.cache import cached
from synclean.knowledge.concepts import Concepts
from synclean.knowledge.inputs import Input
from synclean.knowledge.references import Reference, References
from synclean.numeric.arrays import save_array
from synclean.running.progress import Progress
from synclean.wordnet.model import Wordnet

_VERSION = "6"


class Tables(NamedTuple):
    """The source and the references as arrays, with remarks on what could not be read."""

    concepts: Concepts
    references: References
    remarks: list[str]


class _Built(NamedTuple):
    summary: dict[str, Any]
    arrays: dict[str, Any]


def tables_of(source: Input | None, references: Sequence[Input], progress: Progress) -> Tables:
    """Cached tables are memory-mapped, so that all the processes that use them share one copy."""
    given = [source, *references] if source else references
    if not given or not all(each.fingerprint for each in given):
        return _opened(_build(source, references, progress))
    name = repr([source.name if source else None, *(each.name for each in references)])
    version = " ".join([_VERSION, *(each.fingerprint for each in given)])
    return cached("concepts", name, version, lambda folder: _save(_build(source, references, progress), folder), _load)


def _build(source: Input | None, references: Sequence[Input], progress: Progress) -> _Built:
    # Imported here, since most runs find the tables in the cache.
    from synclean.knowledge.reference_building import digest, reference_arrays
    from synclean.knowledge.register import Register
    from synclean.knowledge.source_building import source_arrays

    progress("Reading the source", 0, 0)
    remarks: list[str] = []
    wordnet = _read(source, remarks) if source else None
    synsets = sorted(wordnet.synsets, key=lambda synset: synset.id) if wordnet else []
    register = Register(synsets)
    digests = []
    for done, reference in enumerate(references):
        progress("Reading the references", done, len(references))
        if other := _read(reference, remarks):
            digests.append(digest(other, reference, register, len(synsets)))

    progress("Preparing the source and references", 0, 0)
    size = len(register) + 1
    listed, arrays = reference_arrays(digests, size)
    arrays |= register.arrays() | source_arrays(synsets, wordnet.lang if wordnet else "", size)
    summary = {
        "source_name": (wordnet.name or "unnamed") if wordnet else "",
        "source_lang": wordnet.lang if wordnet else "",
        "references": listed,
        "remarks": remarks,
    }
    return _Built(summary, arrays)


def _read(given: Input, remarks: list[str]) -> Wordnet | None:
    """A damaged file stops the check only if the user has named it."""
    try:
        return given.read()
    except InputError as error:
        if not given.collection:
            raise
        remarks.append(f"An installed wordnet is skipped ({error}); synclean download mends it.")
        return None


def _opened(built: _Built) -> Tables:
    summary, arrays = built
    listed = [Reference(*reference) for reference in summary["references"]]
    return Tables(
        Concepts(summary["source_name"], summary["source_lang"], arrays), References(listed, arrays), summary["remarks"]
    )


def _save(built: _Built, folder: Path) -> None:
    (folder / "facts.json").write_text(json.dumps(built.summary))
    for name, array in built.arrays.items():
        save_array(folder / f"{name}.npy", array)


def _load(folder: Path) -> Tables:
    arrays = {file.stem: np.asarray(np.load(file, mmap_mode="r")) for file in folder.glob("*.npy")}
    return _opened(_Built(json.loads((folder / "facts.json").read_bytes()), arrays))
