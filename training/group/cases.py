"""The sense-tagged sets as the group job sees them, for `accuracy.py`."""

import lzma
import re
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np

from synclean.concordance.loading import load_concordance
from synclean.grouping.combined import encoder
from synclean.grouping.combined.evidence import Sources, WordEvidence
from synclean.grouping.words import named_lines, split_by_word
from synclean.io.cache import fingerprint
from synclean.io.tables.reading import read_table
from synclean.running.progress import no_progress

DATA = Path(__file__).parents[3] / "shared/data"
WORDNET = DATA / "wordnets/omw-en.xml.xz"
FOLDS = 4
SAMPLE_LINES = 40


class Case(NamedTuple):
    set: str
    evidence: WordEvidence
    senses: np.ndarray  # of the distinct lines

    @property
    def fold(self) -> int:
        return crc32(self.evidence.word.lemma.encode()) % FOLDS


class RememberingEncoder(encoder.Encoder):
    """Keeps its results in a folder, since encoding takes minutes and everything else seconds."""

    def __init__(self, name: str, folder: Path, adapted: bool = True) -> None:
        super().__init__(name, adapted)
        version = fingerprint(encoder.REACH, self.adapter and self.adapter.centre.tolist())
        self._file = folder / f"{Path(name).name}.{version}.npz"
        stored = np.load(self._file) if self._file.exists() else {"keys": [], "vectors": []}
        self._known = dict(zip(stored["keys"], stored["vectors"], strict=True))

    def encode(self, lines, lang, progress=no_progress):
        keys = [fingerprint(line[:3]) for line in lines]
        if new := {key: line for key, line in zip(keys, lines, strict=True) if key not in self._known}:
            self._known |= zip(new, np.stack(super().encode(list(new.values()), lang), axis=1), strict=True)
            np.savez(self._file, keys=list(self._known), vectors=list(self._known.values()))
        return encoder.Encodings(*np.stack([self._known[key] for key in keys], axis=1))


def cases_of(name: str, sources: Sources, step: int = 1) -> Iterator[Case]:
    """A set's words; for senseval also samples of one sense, and of two senses in equal parts."""
    lines = named_lines(load_concordance(DATA / f"senses/{name}.tsv.xz"), "", sources.lang, one_word=False)
    gold = read_table(DATA / f"senses/{name}.gold.tsv", {"id": (), "sense": ()}, ("id", "sense"))
    sense_of = {row.cells["id"]: row.cells["sense"] for row in gold}
    wanted = set(sorted({line.word for line in lines})[::step])
    yield from _cases(name, [line for line in lines if line.word in wanted], sense_of, sources)
    if name != "senseval":
        return
    random = np.random.default_rng(0)
    for word in sorted({line.word for line in lines}):
        by_sense = {}
        for line in lines:
            if line.word == word:
                by_sense.setdefault(sense_of[line.id], []).append(line)
        frequent = [own for own in by_sense.values() if len(own) >= SAMPLE_LINES]
        for kind, mixes in (("one sense", [[own] for own in frequent] * 3), ("two senses", combinations(frequent, 2))):
            for mix in mixes:
                drawn = [own[at] for own in mix for at in random.permutation(len(own))[: SAMPLE_LINES // len(mix)]]
                yield from _cases(kind, drawn, sense_of, sources)


def _cases(name: str, lines: list, sense_of: dict[str, str], sources: Sources) -> Iterator[Case]:
    for evidence in sources.gather(split_by_word(lines, ""), no_progress):
        word = evidence.word
        first_places = word.places[np.unique(word.distinct, return_index=True)[1]]
        yield Case(name, evidence, np.array([sense_of[lines[place].id] for place in first_places]))


def synset_of_sense_key() -> dict[str, str]:
    """Semcor's senses are the ends of WordNet's sense keys."""
    with lzma.open(WORDNET, "rt", encoding="utf-8") as file:
        found = re.findall(r'<Sense [^>]*synset="([^"]+)"[^>]*identifier="([^"]+)"', file.read())
    return {key: synset for synset, key in found}
