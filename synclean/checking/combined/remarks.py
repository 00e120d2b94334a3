"""Telling the user what was used, what was left out, and what would help."""

import numpy as np

from synclean.checking.combined.judge import Judge
from synclean.checking.combined.survey import Survey
from synclean.checking.results import corpus_evidence
from synclean.checking.settings import CheckSettings
from synclean.corpus.corpus import Corpus

_FEWEST_TO_STATE_RATE = 200  # synsets
_ITSELF = "the wordnet itself"
COPY = "The reference {} is left out: it may be a copy of this wordnet, and would vouch for its errors."
SOURCE_IN_SAME_LANGUAGE = "The source is left out: it is in the wordnet's own language."
UNTIED_SYNSET = (
    "Give the synset's id, its ILI, or its source words and gloss, and the source and references can judge it."
)
_NO_SOURCE = (
    "A source wordnet would help much: name the one that this was translated from with --source, "
    "or fetch the English one with --source omw-en:1.4 --download."
)
_NO_REFERENCES = "Wordnets in other languages would help: name files or a folder of them with --reference."
_NO_CORPUS = "A corpus would help: name one with --corpus."


def evidence_used(survey: Survey, corpus: Corpus | None) -> list[str]:
    concepts, evidence = survey.concepts, corpus_evidence(corpus.word_count) if corpus else []
    if survey.synsets:
        evidence.append(_ITSELF)
    if survey.synsets and min(survey.nodes) >= concepts.none:
        return evidence
    if concepts.source_name:
        evidence.append(f"source ({concepts.source_name})")
    if concepts.reference_names:
        names = (lang or name for lang, name in zip(concepts.reference_langs, concepts.reference_names, strict=True))
        evidence.append(f"references ({', '.join(names)})")
    return evidence or [_ITSELF]


def remarks_on(survey: Survey, corpus: Corpus | None) -> list[str]:
    concepts = survey.concepts
    remarks = [*(corpus.summary().remarks if corpus else ()), *survey.remarks]
    in_source = concepts.in_source[survey.concepts_of(np.array(survey.nodes, np.int64))]
    if concepts.source_name and (
        lacking := sorted(s.id for s, has in zip(survey.synsets, in_source, strict=True) if not has)
    ):
        example = f", such as {lacking[0]}" if lacking[0] else ""
        remarks.append(f"Synsets that the source lacks are judged without it ({len(lacking):,} of them{example}).")
        if not survey.ties_by_id:
            remarks.append("The ids are not the source's; they may be from another version of WordNet.")
    if not survey.remarks:
        missing = {_NO_SOURCE: concepts.source_name, _NO_CORPUS: corpus, _NO_REFERENCES: concepts.reference_names}
        can_be_tied = bool(survey.synsets)
        remarks += [hint for hint, given in missing.items() if not given and (can_be_tied or hint == _NO_CORPUS)][:1]
    return remarks


def weights_remark(judge: Judge) -> list[str]:
    adapted_for = judge.examiner.weights.adapted_for
    if not adapted_for or judge.usual_inputs.name in adapted_for.split():
        return []
    return [f"The weights were learned with other inputs ({adapted_for}), so what was learned is not used."]


def rate_remark(judge: Judge, settings: CheckSettings) -> list[str]:
    if settings.error_rate is not None or len(judge.survey.synsets) < _FEWEST_TO_STATE_RATE:
        return []
    return [
        f"Scores assume that about {judge.estimated_rate:.0%} of the literals are wrong; --error-rate overrides that."
    ]
