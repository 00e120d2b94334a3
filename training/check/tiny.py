"""Write a tiny made-up data folder with labels, on which a refit takes seconds.

python -m training.check.tiny tiny/
"""

import random
import sys
from collections.abc import Iterable
from pathlib import Path

from xopen import xopen

_SYNSETS = 120  # They come in twos that share a source word, as the two senses of `bank` do.
_WRONG_SHARE = 0.25

Pairs = list[tuple[str, str]]


def write_tiny_data(folder: Path) -> None:
    """The wordnets go into `data/`, and the labels into `labels/`."""
    chance = random.Random(0)
    ids = [f"{200 * (number + 1):08d}-n" for number in range(_SYNSETS)]

    def word() -> str:
        return "".join(chance.choice("bdgklmnprst") + chance.choice("aeiou") for _ in range(3))

    source_words = [word() for _ in ids]
    english = [(each, source_words[number // 2]) for number, each in enumerate(ids)]
    _write_wordnet(folder / "data/wordnets/omw-en.tab.xz", "Tiny English", "eng", english)
    stems = {each: word() for each in ids}
    for lang, ending in (("ita", "no"), ("fin", "nen")):
        pairs = [(each, stem + ending) for each, stem in stems.items() if chance.random() < 0.7]
        _write_wordnet(folder / f"data/wordnets/references/wn-data-{lang}.tab.xz", f"Tiny {lang}", lang, pairs)

    for lang, corpus in (("fra", "fr-novels"), ("slv", "sl-novels")):
        words = {each: [stems[each] + lang[0], word(), word()] for each in ids}
        right = [(each, literal) for each in ids for literal in words[each]]
        # An error is a word for the other sense of the source word.
        wrong = [
            (each, words[ids[number ^ 1]][0]) for number, each in enumerate(ids) if chance.random() < 3 * _WRONG_SHARE
        ]
        _write_wordnet(folder / f"data/wordnets/wn-data-{lang}.tab.xz", f"Tiny {lang}", lang, right + wrong)
        listed = chance.sample(right, len(right) // 2)
        _write_wordnet(folder / f"data/wordnets/wiktionary/wn-wikt-{lang}.tab.xz", "Wiktionary", lang, listed)
        sentences = (f"{chance.choice(words[each])} {stems[each]}a {stems[each]}o {word()}." for each in ids * 40)
        _write(folder / f"data/corpora/{corpus}.txt.xz", sentences)
        rated = [
            f"{each}\t{literal}\t{rating}" for pairs, rating in ((right, 0), (wrong, 4)) for each, literal in pairs
        ]
        _write(folder / f"labels/{lang}.tsv", ["synset\tliteral\trating", *rated])


def _write_wordnet(path: Path, name: str, lang: str, pairs: Pairs) -> None:
    _write(
        path, [f"# {name}\t{lang}\t-\tMIT", *(f"{each}\t{lang}:lemma\t{literal}" for each, literal in sorted(pairs))]
    )


def _write(path: Path, lines: Iterable[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with xopen(path, "wt", encoding="utf-8", threads=0) as file:
        file.writelines(f"{line}\n" for line in lines)


if __name__ == "__main__":
    write_tiny_data(Path(sys.argv[1]))
