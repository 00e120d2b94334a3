"""From the source and references to their tables. Other processes read the references while this one has the source."""

from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from synclean.errors import InputError
from synclean.knowledge.digests import Digest, digest
from synclean.knowledge.inputs import Input
from synclean.knowledge.reference_building import reference_arrays
from synclean.knowledge.register import Names, Register
from synclean.knowledge.source_building import source_arrays
from synclean.running.parallel import Workers, core_count
from synclean.running.progress import Progress

_Read = TypeVar("_Read")

_BYTES_WORTH_PROCESSES = 2**21
_MOST_PROCESSES = 4  # More would take memory, and then wait for the source.


def build_tables(
    source: Input | None, references: Sequence[Input], progress: Progress
) -> tuple[dict[str, Any], dict[str, Any]]:
    """A summary that JSON can hold, and the arrays behind `Concepts` and `References`."""
    remarks: list[str] = []
    is_much = sum(each.file_bytes for each in references) >= _BYTES_WORTH_PROCESSES
    with Workers(processes=min(core_count(), _MOST_PROCESSES) if is_much else 1) as workers:
        waiting = deque(_begin_reading(each, workers) for each in references)
        progress("Reading the source", 0, 0)
        wordnet = _unless_damaged(source, source.read, remarks) if source else None
        synsets = sorted(wordnet.synsets, key=lambda synset: synset.id) if wordnet else []
        register = Register(synsets)
        digests, concepts = [], []
        for done, reference in enumerate(references):
            progress("Reading the references", done, len(references))
            if read := _unless_damaged(reference, waiting.popleft(), remarks):
                concepts.append(register.numbers(read.names))
                digests.append(read._replace(names=Names([], {})))

    progress("Preparing the source and references", 0, 0)
    size = len(register) + 1
    with ThreadPoolExecutor(1) as thread:
        of_references = thread.submit(reference_arrays, digests, concepts, len(synsets), size)
        arrays = register.arrays() | source_arrays(synsets, wordnet.lang if wordnet else "", size)
    listed, more_arrays = of_references.result()
    summary = {
        "source_name": (wordnet.name or "unnamed") if wordnet else "",
        "source_lang": wordnet.lang if wordnet else "",
        "references": listed,
        "remarks": remarks,
    }
    return summary, arrays | more_arrays


def _begin_reading(reference: Input, workers: Workers) -> Callable[[], Digest]:
    task = partial(digest, reference)
    return workers.submit(task) if reference.file_bytes else task


def _unless_damaged(given: Input, read: Callable[[], _Read], remarks: list[str]) -> _Read | None:
    """A damaged file stops the check only if the user has named it."""
    try:
        return read()
    except InputError as error:
        if not given.collection:
            raise
        remarks.append(f"An installed wordnet is skipped ({error}); synclean download mends it.")
        return None
