"""Is the largest group of a common noun linked to the right synset? For French and Slovene novels.

    python -m training.group.nouns DATA [--sheet]

--sheet prints what `noun_labels.tsv` is labelled from: the group's lines and the word's synsets, without the link.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import synclean
from synclean.grouping.results import GroupResult
from synclean.io.tables.reading import read_table
from synclean.knowledge.concepts import PARTS_OF_SPEECH
from synclean.knowledge.knowledge import Knowledge
from training.group import data as files

LABELS = Path(__file__).with_name("noun_labels.tsv")
WORDNETS = {"fr": files.FRENCH, "sl": files.SLOVENE}
NOUNS_PER_LANGUAGE = 30
LINES_PER_NOUN = 50
SHOWN_LINES = 6


def common_nouns(corpus: synclean.Corpus, wordnet: synclean.Wordnet, knowledge: Knowledge) -> Iterator[str]:
    """By falling frequency, the lemmas that Wiktionary has only as nouns, and that have several noun synsets."""
    selection = knowledge.select((), corpus.lang)
    synsets = Counter(word for synset in wordnet.synsets if synset.part_of_speech == "n" for word in synset.literals)
    for keyword in synclean.keywords(corpus, top=2_000, by_frequency=True)[60:]:  # the first are function words
        listed = [concept for concept, weight in selection.dictionary.senses(keyword.word).items() if weight == 1]
        if {PARTS_OF_SPEECH[selection.concepts.pos[concept]] for concept in listed} == {"n"} and synsets[
            keyword.word
        ] > 1:
            yield keyword.word


def grouped_nouns(data: Path, lang: str, grouper: synclean.Grouper, knowledge: Knowledge) -> GroupResult:
    corpus, wordnet = (
        synclean.open_corpus(data / files.CORPORA[lang], lang),
        synclean.load_wordnet(data / WORDNETS[lang]),
    )
    nouns = list(islice(common_nouns(corpus, wordnet, knowledge), NOUNS_PER_LANGUAGE))
    settings = synclean.GroupSettings(max_lines=LINES_PER_NOUN)
    return grouper.group([], settings, word=nouns, pos="n", corpus=corpus, wordnet=wordnet)


def print_sheet(result: GroupResult) -> None:
    for word in result.words:
        lines = [each.line for each in result.lines if each.line.word == word.word and each.group == 1]
        print(f"\n{word.word}: {len(lines)} lines")
        for line in lines[:: max(1, len(lines) // SHOWN_LINES)][:SHOWN_LINES]:
            print(f"  {line.left[-35:]} [{line.keyword}] {line.right[:30]}")
        for synset in word.synsets:
            print(f"  {synset.id} {synset.gloss[:60]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sheet", action="store_true")
    options = parser.parse_args()
    knowledge = files.knowledge_in(options.data)
    grouper = synclean.Grouper(knowledge=knowledge)
    for lang in WORDNETS:
        result = grouped_nouns(options.data, lang, grouper, knowledge)
        if options.sheet:
            print_sheet(result)
            continue
        rows = read_table(LABELS, dict.fromkeys(("lang", "word", "synsets"), ()), ("lang", "word"))
        right = {row.cells["word"]: row.cells["synsets"].split() for row in rows if row.cells["lang"] == lang}
        links = {word.word: word.groups[0].synset for word in result.words if right[word.word]}
        print(
            lang,
            dict(
                Counter(
                    "right" if link in right[word] else "wrong" if link else "empty" for word, link in links.items()
                )
            ),
        )


if __name__ == "__main__":
    main()
