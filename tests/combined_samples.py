"""Small wordnets for the combined method: one written out, and random ones."""

import random
from xml.sax.saxutils import escape

from synclean import Knowledge, Relation, Synset, Wordnet
from synclean.checking.combined.measuring import second_round
from synclean.checking.combined.model.weights import shipped_weights
from synclean.checking.combined.preparing import first_rounds, prepare
from synclean.running.progress import no_progress
from synclean.wordnet.model import Sense

SHORE, BANK, CONTEST, LIGHTER, WATER, COIL, ACCOUNTANT = (f"0000000{number}-n" for number in range(1, 8))

# Each synset: its gloss, and its words with their sense's rank and count.
ENGLISH = {
    SHORE: ("sloping land beside water", [("bank", 1, 25)]),
    BANK: ("a firm that keeps and lends money", [("bank", 2, 20)]),
    CONTEST: ("a formal contest between teams", [("match", 2, 7)]),
    LIGHTER: ("a stick that lights when struck", [("match", 1, 9)]),
    WATER: ("a natural flow of ground water", [("spring", 2, 1), ("fountain", 1, 3)]),
    COIL: ("an elastic metal device", [("spring", 1, 8)]),
    ACCOUNTANT: ("one who keeps business accounts", [("accountant", 1, 2)]),
}
FRENCH = {
    SHORE: ["rive", "berge", "rivage"],
    BANK: ["banque"],
    CONTEST: ["match", "rencontre", "partie"],
    LIGHTER: ["allumette"],
    WATER: ["source", "fontaine", "point d'eau", "ressort"],  # the last is the error
    COIL: ["ressort"],
    ACCOUNTANT: ["comptable"],
}
REFERENCES = {
    "spa": {SHORE: ["ribera", "orilla"], BANK: ["banco"], CONTEST: ["partido"], WATER: ["fuente"], COIL: ["resorte"]},
    "ita": {
        SHORE: ["riva"],
        BANK: ["banca"],
        CONTEST: ["partita", "incontro"],
        WATER: ["sorgente"],
        ACCOUNTANT: ["contabile"],
    },
}


def tab(lang, synsets):
    rows = (f"{synset}\tlemma\t{literal}\n" for synset, literals in synsets.items() for literal in literals)
    return f"# Sample {lang}\t{lang}\t-\tMIT\n" + "".join(rows)


def lmf(synsets=ENGLISH, lexicon="omw-en", lang="en"):
    """The synsets have the ILIs i1, i2 and so on."""
    entries, elements = [], []
    for number, (synset, (gloss, words)) in enumerate(synsets.items(), 1):
        for place, (word, rank, count) in enumerate(words):
            entries.append(
                f'<LexicalEntry id="{lexicon}-w{number}-{place}" index="{word}">'
                f'<Lemma writtenForm="{word}" partOfSpeech="n"/>'
                f'<Sense id="{lexicon}-s{number}-{place}" synset="{lexicon}-{synset}" n="{rank}">'
                f"<Count>{count}</Count></Sense></LexicalEntry>"
            )
        elements.append(
            f'<Synset id="{lexicon}-{synset}" ili="i{number}" partOfSpeech="n">'
            f"<Definition>{escape(gloss)}</Definition></Synset>"
        )
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.4.dtd">\n'
        '<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">\n'
        f'<Lexicon id="{lexicon}" label="Sample {lang}" language="{lang}" email="-" license="MIT" version="1">\n'
        + "\n".join(entries + elements)
        + "\n</Lexicon></LexicalResource>\n"
    )


def french(**changes):
    return Wordnet([Synset(literals, synset) for synset, literals in (FRENCH | changes).items()], "fr")


def random_world(seed, size=120, vocabulary=None):
    """A wordnet to check, a source and two references, all with ambiguous words. The source lacks some synsets."""
    chance = random.Random(seed)
    ids = [f"{200 * number:08d}-{chance.choice('nnva')}" for number in range(size)]

    def words(letters):
        return sorted({"".join(chance.choices(letters, k=chance.randint(3, 6))) for _ in range(size)})

    def synsets(pool, share):
        return [Synset(chance.sample(pool, chance.randint(1, 4)), each) for each in ids if chance.random() < share]

    english = words("abcdef")
    source = synsets(english, 0.9)
    for synset in source:
        synset.gloss = " ".join(chance.sample(english, 5))
        synset.relations = [Relation("hypernym", chance.choice(ids))]
        synset.senses = [Sense(chance.randint(1, 4), chance.randint(0, 9)) for _ in synset.literals]
    references = [Wordnet(synsets(words("abcilo"), 0.6), lang) for lang in ("es", "fi")]
    return Wordnet(synsets(vocabulary or words("abcirs"), 1), "fr"), Wordnet(source, "en"), references


def by_pair(result):
    return {(row.synset, row.literal): row for row in result.rows()}


def features_of(synsets, asked, source, references):
    """The features of the asked synsets' pairs, in a French wordnet that has these synsets."""
    selection = Knowledge(source, list(references)).select(synsets, "fr")
    context, _ = prepare(synsets, selection, shipped_weights(), no_progress)
    (first,) = first_rounds(context, asked)
    return second_round(first, context, None).features
