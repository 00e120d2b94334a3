"""From the source and references to their tables. Large files are read side by side, in other processes."""

from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from synclean.errors import InputError
from synclean.knowledge.digests import digest
from synclean.knowledge.inputs import Input
from synclean.knowledge.reference_building import reference_arrays
from synclean.knowledge.register import Names
from synclean.knowledge.source_building import digest_source, source_arrays
from synclean.running.parallel import Workers, core_count
from synclean.running.progress import Progress

_Digest = TypeVar("_Digest")

_BYTES_WORTH_PROCESSES = 2**21
_MOST_PROCESSES = 4  # More would take memory, and then wait for the source.


def build_tables(
    source: Input | None, references: Sequence[Input], progress: Progress
) -> tuple[dict[str, Any], dict[str, Any]]:
    """A summary that JSON can hold, and the arrays behind `Concepts` and `References`."""
    remarks: list[str] = []
    is_much = sum(each.file_bytes for each in references) >= _BYTES_WORTH_PROCESSES
    with Workers(processes=min(core_count(), _MOST_PROCESSES) if is_much else 1) as workers:
        progress("Reading the source", 0, 0)
        read_source = _begin(digest_source, source, workers) if source else digest_source
        waiting = deque(_begin(digest, each, workers) for each in references)
        of_source = (source and _unless_damaged(source, read_source, remarks)) or digest_source()
        digests, concepts = [], []
        for done, reference in enumerate(references):
            progress("Reading the references", done, len(references))
            if read := _unless_damaged(reference, waiting.popleft(), remarks):
                concepts.append(of_source.register.numbers(read.names))
                digests.append(read._replace(names=Names([], {})))

    progress("Preparing the source and references", 0, 0)
    size = len(of_source.register) + 1
    with ThreadPoolExecutor(1) as thread:
        of_references = thread.submit(reference_arrays, digests, concepts, len(of_source.pos), size)
        arrays = of_source.register.arrays() | source_arrays(of_source, size)
    listed, more_arrays = of_references.result()
    summary = {"source_name": of_source.name, "source_lang": of_source.lang, "references": listed, "remarks": remarks}
    return summary, arrays | more_arrays


def _begin(read: Callable[[Input], _Digest], given: Input, workers: Workers) -> Callable[[], _Digest]:
    task = partial(read, given)
    return workers.submit(task) if given.file_bytes else task


def _unless_damaged(given: Input, read: Callable[[], _Digest], remarks: list[str]) -> _Digest | None:
    """A damaged file stops the check only if the user has named it."""
    try:
        return read()
    except InputError as error:
        if not given.collection:
            raise
        remarks.append(f"An installed wordnet is skipped ({error}); synclean download mends it.")
        return None
