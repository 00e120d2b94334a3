"""Cutting corpus files into tasks that workers can read independently."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from synclean import limits
from synclean.corpus.formats import FORMATS
from synclean.corpus.formats.base import Block
from synclean.io.decoding import Utf8Stream, open_as_utf8
from synclean.text.languages import written_without_spaces

TASK_BYTES = 12 * 2**20
_COMPARED_BYTES = 1_024  # enough to show compression or a byte-order mark


def plan_tasks(files: Sequence[Block], scratch: Path) -> Iterator[list[Block]]:
    """Group the blocks of `files` into tasks. Their size is fixed, so no index depends on the number of workers."""
    task: list[Block] = []
    size = tasks = 0
    for file in files:
        # Text without spaces is cut in Python, which takes more memory for each byte.
        task_bytes = TASK_BYTES // 4 if written_without_spaces(file.lang) else TASK_BYTES
        for block, data in _blocks_of(file, task_bytes):
            if data is None:
                size += task_bytes // 2  # its size is unknown until it is unpacked
            else:
                size += len(data)
                if not block.stored:
                    with (spool := scratch / f"{tasks}.spool").open("ab") as spool_file:
                        block = replace(block, stored=(spool, spool_file.tell(), spool_file.write(data)))
            task.append(block)
            if size >= task_bytes // 2:
                yield task
                task, size, tasks = [], 0, tasks + 1
    if task:
        yield task


def _blocks_of(file: Block, size: int) -> Iterator[tuple[Block, memoryview | None]]:
    """A file whose reader opens it by itself is one block, without data."""
    if file.format == "index":
        yield file, None
        return
    with open_as_utf8(file.path, file.lang, file.encoding) as stream:
        file = replace(file, older_encoding=stream.older_encoding)
        yield from _cut(file, stream, size) if FORMATS[file.format].cut_after else [(file, None)]


def _cut(file: Block, stream: Utf8Stream, size: int) -> Iterator[tuple[Block, memoryview]]:
    """Each block and its UTF-8. One that lies in the file just so says where, and needs no copy."""
    line, offset, held, is_verbatim = 1, 0, b"", False

    def block(length: int, is_verbatim: bool) -> Block:
        return replace(file, first_line=line, stored=(file.path.resolve(), offset, length) if is_verbatim else None)

    for part, is_verbatim in _utf8_parts(file, stream, size):
        data = held + part if held else part
        end = _last_boundary(data, FORMATS[file.format].cut_after) if len(data) >= size // 2 else 0
        if end:
            yield block(end, is_verbatim), memoryview(data)[:end]
            line += int(np.count_nonzero(np.frombuffer(data, np.uint8, end) == ord("\n")))
            offset += end
        held = data[end:]
        limits.enforce(len(held), limits.CORPUS_RECORD_BYTES, f"bytes without a break in {file.path}, line {line}")
    if held:
        yield block(len(held), is_verbatim), memoryview(held)


def _last_boundary(data: bytes, boundaries: Sequence[bytes]) -> int:
    for boundary in boundaries:
        if (found := data.rfind(boundary, len(data) // 2)) >= 0:
            return found + len(boundary)
    return 0


def _utf8_parts(file: Block, stream: Utf8Stream, size: int) -> Iterator[tuple[bytes, bool]]:
    """The file as UTF-8 with `\\n` line ends, and whether all of it so far is the file's own bytes."""
    part = stream.read(size)
    with file.path.open("rb") as raw:
        is_verbatim = not stream.is_converted and raw.read(_COMPARED_BYTES) == part[:_COMPARED_BYTES]
    after_return = False
    while part:
        if after_return:
            part = part.removeprefix(b"\n")
        after_return = part.endswith(b"\r")
        if b"\r" in part:
            part, is_verbatim = part.replace(b"\r\n", b"\n").replace(b"\r", b"\n"), False
        yield part, is_verbatim
        part = stream.read(size)
