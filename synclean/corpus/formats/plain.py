"""Plain text: a paragraph or a sentence a line, or hard-wrapped."""

import re
import statistics
from collections.abc import Iterator

from synclean.corpus.formats.base import Block, Passage
from synclean.text.languages import written_without_spaces

_WIDEST_WRAP = 132
_ENDS_SENTENCE = re.compile(r"[.!?…。！？]\W*$")
_SENTENCE_MARK = re.compile(r"[.!?。！？]")
_SINGLE_LINE_END = re.compile(rb"(?<=\S)[ \t]*+\n(?=[ \t]*+\S)")
_HYPHEN_AT_END = re.compile(rb"(?<=[^\s-])-\n(?=\S)")  # the lemmatiser sees through `mai-son`


def read(block: Block) -> Iterator[Passage]:
    yield unwrap(block.data(), block.lang)


def unwrap(text: bytes, lang: str) -> bytes:
    """Join the lines of each paragraph, if the text is hard-wrapped."""
    if not _is_hard_wrapped(text[: 2**16].decode(errors="ignore")):
        return text
    return _SINGLE_LINE_END.sub(b"" if written_without_spaces(lang) else b" ", _HYPHEN_AT_END.sub(b"-", text))


def _is_hard_wrapped(sample: str) -> bool:
    """Wrapped text has sentences, but most lines stop in the middle of one, at about the same width."""
    lines = [line for paragraph in re.split(r"\n\s*\n", sample) for line in paragraph.strip().split("\n")[:-1]]
    widths = [len(line) for line in lines if not _ENDS_SENTENCE.search(line[-8:])]
    if 2 * len(widths) <= len(lines) or not _SENTENCE_MARK.search(sample):
        return False
    usual = statistics.median(widths)
    return usual <= _WIDEST_WRAP and sum(abs(width - usual) <= 0.2 * usual for width in widths) >= 0.7 * len(widths)
