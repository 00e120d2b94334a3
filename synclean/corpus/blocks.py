"""Cutting corpus files into tasks that workers can read independently."""

import codecs
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from synclean import limits
from synclean.corpus.formats import FORMATS
from synclean.corpus.formats.base import Block
from synclean.decoding import encoding_of, undecodable
from synclean.files import open_bytes
from synclean.languages import written_without_spaces

TASK_BYTES = 12 * 2**20
_ENCODING_SAMPLE = 2**18


def plan_tasks(files: Sequence[Block], scratch: Path) -> Iterator[list[Block]]:
    """Group the blocks of `files` into tasks. Their size is fixed, so no index depends on the number of workers."""
    task: list[Block] = []
    size = tasks = 0
    for file in files:
        # Text without spaces is cut in Python, which takes more memory for each byte.
        task_bytes = TASK_BYTES // 4 if written_without_spaces(file.lang) else TASK_BYTES
        for block, data in _cut(file, task_bytes) if FORMATS[file.format].cut_after else [(file, None)]:
            if data is None:
                size += task_bytes // 2  # its size is unknown until it is unpacked
            else:
                with (spool := scratch / f"{tasks}.spool").open("ab") as spool_file:
                    block = replace(block, spooled=(spool, spool_file.tell(), spool_file.write(data)))
                size += len(data)
            task.append(block)
            if size >= task_bytes // 2:
                yield task
                task, size, tasks = [], 0, tasks + 1
    if task:
        yield task


def _cut(file: Block, size: int) -> Iterator[tuple[Block, memoryview]]:
    line, held = 1, b""
    try:
        for part in _utf8_parts(file, size):
            data = held + part if held else part
            end = _last_boundary(data, FORMATS[file.format].cut_after) if len(data) >= size // 2 else 0
            if end:
                yield replace(file, first_line=line), memoryview(data)[:end]
                line += data.count(b"\n", 0, end)
            held = data[end:]
            limits.enforce(len(held), limits.CORPUS_RECORD_BYTES, f"bytes without a break in {file.path}, line {line}")
    except UnicodeDecodeError as error:
        raise undecodable(file.path, error, line) from None
    if held:
        yield replace(file, first_line=line), memoryview(held)


def _last_boundary(data: bytes, boundaries: Sequence[bytes]) -> int:
    for boundary in boundaries:
        if (found := data.rfind(boundary, len(data) // 2)) >= 0:
            return found + len(boundary)
    return 0


def _utf8_parts(file: Block, size: int) -> Iterator[bytes]:
    """The file as UTF-8 with `\\n` line ends. UTF-8 itself passes undecoded, and the workers check it."""
    with open_bytes(file.path) as stream:
        part = stream.read(size)
        sample = part[:_ENCODING_SAMPLE]
        encoding = encoding_of(part if sample.isascii() and not part.isascii() else sample, file.path, file.lang)
        decoder = None if encoding.startswith("utf-8") else codecs.getincrementaldecoder(encoding)()
        part = part.removeprefix(codecs.BOM_UTF8)
        after_return = False
        while part:
            if decoder:
                part = decoder.decode(part).encode()
            if after_return:
                part = part.removeprefix(b"\n")
            after_return = part.endswith(b"\r")
            yield part.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in part else part
            part = stream.read(size)
        if decoder:
            decoder.decode(b"", final=True)
