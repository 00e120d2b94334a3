"""The first pass over a corpus: each task becomes pieces that have their own vocabulary."""

import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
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
    tokens: int
    sentences: int
    has_running_text: bool

    def save(self, name: str, array: Ints) -> None:
        save_array(self.stem.with_suffix(f".{name}"), array)

    def load(self, name: str) -> Ints:
        return np.load(self.stem.with_suffix(f".{name}"))

    def types(self) -> list[str]:
        return self.load("types").tobytes().decode().split("\n")

    def delete(self, *names: str) -> None:
        for name in names:
            self.stem.with_suffix(f".{name}").unlink()


def read_task(scratch: Path, blocks: list[Block]) -> tuple[list[Block], list[Piece], set[Path]]:
    """The task's blocks, the pieces that they became, and the files among them that had some text."""
    with_text = set()

    def passages() -> Iterator[Passage]:
        for block in blocks:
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


def write_pieces(scratch: Path, passages: Iterable[Passage], lang: str) -> Iterator[Piece]:
    texts: list[bytes] = []
    text_bytes = 0
    annotated = TokenCollector()
    for passage in passages:
        if isinstance(passage, bytes):
            texts.append(passage)
            text_bytes += len(passage)
        elif len(passage) > LONGEST_SENTENCE:  # a file that marks its words, but not its sentences
            for sentence in _sentences_in(passage):
                annotated.add_line(sentence)
        else:
            annotated.add_line(passage)
        if text_bytes >= TASK_BYTES or len(annotated) >= _ANNOTATED_TOKENS_PER_PIECE:
            yield from write_piece(scratch, _together(texts, annotated, lang), bool(texts))
            texts, text_bytes, annotated = [], 0, TokenCollector()
    yield from write_piece(scratch, _together(texts, annotated, lang), bool(texts))


def _sentences_in(types: list[str]) -> list[list[str]]:
    collector = TokenCollector()
    collector.add_line(types)
    starts = sentence_starts(split_sentences(collector.tokens())).tolist()
    return [types[start:end] for start, end in zip(starts, [*starts[1:], len(types)], strict=True)]


def _together(texts: list[bytes], annotated: TokenCollector, lang: str) -> Tokens:
    if not texts:
        return annotated.tokens()
    text = split_sentences(tokenise(b"\n".join(texts), lang))
    return concatenate([text, annotated.tokens()]) if len(annotated) else text


def write_piece(scratch: Path, tokens: Tokens, has_running_text: bool = True) -> Iterator[Piece]:
    if len(tokens.ids):
        starts = sentence_starts(tokens)
        # A fresh name, since a cluster runs a task again when its worker seems lost.
        piece = Piece(scratch / secrets.token_hex(8), len(tokens.ids), len(starts), has_running_text)
        piece.save("types", np.frombuffer("\n".join(tokens.types).encode(errors="replace"), np.uint8))
        piece.save("counts", np.bincount(tokens.ids, minlength=len(tokens.types)))
        piece.save("ids", tokens.ids)
        piece.save("starts", starts)
        yield piece
