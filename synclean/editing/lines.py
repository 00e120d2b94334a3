"""Changing some lines of a text file and keeping the rest: encoding, byte-order mark and line ends."""

import io
from collections import defaultdict

from synclean.editing.formats import WordnetFile
from synclean.io.decoding import decode_as_saved
from synclean.io.files import read_bytes


class LineEditor:
    """Lines are numbered from 1, as they were read, and have no line ends."""

    def __init__(self, file: WordnetFile) -> None:
        self._saved = decode_as_saved(read_bytes(file.path), *file)
        whole = list(io.StringIO(self._saved.text, newline=""))
        self.lines = [line.rstrip("\r\n") for line in whole]
        self._ends = [full[len(line) :] for full, line in zip(whole, self.lines, strict=True)]
        self._replaced: dict[int, list[str]] = {}
        self._inserted: defaultdict[int, list[str]] = defaultdict(list)

    def replace(self, number: int, text: str) -> None:
        self._replaced[number] = text.split("\n")

    def delete(self, number: int) -> None:
        self._replaced[number] = []

    def insert_after(self, number: int, text: str) -> None:
        self._inserted[number].append(text)

    def result(self) -> bytes:
        usual_end = self._ends[0] or "\n"
        parts = [text + usual_end for text in self._inserted.get(0, ())]
        for number, (line, end) in enumerate(zip(self.lines, self._ends, strict=True), 1):
            texts = (*self._replaced.get(number, (line,)), *self._inserted.get(number, ()))
            parts += [text + (end or usual_end) for text in texts]
        if parts and not self._ends[-1]:
            parts[-1] = parts[-1].rstrip("\r\n")
        return self._saved.encode("".join(parts))
