"""NLTK corpus readers, which are objects rather than files."""

from collections.abc import Iterator
from typing import Any

from synclean.corpus.formats.base import Passage
from synclean.corpus.formats.plain import unwrap
from synclean.corpus.tokenising import annotated_type


def is_nltk_reader(value: object) -> bool:
    return hasattr(value, "fileids") and hasattr(value, "words")


def read(reader: Any, lang: str) -> Iterator[Passage]:
    from nltk.corpus.reader import PlaintextCorpusReader

    for file in reader.fileids():
        if isinstance(reader, PlaintextCorpusReader):  # its own `sents` needs a download, and splits no elision
            yield unwrap(reader.raw(file).replace("\r\n", "\n").encode(), lang)
        elif hasattr(reader, "tagged_sents"):
            for sentence in reader.tagged_sents(file):
                yield [_token(word, "".join((tag or "").split())) for word, tag in sentence]
        else:
            yield " ".join(reader.words(file)).encode()


def _token(word: str, tag: str) -> str:
    return annotated_type(" " + " ".join(word.split()), tag=tag)
