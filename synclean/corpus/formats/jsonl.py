"""JSON Lines with a `text` field."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from synclean.corpus.formats.base import Block, Passage
from synclean.errors import bad_file
from synclean.io.files import read_start


def starts_with_text(path: Path) -> bool:
    """Whether the first line is an object with a `text` field, unlike a file of settings or metadata."""
    return bool(re.match(r'\{.*"text"\s*:', read_start(path, 2**20)))


def read(block: Block) -> Iterator[Passage]:
    for number, line in block.numbered_lines():
        if not line.strip():
            continue
        try:
            record = json.loads(line, strict=False)
        except (ValueError, RecursionError):
            raise bad_file(block.path, "this line is not one whole JSON object", number) from None
        if not isinstance(record, dict) or not isinstance(record.get("text"), str):
            raise bad_file(block.path, 'this line has no "text" field that holds a string', number)
        yield record["text"].encode(errors="replace")
