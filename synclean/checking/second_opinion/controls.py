"""Control pairs: questions whose answers the knowledge makes sure, by which a model is weighed.

Each control word is asked twice. `avocat` is right for a lawyer, and wrong for an advocate of a cause only if no
dictionary or reference connects the two. So a model gains nothing by liking common words, or by translating the source
words without reading the gloss.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from synclean.checking.combined.context import Context
from synclean.checking.combined.tables.wordnet import WordnetTable
from synclean.checking.second_opinion.questions import Question, question_about
from synclean.io.cache import fingerprint
from synclean.knowledge.concepts import PARTS_OF_SPEECH
from synclean.text.sounds import COGNATE, likeness, sounds_of

MOST_CONTROLS = 80

_CANDIDATES = 400  # Among so many sure pairs, those that have a rival are sought.
_UNRELATED = 0.2  # This is a cosine in the concepts' space.
_MAIN_SENSE = 0.5  # A dictionary is seldom mistaken about a sense that has this share of a source word's uses.
_TRUSTED = 0.7


class Control(NamedTuple):
    question: Question
    is_wrong: bool


_kept: WeakKeyDictionary[object, list[Control]] = WeakKeyDictionary()  # For as long as a served wordnet is.


class _Sure(NamedTuple):
    """A pair that is surely right."""

    node: int
    literal: str


def controls_for(context: Context) -> list[Control]:
    """Right and wrong pairs in turn. From a dictionary they are the same for every wordnet of its language."""
    if context.trusted not in _kept:
        _kept[context.trusted] = _made(context)
    return _kept[context.trusted]


def _made(context: Context) -> list[Control]:
    wordnet = context.wordnet
    sure = list(islice(_from_dictionary(wordnet), _CANDIDATES))
    if len(sure) < MOST_CONTROLS:
        sure += islice(_from_wordnet(context), _CANDIDATES)
    # A rival is the harder test. Any other meaning has to do where there are too few of them.
    rivals = ((pair, _rivals(wordnet, pair.node)) for pair in sure)
    others = ((pair, [other.node for other in sure[place + 1 : place + 20]]) for place, pair in enumerate(sure))
    controls: dict[str, list[Control]] = {}
    for pair, nodes in chain(rivals, others):
        wrong = next((node for node in nodes if _is_surely_wrong(context, pair, node)), None)
        if wrong is None:
            continue
        as_right, as_wrong = _question(wordnet, pair.node, pair.literal), _question(wordnet, wrong, pair.literal)
        if as_right and as_wrong and as_right != as_wrong:
            controls.setdefault(pair.literal, [Control(as_right, False), Control(as_wrong, True)])
        if 2 * len(controls) == MOST_CONTROLS:
            break
    return list(chain.from_iterable(controls.values()))


def _from_dictionary(wordnet: WordnetTable) -> Iterator[_Sure]:
    concepts, dictionary, weights = wordnet.concepts, wordnet.knowledge.dictionary, wordnet.dictionary_weights
    nodes = np.unique(wordnet.dictionary_nodes[weights == weights.max(initial=0)])
    words = concepts.words.cells(nodes)
    is_main = words.max(concepts.words.values[words.places]) >= _MAIN_SENSE
    for node in sorted(nodes[is_main].tolist(), key=lambda node: fingerprint(concepts.ids[node])):
        literal = dictionary.words(node)[0]
        if not concepts.spelling_number(literal):  # A name or a loanword tests no knowledge of the language.
            yield _Sure(node, literal)


def _from_wordnet(context: Context) -> Iterator[_Sure]:
    wordnet, trusted = context.wordnet, context.trusted.literals
    nodes = np.arange(len(trusted.starts) - 1).repeat(np.diff(trusted.starts))
    for cell in np.argsort(-trusted.values, kind="stable")[: np.count_nonzero(trusted.values >= _TRUSTED)]:
        node, key = int(nodes[cell]), wordnet.vocabulary.keys[trusted.columns[cell]]
        spellings = [each for each in wordnet.synset_at[node].literals if wordnet.vocabulary.key_of(each) == key]
        if spellings and not wordnet.concepts.spelling_number(key):
            yield _Sure(node, min(spellings))


def _rivals(wordnet: WordnetTable, node: int) -> Sequence[int]:
    return wordnet.concepts.rivals.cells(wordnet.concepts_of(np.array([node]))).columns.tolist()


def _is_surely_wrong(context: Context, pair: _Sure, node: int) -> bool:
    """Whether the node has the pair's part of speech, and nothing suggests that the word may have its meaning too."""
    wordnet, concepts, foreign = context.wordnet, context.wordnet.concepts, context.wordnet.knowledge.foreign
    if node == pair.node or wordnet.pos[node] != wordnet.pos[pair.node]:
        return False
    key = wordnet.vocabulary.key_of(pair.literal)
    senses = list(wordnet.knowledge.dictionary.senses(pair.literal))
    if pair.node not in senses:
        senses = [pair.node, *context.trusted.senses.cells(wordnet.vocabulary.numbers([key])).columns.tolist()]
    if node in senses:
        return False
    known, concept = wordnet.concepts_of(np.array(senses)), min(node, concepts.none)
    source_sounds = concepts.word_sounds[concepts.words.cells(np.array([concept])).columns]
    return not (
        (concepts.vectors[known] @ concepts.vectors[concept] > _UNRELATED).any()
        or (foreign.references.colexifying(known, np.full(len(known), concept)) & foreign.used_set).any()
        or (likeness(sounds_of([key] * len(source_sounds)), source_sounds) > COGNATE).any()
    )


def _question(wordnet: WordnetTable, node: int, literal: str) -> Question | None:
    concept, pos = min(node, wordnet.concepts.none), PARTS_OF_SPEECH[wordnet.pos[node]]
    words, gloss = wordnet.concepts.source_words(concept), wordnet.concepts.glosses[concept]
    if not words and (synset := wordnet.synset_at.get(node)):
        words, gloss = list(synset.source_words), synset.gloss
    return question_about(literal, wordnet.lang, pos, words, gloss)
