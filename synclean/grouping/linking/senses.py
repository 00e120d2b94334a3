"""A wordnet's senses of a word, each written as a few lines that can be compared with the concordance's."""

import re
from collections import defaultdict
from typing import NamedTuple
from weakref import WeakKeyDictionary

from synclean.concordance.model import Line
from synclean.grouping.words import WordLines
from synclean.text.keys import fold, literal_key, strip_notation
from synclean.text.languages import written_without_spaces
from synclean.text.lemmas import remembering_lemmatiser
from synclean.wordnet.model import Synset, Wordnet

_BROADER = ("hypernym", "instance_hypernym", "similar")
_MOST_EXAMPLES = 4
_MOST_RELATED_WORDS = 8
_WORD = re.compile(r"\w+")

_INDEXES: WeakKeyDictionary[Wordnet, dict[str, list[Synset]]] = WeakKeyDictionary()


class Sense(NamedTuple):
    synset: Synset
    lines: list[Line]  # its definition, then its examples
    own_examples: int  # how many examples use this word rather than a synonym


def senses_of(word: WordLines, wordnet: Wordnet, lang: str) -> list[Sense]:
    """In the order of their ids: the wordnet's sense order and counts are never used."""
    index = _index(wordnet)
    synsets = index.get(literal_key(word.lemma, wordnet.lang)) or index.get(literal_key(word.usual_form, wordnet.lang))
    fitting = [synset for synset in synsets or () if not word.pos or synset.part_of_speech in ("", word.pos)]
    return [
        Sense(synset, [_definition(synset, word, wordnet), *_examples(synset, word, lang)], _own_examples(synset, word))
        for synset in sorted(fitting, key=lambda synset: synset.id)
    ]


def _index(wordnet: Wordnet) -> dict[str, list[Synset]]:
    if (known := _INDEXES.get(wordnet)) is not None:
        return known
    index = defaultdict(list)
    for synset in wordnet.synsets:
        for key in {literal_key(literal, wordnet.lang) for literal in synset.literals}:
            index[key].append(synset)
    return _INDEXES.setdefault(wordnet, dict(index))


def _definition(synset: Synset, word: WordLines, wordnet: Wordnet) -> Line:
    """`bank (cant, camber, slope): a slope in the turn of a road`."""
    broader = [wordnet.get(target) for kind, target in sorted(synset.relations) if kind in _BROADER][:2]
    literals = [literal for near in (synset, *broader) if near for literal in sorted(near.literals)]
    related = [name for name in dict.fromkeys(map(strip_notation, literals)) if name.lower() != word.lemma.lower()]
    names = ", ".join(related[:_MOST_RELATED_WORDS])
    return Line("", word.usual_form, f"({names})" * bool(names) + f": {synset.gloss}" * bool(synset.gloss))


def _examples(synset: Synset, word: WordLines, lang: str) -> list[Line]:
    """With the word in the place of whichever literal they use."""
    keys = sorted({literal_key(literal, lang) for literal in synset.literals}, key=lambda key: (-len(key), key))
    lines = []
    for example in synset.examples:
        if span := find_literal(example, keys, lang):
            lines.append(Line(example[: span[0]].strip(' "'), word.usual_form, example[span[1] :].strip(' "')))
    return lines[:_MOST_EXAMPLES]


def _own_examples(synset: Synset, word: WordLines) -> int:
    stem = word.lemma.lower()[: max(3, len(word.lemma) - 1)]
    return sum(stem in example.lower() for example in synset.examples)


def find_literal(text: str, keys: list[str], lang: str) -> tuple[int, int] | None:
    if written_without_spaces(lang):
        return next(((text.index(key), text.index(key) + len(key)) for key in keys if key in text), None)
    lemmatise = remembering_lemmatiser(lang)
    words = list(_WORD.finditer(text))
    readings = [{form, lemmatise(form)} for form in (fold(found[0], lang) for found in words)]
    for parts in filter(None, map(_WORD.findall, keys)):
        for start in range(len(words) - len(parts) + 1):
            if all(part in readings[start + step] for step, part in enumerate(parts)):
                return words[start].start(), words[start + len(parts) - 1].end()
    return None
