"""The sense-tagged sets as the group job sees them: each word's evidence, beside its lines' true senses."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np

import synclean
from synclean import Line
from synclean.grouping.combined import encoder
from synclean.grouping.combined.evidence import Sources, WordEvidence
from synclean.grouping.linking.sense_lines import find_literal
from synclean.grouping.words import named_lines, split_by_word
from synclean.io.cache import fingerprint
from synclean.running.progress import no_progress
from synclean.text.keys import literal_key
from training.group import data as files

LANGUAGES = {"senseval": "en", "semcor": "en", "russian": "ru", "french": "fr", "chinese": "zh", "slovene": "sl"}
SAMPLE_SIZES = {"senseval": (20, 40, 100), "russian": (20, 40), "chinese": (20, 40)}
PURE_SAMPLE = 40  # lines of one sense, or of two in equal parts
FEWEST_EXAMPLES = 10


class Case(NamedTuple):
    """A word of a set, or a sample of its lines."""

    set: str  # a sample's is `russian/20`, `senseval/one sense` or `senseval/two senses`
    evidence: WordEvidence
    senses: np.ndarray  # of the distinct lines; for `semcor` and `slovene` they are synsets, such as `09213565-n`


class Tagged(NamedTuple):
    """A set's lines, and each one's sense by its id."""

    lines: list[Line]
    sense_of: dict[str, str]


class RememberingEncoder(encoder.Encoder):
    """Keeps its results in a folder, since encoding takes minutes and everything else seconds."""

    def __init__(self, name: str, folder: Path, adapted: bool = True) -> None:
        super().__init__(name, adapted)
        version = fingerprint(encoder.REACH, self.adapter and self.adapter.head[0].tolist())
        self._folder = folder / f"{Path(name).name}.{version}"
        self._folder.mkdir(parents=True, exist_ok=True)
        self._known = {}
        for stored in map(np.load, sorted(self._folder.iterdir())):
            self._known |= zip(stored["keys"], stored["vectors"], strict=True)

    def encode(self, lines, lang, progress=no_progress):
        keys = [fingerprint(line[:3]) for line in lines]
        if new := {key: line for key, line in zip(keys, lines, strict=True) if key not in self._known}:
            vectors = np.stack(super().encode(list(new.values()), lang), axis=1)
            self._known |= zip(new, vectors, strict=True)
            np.savez(self._folder / f"{fingerprint(list(new))}.npz", keys=list(new), vectors=vectors)
        return encoder.Encodings(*np.stack([self._known[key] for key in keys], axis=1))


def read_set(data: Path, name: str, step: int = 1) -> Tagged:
    """A set's lines, of every `step`th word."""
    if name == "slovene":
        return _slovene_examples(data)
    lines = named_lines(synclean.load_concordance(data / f"senses/{name}.tsv.xz"), "", LANGUAGES[name], one_word=False)
    gold, wanted = files.gold_senses(data, name), set(files.scored_words(data, name)[::step])
    sense_of = {line_id: sense for line_id, (_, sense) in gold.items()}
    if name == "semcor":
        synset_of = files.synset_of_sense_key(data)
        for line_id, (word, sense) in gold.items():
            sense_of[line_id] = files.offset_of(synset_of.get(f"{word[:-2].lower()}%{sense}", "")) or sense
    return Tagged([line for line in lines if line.word in wanted], sense_of)


def _slovene_examples(data: Path) -> Tagged:
    """sloWNet's examples are sense-tagged corpus sentences, most of them for a hundred nouns."""
    by_word, sense_of = defaultdict(list), {}
    for synset in synclean.load_wordnet(data / files.SLOVENE).synsets:
        for example in synset.examples:
            spans = (
                (literal, find_literal(example, [literal_key(literal, "sl")], "sl")) for literal in synset.literals
            )
            if found := next(((literal, span) for literal, span in spans if span), None):
                (start, end), line_id, word = found[1], str(len(sense_of)), f"{found[0]}.{synset.part_of_speech}"
                by_word[word].append(
                    Line(example[:start].strip(), example[start:end], example[end:].strip(), line_id, word)
                )
                sense_of[line_id] = files.offset_of(synset.id)
    return Tagged([line for own in by_word.values() if len(own) >= FEWEST_EXAMPLES for line in own], sense_of)


def cases_of(name: str, tagged: Tagged, sources: Sources) -> Iterator[Case]:
    """A set's words, and samples of them: the cut must hold for few lines too, and leave one sense whole."""
    yield from _cases(name, tagged, sources)
    random, by_word = np.random.default_rng(0), defaultdict(list)
    for line in tagged.lines:
        by_word[line.word].append(line)

    def drawn(lines: Sequence[Line], size: int) -> list[Line]:
        return [lines[at] for at in random.permutation(len(lines))[:size]]

    for size in SAMPLE_SIZES.get(name, ()):
        for _ in range(max(2, 24 // len(by_word))):
            sample = [line for own in by_word.values() for line in drawn(own, size)]
            yield from _cases(f"{name}/{size}", tagged._replace(lines=sample), sources)
    for own in by_word.values() if name == "senseval" else ():
        by_sense = defaultdict(list)
        for line in own:
            by_sense[tagged.sense_of[line.id]].append(line)
        frequent = [lines for lines in by_sense.values() if len(lines) >= PURE_SAMPLE]
        for kind, mixes in (
            ("one sense", [[lines] for lines in frequent] * 3),
            ("two senses", combinations(frequent, 2)),
        ):
            for mix in mixes:
                sample = [line for lines in mix for line in drawn(lines, PURE_SAMPLE // len(mix))]
                yield from _cases(f"{name}/{kind}", tagged._replace(lines=sample), sources)


def _cases(name: str, tagged: Tagged, sources: Sources) -> Iterator[Case]:
    for evidence in sources.gather(split_by_word(tagged.lines, ""), no_progress):
        word = evidence.word
        first_places = word.places[np.unique(word.distinct, return_index=True)[1]]
        yield Case(name, evidence, np.array([tagged.sense_of[tagged.lines[place].id] for place in first_places]))
