"""Telling the user what was used, what was left out, and what would help."""

from collections.abc import Sequence

from synclean.checking.combined.context import Context
from synclean.checking.combined.tables.pairs import Pairs
from synclean.checking.results import corpus_evidence
from synclean.wordnet.ids import describe_numbering

_NOTHING_INSTALLED = (
    "A source wordnet and references would help much: synclean download fetches them, "
    "or name your own with --source and --reference."
)
_UNTIED = "Give the synset's id with --id, or its source words and gloss, and the source and references can judge it."
_NO_LANGUAGE = "Name the language with --lang, so that its spelling and any dictionary can be used."
_NO_CORPUS = "A corpus would help: name one with --corpus."


def _is_tied(parts: Sequence[Pairs]) -> bool:
    return any((pairs.concept != pairs.concepts.none).any() for pairs in parts)


def evidence_used(context: Context, parts: Sequence[Pairs]) -> list[str]:
    knowledge = context.wordnet.knowledge
    evidence = corpus_evidence(context.usage.corpus.word_count) if context.usage else []
    if context.wordnet.synsets:
        evidence.append("the wordnet itself")
    if _is_tied(parts):
        evidence += knowledge.evidence
    elif knowledge.dictionary:  # It can still tell whether a synset's words mean the same.
        evidence.append(f"dictionary ({', '.join(knowledge.dictionary.names)})")
    if any(synset.translations for pairs in parts for synset in pairs.synsets) and context.wordnet.concepts.source_name:
        evidence.append("the request's translations")
    if context.text_vectors:
        evidence.append(f"encoder ({context.text_vectors.model.rpartition('/')[2]})")
    return evidence or ["spelling"]


def remarks_on(context: Context, parts: Sequence[Pairs], guessed_lang: str, lacks_defaults: bool) -> list[str]:
    """What the inputs gave cause to say, and then at most one hint, for what would help most."""
    knowledge = context.wordnet.knowledge
    remarks = [*(context.usage.corpus.summary().remarks if context.usage else ()), *knowledge.remarks]
    if guessed_lang:
        remarks.append(f"The language is taken to be '{guessed_lang}'; --lang corrects that.")
    has_knowledge = bool(knowledge.concepts.source_name or knowledge.foreign)
    if has_knowledge and not context.wordnet.synsets and not _is_tied(parts):
        named = [synset for pairs in parts for synset in pairs.synsets if synset.id or synset.ili]
        cause = describe_numbering(named) or "the source lacks its id"
        remarks.append(f"The synset is judged without the source and references: {cause}." if named else _UNTIED)
    elif lacks_defaults:
        remarks.append(_NOTHING_INSTALLED)
    elif has_knowledge and not knowledge.lang:
        remarks.append(_NO_LANGUAGE)
    elif not context.usage:
        remarks.append(_NO_CORPUS)
    return remarks
