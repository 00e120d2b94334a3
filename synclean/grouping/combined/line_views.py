"""All the views of a word's lines, by name. A view describes each line by one kind of feature."""

import numpy as np

from synclean.grouping.combined import views
from synclean.grouping.combined.adapter import Adapter
from synclean.grouping.combined.corpus_views import CorpusViews
from synclean.grouping.combined.encoder import Encodings
from synclean.grouping.contexts import Contexts
from synclean.grouping.similarity import Matrix
from synclean.text.languages import written_without_spaces

REACH = 100  # tokens on each side; a homonym's topic may show far from it

_NEAR_WORDS = 3


def plain_views(contexts: Contexts, lang: str, lemma: str, corpus: CorpusViews | None) -> dict[str, Matrix]:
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


def encoder_views(encodings: Encodings, lines: int, adapter: Adapter | None) -> dict[str, Matrix]:
    """Without what all tokens of the word's own `lines` share, which differs from model to model."""
    shared = encodings.contexts[:lines].mean(axis=0, dtype=np.float32)
    found: dict[str, Matrix] = {"encoded meaning": adapter.meanings(encodings.keywords)} if adapter else {}
    return found | {"encoded keyword": encodings.keywords - shared, "encoded topic": encodings.contexts - shared}
