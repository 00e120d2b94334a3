"""A made-up language for the tests of a second opinion, and a model that knows it."""

import random

from synclean import Synset, Wordnet

SIZE = 240


def _words(chance, letters):
    return chance.sample(sorted({"".join(chance.choices(letters, k=7)) for _ in range(3 * SIZE)}), SIZE)


_chance = random.Random(0)
IDS = [f"{1000 * number:08d}-n" for number in range(1, SIZE + 1)]
ENGLISH, WORDS, GLOSSES = _words(_chance, "bdglor"), _words(_chance, "kmnstiu"), _words(_chance, "acehpvwy")
RIGHT = dict(zip(GLOSSES, WORDS, strict=True))

# The dictionary has the first half of the concepts, and the wordnet the second. Every fifth literal is another's.
HALF = range(SIZE // 2, SIZE)
PLANTED = {IDS[place] for place in HALF if place % 5 == 0}
LITERALS = {IDS[place]: WORDS[place - 100 * (IDS[place] in PLANTED)] for place in HALF}

SOURCE = Wordnet([Synset([ENGLISH[place]], IDS[place], gloss=GLOSSES[place]) for place in range(SIZE)], "en")
DICTIONARY = Wordnet([Synset([WORDS[place]], IDS[place]) for place in range(SIZE // 2)], "fi")
WORDNET = Wordnet([Synset([literal], each) for each, literal in LITERALS.items()], "fi")


def knowing(line):
    return 10 if RIGHT.get(line.gloss) == line.word else 0


def is_control(line):
    return line.gloss in GLOSSES[: SIZE // 2]
