"""Reading the source and references once, and keeping their tables in the user's cache."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from synclean.io.cache import cached
from synclean.knowledge.concepts import Concepts
from synclean.knowledge.inputs import Input
from synclean.knowledge.references import Reference, References
from synclean.numeric.arrays import mapped_arrays, save_arrays
from synclean.running.memory import release_unused_memory
from synclean.running.progress import Progress

_VERSION = "7"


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

    def build(folder: Path) -> None:
        _save(_build(source, references, progress), folder)
        release_unused_memory()

    return cached("concepts", name, version, build, _load)


def _build(source: Input | None, references: Sequence[Input], progress: Progress) -> _Built:
    from synclean.knowledge.building import build_tables  # Most runs find the tables in the cache.

    return _Built(*build_tables(source, references, progress))


def _opened(built: _Built) -> Tables:
    summary, arrays = built
    listed = [Reference(*reference) for reference in summary["references"]]
    return Tables(
        Concepts(summary["source_name"], summary["source_lang"], arrays), References(listed, arrays), summary["remarks"]
    )


def _save(built: _Built, folder: Path) -> None:
    (folder / "facts.json").write_text(json.dumps(built.summary))
    save_arrays(folder, built.arrays)


def _load(folder: Path) -> Tables:
    return _opened(_Built(json.loads((folder / "facts.json").read_bytes()), mapped_arrays(folder)))
