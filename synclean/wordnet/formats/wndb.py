"""A WNDB folder, as Princeton distributes WordNet, through NLTK's reader."""

import io
import re
import warnings
from pathlib import Path
from typing import Any

import nltk
from nltk.corpus.reader.wordnet import WordNetCorpusReader, WordNetError

from synclean.errors import bad_file
from synclean.io.decoding import decode_as_saved
from synclean.io.files import read_bytes
from synclean.wordnet.model import Wordnet
from synclean.wordnet.objects import to_wordnet

_LEXICOGRAPHER_FILES = 100  # a synset names its file by two digits
_MARK = re.compile(rb"<[\w=\":-]+/>")
_MARKED_WORD = re.compile(rb"(?<= )[^\s<]*<\S+(?= [0-9a-f] )")


class _Reader(WordNetCorpusReader):  # type: ignore[misc]
    """Takes a folder that lacks some of Princeton's files, and needs no downloaded data."""

    def __init__(self, folder: Path, lang: str, encoding: str, remarks: list[str]) -> None:
        self._folder, self._language, self._named_encoding, self._remarks = folder, lang, encoding, remarks
        nltk.data.path.append(str(folder))  # NLTK opens only the folders that are registered here
        try:
            super().__init__(str(folder), None)
        finally:
            nltk.data.path.remove(str(folder))

    def map_wn(self, version: str = "") -> None:
        """The mapping to WordNet 3.0 would need that download."""

    def open(self, file: str) -> Any:
        path = self._folder / file
        if path.is_file():
            data = _without_marks(_with_true_offsets(read_bytes(path)))
            encoding = decode_as_saved(data, path, self._language, self._named_encoding, self._remarks).encoding
        else:  # WordNet 3.1 comes without `lexnames`, and other languages without some parts of speech
            data = "".join(f"{n} {n} 0\n" for n in range(_LEXICOGRAPHER_FILES) if file == "lexnames").encode()
            encoding = "utf-8"
        return nltk.data.SeekableUnicodeStreamReader(io.BytesIO(data), encoding)


def _with_true_offsets(data: bytes) -> bytes:
    """A line starts with its own position in the file, which a copy with Windows line ends has shifted."""
    last_line = data.rstrip().rfind(b"\n") + 1
    if data.startswith(b"%08d" % last_line, last_line):
        return data
    return data.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")


def _without_marks(data: bytes) -> bytes:
    """FinnWordNet has `jKr.<idiomatic_pos/>` where its index has `jkr.`. Spaces fill in, so that offsets stay true."""
    if b"/>" not in data:
        return data
    return _MARKED_WORD.sub(lambda word: _MARK.sub(b"", word[0]).ljust(len(word[0])), data)


def open_reader(folder: Path, lang: str = "", encoding: str = "", remarks: list[str] | None = None) -> Any:
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # that it has no other languages
        return _Reader(folder.resolve(), lang, encoding, [] if remarks is None else remarks)


def read(path: Path, lang: str, encoding: str = "") -> Wordnet:
    folder = next((folder for folder in (path, path / "dict") if any(folder.glob("data.[nva][oed]*"))), None)
    if folder is None:
        raise bad_file(path, "this folder is no WNDB database: it has no data.noun; name a wordnet file instead")
    remarks: list[str] = []
    try:
        wordnet = to_wordnet(open_reader(folder, lang, encoding, remarks))
    except (WordNetError, AssertionError, AttributeError, LookupError, TypeError, ValueError, StopIteration) as error:
        raise bad_file(folder, f"the WNDB database is damaged or incomplete ({str(error)[:200]})") from None
    wordnet.remarks += remarks
    wordnet.name = path.resolve().name
    return wordnet
