"""The kinds of evidence. Each is a function that gives named figures for every pair; NaN is no evidence."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from synclean.checking.combined.evidence import corpus, meaning, references, source, spelling, wordnet
from synclean.checking.combined.evidence.figures import Figures


class Kind(NamedTuple):
    name: str
    measure: Callable[[Any], Figures]
    needs: str = ""  # `source`, `references`, `either` or nothing


# These take an `Elsewhere` in which every pair counts the same. They decide how far each pair is trusted.
FIRST_ROUND = (
    Kind("shape", spelling.shape),
    Kind("ending", spelling.ending),
    Kind("source_spelling", spelling.beside_source_words),
    Kind("ambiguity", wordnet.ambiguity),
    Kind("synonyms", wordnet.synonyms),
    Kind("sense", source.sense, "source"),
    Kind("translation", source.translation, "source"),
    Kind("cognates_nearby", source.cognates_nearby, "source"),
    Kind("coverage", references.coverage, "references"),
    Kind("cognates", references.cognates, "references"),
    Kind("cognates_elsewhere", references.cognates_elsewhere, "references"),
    Kind("shared_words", references.shared_words, "references"),
)
# These take one in which each pair counts by that trust.
SECOND_ROUND = (
    Kind("trust", wordnet.trust),
    Kind("synonyms_trusted", wordnet.synonyms),
    Kind("related", wordnet.related),
    Kind("translation_trusted", source.translation, "source"),
    Kind("gloss", source.gloss, "source"),
    Kind("shared_words_trusted", references.shared_words, "references"),
    Kind("equivalents", references.equivalents, "references"),
    Kind("meaning_by_relations", meaning.by_relations, "source"),
    Kind("meaning_of_family", meaning.family, "either"),
    Kind("meaning", meaning.other_synsets, "either"),
    Kind("meaning_overall", meaning.overall, "either"),
)
# These take an `InCorpus`.
FROM_CORPUS = (
    Kind("frequency", corpus.frequency),
    Kind("cluster", corpus.cluster),
    Kind("fellows", corpus.fellows),
    Kind("contexts", corpus.contexts),
    Kind("contexts_rivals", corpus.rival_contexts),
    Kind("contexts_meaning", corpus.meaning, "either"),
)


def measure(kinds: Iterable[Kind], subject: Any, has_source: bool, has_references: bool) -> Figures:
    """The figures of each kind whose input is there, named `kind.figure`."""
    available = {"": True, "source": has_source, "references": has_references, "either": has_source or has_references}
    return {
        f"{kind.name}.{name}": values
        for kind in kinds
        if available[kind.needs]
        for name, values in kind.measure(subject).items()
    }
