"""The default method's similarity: a weighted mean over whichever views there is evidence for."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from synclean.arrays import Floats, Ints, unit_rows
from synclean.grouping import views
from synclean.grouping.contexts import Contexts
from synclean.grouping.corpus_views import CorpusViews
from synclean.grouping.encoder import ENGLISH_MODEL, Encoder, Encodings
from synclean.grouping.linking import LinkWeights
from synclean.grouping.sense_tree import Calibration
from synclean.grouping.similarity import Matrix, Similarity, mean_cosine
from synclean.languages import written_without_spaces

REACH = 100  # tokens on each side; a homonym's topic may show far from it
PROJECTION_FILE = Path(__file__).with_name("english_projection.npy")

_NEAR_WORDS = 3


class Profile(NamedTuple):
    """The settings for one kind of evidence. `benchmarks/group_accuracy.py` cross-validates the thresholds."""

    weights: dict[str, float]
    calibration: Calibration
    links: LinkWeights
    with_senses: Calibration | None = None  # only where the fit to synsets is good enough to shape the groups


_FROM_LINES = {"words": 1.0, "slots": 0.2, "characters": 2.0, "character slots": 0.4, "tags": 0.1}
_FROM_CORPUS = {"topic": 1.0, "near words": 0.5, "substitutes": 0.5}


def _scaled(weights: dict[str, float], factor: float) -> dict[str, float]:
    return {name: weight * factor for name, weight in weights.items()}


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
        {"encoded keyword": 1.0, "encoded topic": 0.1, "topic": 0.15} | _scaled(_FROM_LINES, 0.15),
        Calibration(threshold=0.86, doubt=0.3, minority=0.1),
        LinkWeights(mean=4.4, best=3.0, definition=12.9, examples=0.6, relations=0.9, floor=7.0),
        Calibration(threshold=0.82, doubt=0.15, minority=0.05),
    ),
}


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


def encoder_views(encodings: Encodings, lines: int) -> dict[str, Matrix]:
    """Without what all tokens of the word's own `lines` share, which differs from model to model."""
    shared = encodings.contexts[:lines].mean(axis=0, dtype=np.float32)
    return {"encoded keyword": encodings.keywords - shared, "encoded topic": encodings.contexts - shared}


def definition_cosines(encodings: Encodings, lines: int, definitions: Ints) -> Floats:
    """Of each line's keyword with the text of each definition, given the definitions' places."""
    keywords, texts = encodings.keywords[:lines], encodings.contexts[definitions]
    return unit_rows(keywords.astype(np.float32)) @ unit_rows(texts.astype(np.float32)).T


def projected(vectors: Floats, projection: Floats) -> Floats:
    """A fitted map of low rank, which damps the directions in which uses of one sense differ."""
    return vectors + vectors @ projection[0] @ projection[1].T


def projection_for(encoder: Encoder | None) -> Floats | None:
    """Only the English model has one: fitted for the multilingual model, it helped no other language."""
    if encoder is None or not encoder.is_model(ENGLISH_MODEL):
        return None
    projection = np.load(PROJECTION_FILE).astype(np.float32)
    return projection if projection.shape[1] == encoder.width else None
