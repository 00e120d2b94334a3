"""The default method's similarity: a weighted mean over whichever views there is evidence for."""

from typing import NamedTuple

import numpy as np

from synclean.grouping.combined import views
from synclean.grouping.combined.adapter import Adapter
from synclean.grouping.combined.corpus_views import CorpusViews
from synclean.grouping.combined.encoder import ENGLISH_MODEL, MULTILINGUAL_MODEL, Encoder, Encodings
from synclean.grouping.combined.sense_tree import Calibration
from synclean.grouping.contexts import Contexts
from synclean.grouping.linking.links import LinkWeights
from synclean.grouping.similarity import Matrix, Similarity, mean_cosine
from synclean.numeric.arrays import Floats, Ints, unit_rows
from synclean.text.languages import written_without_spaces

REACH = 100  # tokens on each side; a homonym's topic may show far from it

_NEAR_WORDS = 3


class Profile(NamedTuple):
    """The settings for one kind of evidence. `training/group/accuracy.py` cross-validates the thresholds."""

    weights: dict[str, float]
    calibration: Calibration
    links: LinkWeights
    with_senses: Calibration | None = None  # only where the fit to synsets is good enough to shape the groups


_FROM_LINES = {"words": 1.0, "slots": 0.2, "characters": 2.0, "character slots": 0.4, "tags": 0.1}
_FROM_CORPUS = {"topic": 1.0, "near words": 0.5, "substitutes": 0.5}


def _scaled(weights: dict[str, float], factor: float) -> dict[str, float]:
    return {name: weight * factor for name, weight in weights.items()}


def _encoded(meaning: float, keyword: float, topic: float, lines: float) -> dict[str, float]:
    weights = {"encoded meaning": meaning, "encoded keyword": keyword, "encoded topic": topic, "topic": 0.15}
    return weights | _scaled(_FROM_LINES, lines)


PROFILES = {
    "lines": Profile(
        _FROM_LINES,
        Calibration(threshold=1.0, doubt=1.6, minority=0.1),
        LinkWeights(mean=10.8, best=0.5, definition=0, examples=0.8, relations=1.0, floor=-0.12),
    ),
    "corpus": Profile(
        _FROM_CORPUS | _scaled(_FROM_LINES, 0.6),
        Calibration(threshold=1.0, doubt=1.6, minority=0.1, self_training=True),
        LinkWeights(mean=4.9, best=0.4, definition=0, examples=0.8, relations=1.0, floor=0),
    ),
    "encoder": Profile(
        _encoded(meaning=0, keyword=1.0, topic=0.1, lines=0.15),
        Calibration(threshold=0.84, doubt=0.3, minority=0.1),
        LinkWeights(mean=4.6, best=3.7, definition=13.0, examples=0.6, relations=0.9, floor=7.8),
        Calibration(threshold=0.82, doubt=0.15, minority=0.05),
    ),
    ENGLISH_MODEL: Profile(
        _encoded(meaning=1.0, keyword=0.4, topic=0.1, lines=0.15),
        Calibration(threshold=0.8, doubt=0.3, minority=0.1),
        LinkWeights(mean=7.7, best=2.0, definition=6.7, examples=0.7, relations=1.0, floor=5.6),
        Calibration(threshold=0.84, doubt=0.3, minority=0.1),
    ),
    MULTILINGUAL_MODEL: Profile(
        _encoded(meaning=1.0, keyword=0.5, topic=0.2, lines=0.2),
        Calibration(threshold=0.86, doubt=0.5, minority=0.08),
        LinkWeights(mean=6.3, best=0.3, definition=9.1, examples=0.2, relations=1.0, floor=6.0),
        Calibration(threshold=0.78, doubt=0.3, minority=0.1),
    ),
}


def profile_for(corpus: CorpusViews | None, encoder: Encoder | None) -> Profile:
    if encoder and encoder.adapter:
        return PROFILES.get(encoder.adapter.model, PROFILES[MULTILINGUAL_MODEL])
    return PROFILES["encoder" if encoder else "corpus" if corpus else "lines"]


def line_views(contexts: Contexts, lang: str, lemma: str, corpus: CorpusViews | None) -> dict[str, Matrix]:
    contexts = contexts.within(REACH)
    found = {"words": views.bag_of_words(contexts), "slots": views.slots(contexts)}
    if written_without_spaces(lang):  # words that share a character are often related
        characters = contexts.characters()
        found |= {"characters": views.bag_of_words(characters), "character slots": views.slots(characters)}
        if any(contexts.tags):
            found["tags"] = views.slots(contexts, by_tag=True)
    if corpus:
        lemmas = corpus.lemmas(contexts)
        emphasis = corpus.emphasis(lemma)
        found["topic"] = corpus.topic(contexts, lemmas) @ emphasis
        found["near words"] = corpus.topic(contexts.words.within(_NEAR_WORDS), lemmas) @ emphasis
        found["substitutes"] = corpus.substitutes(contexts, lemmas)
    return found


def combined_similarity(found: dict[str, Matrix], profile: Profile) -> Similarity:
    return mean_cosine([(weight, found[name]) for name, weight in profile.weights.items() if name in found])


def encoder_views(encodings: Encodings, lines: int, adapter: Adapter | None) -> dict[str, Matrix]:
    """Without what all tokens of the word's own `lines` share, which differs from model to model."""
    shared = encodings.contexts[:lines].mean(axis=0, dtype=np.float32)
    found: dict[str, Matrix] = {"encoded meaning": adapter.meanings(encodings.keywords)} if adapter else {}
    return found | {"encoded keyword": encodings.keywords - shared, "encoded topic": encodings.contexts - shared}


def definition_cosines(encodings: Encodings, lines: int, definitions: Ints) -> Floats:
    """Of each line's keyword with the text of each definition, given the definitions' places."""
    keywords, texts = encodings.keywords[:lines], encodings.contexts[definitions]
    return unit_rows(keywords.astype(np.float32)) @ unit_rows(texts.astype(np.float32)).T
