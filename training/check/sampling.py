"""Draw the pairs that are to be labelled, and write them as sheets that show no score and no other judgement.

    python -m training.check.sampling ../shared/data sheets/

A line of a sheet has a number, the part of speech, the source words, the gloss and the literal.
"""

import random
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from synclean import Synset, Wordnet, load_wordnet, read_decisions
from training.check.datasets import wordnet_file

Pair = tuple[str, str]  # a synset's id and a literal

# Wordnets that were translated by a program have more errors to learn from, so more of their pairs are drawn.
WORDNETS = {
    **dict.fromkeys(("dan", "nob", "swe", "heb", "lit", "isl", "pol", "fin", "eus", "dutch", "pawn"), 1_000),
    **dict.fromkeys(("arb", "cat", "cmn", "hrv", "ita", "jpn", "ron", "spa"), 1_400),
    **dict.fromkeys(("ind", "slv", "wolf"), 2_000),
}
CANDIDATE_LANGUAGES = ("deu", "rus", "por", "tur", "hun", "ell", "ces", "kor", "bul", "fas")

_CANDIDATES = 700  # pairs in each language
_LARGEST_SYNSET = 8
_JUDGED_AGAIN = 500  # pairs that people have judged, to measure agreement with them


def random_pairs(wordnet: Wordnet, source: dict[str, Synset], count: int) -> list[Pair]:
    pairs = sorted((each.id, literal) for each in wordnet.synsets for literal in each.literals)
    return random.Random(0).sample([pair for pair in pairs if pair[0].replace("-s", "-a") in source], count)


def candidates(dictionary: Wordnet, source: dict[str, Synset]) -> Iterator[Pair]:
    """Synsets as a plain bilingual dictionary would fill them, with translations of any sense of their source words.

    Every other synset is one that the dictionary has words for, which makes it an everyday meaning.
    """
    translations: dict[tuple[str, str], set[str]] = defaultdict(set)
    for entry in dictionary.synsets:
        if synset := source.get(entry.id):
            for word in synset.literals:
                translations[word, synset.part_of_speech].update(entry.literals)
    found = {
        offset: sorted({literal for word in each.literals for literal in translations[word, each.part_of_speech]})
        for offset, each in sorted(source.items())
    }
    everyday = [
        offset for offset in found if (own := dictionary.get(offset)) and len(found[offset]) > len(own.literals)
    ]
    others = [offset for offset in found if found[offset] and not dictionary.get(offset)]
    chance, count = random.Random(dictionary.lang), 0
    for offsets in zip(chance.sample(everyday, _CANDIDATES), chance.sample(others, _CANDIDATES), strict=True):
        for offset in offsets:
            for literal in chance.sample(found[offset], min(len(found[offset]), _LARGEST_SYNSET)):
                count += 1
                yield offset, literal
        if count >= _CANDIDATES:
            return


def write_sheet(path: Path, pairs: list[Pair], source: dict[str, Synset]) -> None:
    """Beside the sheet goes its key, which says which pair each number stands for."""
    lines = []
    for number, (offset, literal) in enumerate(pairs, 1):
        synset = source[offset.replace("-s", "-a")]
        lines.append(
            f"{number}|{synset.part_of_speech}|{', '.join(synset.literals[:5])}|{synset.gloss[:140]}|{literal}\n"
        )
    path.with_suffix(".txt").write_text("".join(lines), "utf-8")
    path.with_suffix(".key").write_text("".join(f"{offset}\t{literal}\n" for offset, literal in pairs), "utf-8")


def main(data: Path, folder: Path) -> None:
    english = load_wordnet(data / "wordnets/omw-en.xml.xz")
    source = {synset.id[-10:].replace("-s", "-a"): synset for synset in english.synsets}
    for name, count in WORDNETS.items():
        write_sheet(folder / name, random_pairs(load_wordnet(wordnet_file(data, name)), source, count), source)
    for lang in CANDIDATE_LANGUAGES:
        dictionary = load_wordnet(data / f"wordnets/wiktionary/wn-wikt-{lang}.tab.xz")
        write_sheet(folder / f"candidates-{lang}", list(candidates(dictionary, source)), source)
    for name in ("wolf", "dutch"):
        judged = [(each.synset, each.literal) for each in read_decisions(data / f"literals/{name}.gold.tsv")]
        judged = [pair for pair in judged if pair[0] in source]
        write_sheet(folder / f"agreement-{name}", random.Random(0).sample(judged, _JUDGED_AGAIN), source)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
