"""Ten times the French corpus, and ten times WOLF. Takes about ten minutes and 12 GB of temporary disk."""

import os
import random
import shutil
import string
import tempfile
from pathlib import Path

import synclean
from measure import DATA, SYNCLEAN, clustered_synsets, round_trips, run_measured, serving, unpacked

WOLF = DATA / "literals/wolf.tab.xz"
TIMES = 10
ONE_NEW_LINE_IN = 50  # triples the vocabulary, as ten times as much real text would


def larger_corpus(text: Path, target: Path) -> Path:
    """Copies of the text. Each enciphers some lines in its own way, which makes new words."""
    letters = string.ascii_lowercase.encode()
    with target.open("wb") as file:
        for copy in range(TIMES):
            cipher = bytes.maketrans(letters, bytes(random.Random(copy).sample(letters, len(letters))))
            with text.open("rb") as lines:
                file.writelines(
                    line.translate(cipher) if copy and number % ONE_NEW_LINE_IN == copy else line
                    for number, line in enumerate(lines)
                )
    return target


def larger_wordnet(target: Path) -> Path:
    """WOLF, and copies of its synsets under new ids, in which one literal in three is another at random."""
    synsets, draw = synclean.load_wordnet(WOLF).synsets, random.Random(0)
    literals = [literal for synset in synsets for literal in synset.literals]
    with target.open("w", encoding="utf-8") as file:
        for copy in range(TIMES):
            for synset in synsets:
                for literal in synset.literals:
                    chosen = draw.choice(literals) if copy and draw.random() < 1 / 3 else literal
                    file.write(f"{copy or ''}{synset.id}\tfra:lemma\t{chosen}\n")
    return target


def measure_corpora(folder: Path) -> Path:
    text = unpacked("fr-novels", folder)
    synsets = []
    for name, corpus in {"1x": text, "10x": larger_corpus(text, folder / "large.txt")}.items():
        os.sync()  # or writing the input back to disk would be timed too
        index = folder / f"{name}.index"
        built = run_measured([*SYNCLEAN, "index", corpus, "--lang", "fr", "--out", index])
        opened, size = synclean.open_corpus(index), sum(file.stat().st_size for file in index.iterdir())
        print(f"corpus {name}: {opened.word_count:,} words, {len(opened.keys):,} keys, index of {size / 2**20:,.0f} MB")
        print(f"  index: {built.seconds:.1f} s, {built.megabytes:.0f} MB")
        synsets = synsets or clustered_synsets(WOLF, index)
        os.sync()
        with serving("--corpus", f"corpus={index}") as (address, _):
            print(
                "  CheckSynset: {:.2f} ms for a new synset, {:.2f} ms for a repeated one".format(
                    *round_trips(address, synsets)
                )
            )
    return folder / "1x.index"


def measure_wordnets(folder: Path, index: Path) -> None:
    evidence = "--source", DATA / "wordnets/omw-en.xml.xz", "--reference", DATA / "wordnets/references"
    options = {"cluster": ("--method", "cluster"), "combined": evidence}
    environment = os.environ | {"XDG_CACHE_HOME": str(folder / "cache")}

    def check(wordnet: Path, method: str):
        command = [*SYNCLEAN, "check", wordnet, "--corpus", index, *options[method], "--out", folder / "r.tsv"]
        shutil.rmtree(folder / "cache/synclean/findings", ignore_errors=True)  # Each size must cluster all its synsets.
        return run_measured(command, env=environment)

    check(WOLF, "combined")  # fills the cache
    for name, wordnet in {"1x": WOLF, "10x": larger_wordnet(folder / "large.tab")}.items():
        for method in options:
            checked = check(wordnet, method)
            print(f"wordnet {name}, {method}: {checked.seconds:.1f} s, {checked.megabytes:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measure_wordnets(Path(scratch), measure_corpora(Path(scratch)))
