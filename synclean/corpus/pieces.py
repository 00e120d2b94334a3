"""The first pass over a corpus: each task becomes pieces that have their own vocabulary."""

import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import Path

import numpy as np

from synclean.corpus.blocks import TASK_BYTES
from synclean.corpus.formats import FORMATS
from synclean.corpus.formats.base import Block, Passage
from synclean.corpus.sentences import LONGEST_SENTENCE, sentence_starts, split_sentences
from synclean.corpus.tokenising import TokenCollector, Tokens, concatenate, tokenise
from synclean.numeric.arrays import Ints, save_array

_ANNOTATED_TOKENS_PER_PIECE = 2**21


@dataclass(frozen=True, slots=True)
class Piece:
    """A stretch of the corpus whose arrays wait in scratch files."""

    stem: Path
    types: int
    tokens: int
    sentences: int
    has_running_text: bool
    files: tuple[tuple[int, Path], ...] = ()  # each with its first token in the piece

    def save(self, name: str, array: Ints) -> None:
        save_array(self.stem.with_suffix(f".{name}"), array)

    def load(self, name: str) -> Ints:
        return np.load(self.stem.with_suffix(f".{name}"))

    def delete(self, *names: str) -> None:
        for name in names:
            self.stem.with_suffix(f".{name}").unlink()


def read_task(scratch: Path, blocks: list[Block]) -> tuple[list[Block], list[Piece], set[Path]]:
    """The task's blocks, the pieces that they became, and the files among them that had some text."""
    with_text = set()

    def passages() -> Iterator[Passage | Path]:
        for block in blocks:
            yield block.path
            for passage in FORMATS[block.format].read(block):
                if passage and not (isinstance(passage, bytes) and passage.isspace()):
                    with_text.add(block.path)
                yield passage

    try:
        return blocks, list(write_pieces(scratch, passages(), blocks[0].lang)), with_text
    except UnicodeDecodeError:
        for block in blocks:
            if block.stored:
                block.text()  # raises the error that names the file and line
        raise


def write_pieces(scratch: Path, passages: Iterable[Passage | Path], lang: str) -> Iterator[Piece]:
    """A path among the passages says which file the next ones are from."""
    waiting, file = _Waiting(), None
    for passage in passages:
        if isinstance(passage, Path):
            file = passage
            continue
        waiting.add(passage, file)
        if waiting.text_bytes >= TASK_BYTES or len(waiting.annotated) >= _ANNOTATED_TOKENS_PER_PIECE:
            yield from waiting.write(scratch, lang)
            waiting = _Waiting()
    yield from waiting.write(scratch, lang)


class _Waiting:
    """The passages of the next piece, in which all plain text comes before all annotated sentences."""

    def __init__(self) -> None:
        self.texts: list[bytes] = []
        self.text_bytes = 0
        self.annotated = TokenCollector()
        self._first_texts: dict[Path, int] = {}
        self._first_tokens: dict[Path, int] = {}

    def add(self, passage: Passage, file: Path | None) -> None:
        if isinstance(passage, bytes):
            if file:
                self._first_texts.setdefault(file, len(self.texts))
            self.texts.append(passage)
            self.text_bytes += len(passage)
            return
        if file:
            self._first_tokens.setdefault(file, len(self.annotated))
        # A file may mark its words, but not its sentences.
        for sentence in _sentences_in(passage) if len(passage) > LONGEST_SENTENCE else [passage]:
            self.annotated.add_line(sentence)

    def write(self, scratch: Path, lang: str) -> Iterator[Piece]:
        parts, files = [], []
        if self.texts:
            text = tokenise(b"\n".join(self.texts), lang)
            before_last = self.texts[: max(self._first_texts.values(), default=0)]
            first_lines = [0, *accumulate(passage.count(b"\n") + 1 for passage in before_last)]
            files = [(int(text.breaks[first_lines[at]]), file) for file, at in self._first_texts.items()]
            parts.append(split_sentences(text))
        if len(self.annotated) or not parts:
            text_tokens = sum(len(part.ids) for part in parts)
            files += [(text_tokens + first, file) for file, first in self._first_tokens.items()]
            parts.append(self.annotated.tokens())
        for piece in write_piece(scratch, concatenate(parts), bool(self.texts)):
            yield replace(piece, files=tuple(files))


def _sentences_in(types: list[str]) -> list[list[str]]:
    collector = TokenCollector()
    collector.add_line(types)
    starts = sentence_starts(split_sentences(collector.tokens())).tolist()
    return [types[start:end] for start, end in zip(starts, [*starts[1:], len(types)], strict=True)]


def write_piece(scratch: Path, tokens: Tokens, has_running_text: bool = True) -> Iterator[Piece]:
    if len(tokens.ids):
        starts = sentence_starts(tokens)
        # A fresh name, since a cluster runs a task again when its worker seems lost.
        piece = Piece(scratch / secrets.token_hex(8), len(tokens.types), len(tokens.ids), len(starts), has_running_text)
        piece.save("types", np.frombuffer("\n".join(tokens.types).encode(errors="replace"), np.uint8))
        piece.save("counts", np.bincount(tokens.ids, minlength=len(tokens.types)))
        piece.save("ids", tokens.ids)
        piece.save("starts", starts)
        yield piece
