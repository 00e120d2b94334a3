"""Choosing each pair's reason: of the things that can truly be said of it, the one that weighs most in its score."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from synclean.checking.combined.measuring import Measured
from synclean.checking.combined.reasons.sentences import Sentences
from synclean.checking.combined.scoring import Scored
from synclean.checking.results import Verdict
from synclean.checking.settings import DEFAULT_THRESHOLD
from synclean.numeric.arrays import Bools, Floats


class Reason(NamedTuple):
    """A stable code, such as `other_sense`, and the sentence that an editor reads."""

    kind: str
    text: str


class _Claim(NamedTuple):
    """The part of a score that a kind of reason explains."""

    groups: tuple[str, ...]  # How the names of the groups of features that it speaks for begin.
    head_start: float = 0  # In log-odds. A reason that names a meaning tells an editor more than a vague one.


_NO_SIGN = "no_sign"
_MEANINGS = ("dictionary", "meaning", "colexification", "trust", "translation", "cognates")
_CONTEXTS = ("contexts", "cluster")
_CLAIMS = {
    "malformed": _Claim((), 100),
    "other_sense": _Claim((*_MEANINGS, *_CONTEXTS, "sense", "coverage"), 1),
    "other_part_of_speech": _Claim(_MEANINGS, 0.5),
    "other_meaning": _Claim(_MEANINGS, 0.3),
    "other_translation": _Claim(("bilingual",)),
    "unlike_synonyms": _Claim(("dictionary",)),
    "stray_name": _Claim(("shape", "source_spelling"), 0.5),
    "untranslated": _Claim(("shape", "source_spelling")),
    "fragment": _Claim(("shape",)),
    "other_contexts": _Claim(_CONTEXTS),
    "word_for_word": _Claim((), -1),
    "overused": _Claim((), -2),
    "unlike_meaning": _Claim(("encoder",), -0.5),
    "in_dictionary": _Claim((), 100),
    "translation": _Claim(("bilingual",), 0.5),
    "cognate": _Claim(("cognates",), 0.3),
    "like_source": _Claim(("source_spelling",)),
    "languages_agree": _Claim(("colexification", "dictionary_colexification")),
    "related_meaning": _Claim(("meaning", "related", "dictionary_meaning")),
    "like_synonyms": _Claim(("synonyms", "dictionary_overall")),
    "like_contexts": _Claim(_CONTEXTS),
    "word_family": _Claim(("pieces", "dictionary_pieces")),
    "like_meaning": _Claim(("encoder",)),
    "only_sense": _Claim((), -1),
}


def reasons_for(measured: Measured, scored: Scored, verdicts: Sequence[Verdict]) -> list[Reason]:
    """A threshold or `--top` may give a verdict that the evidence does not lean to. The reason then says both."""
    against = _weightiest(scored.signs.against, scored.contributions, 1)
    in_favour = _weightiest(scored.signs.in_favour, scored.contributions, -1)
    is_doubtful = (scored.scores >= DEFAULT_THRESHOLD).tolist()
    sentences, reasons = Sentences(measured), []
    for pair, verdict in enumerate(verdicts):
        if verdict == "unknown":
            kind, start = "no_evidence", ""
        elif verdict == "suspect" and against[pair] != _NO_SIGN:
            kind, start = against[pair], ""
        elif verdict == "suspect":
            kind, start = in_favour[pair], "flagged by its score alone: "
        elif against[pair] != _NO_SIGN and (is_doubtful[pair] or in_favour[pair] == _NO_SIGN):
            kind, start = against[pair], "not among the worst, though: "
        else:
            kind, start = in_favour[pair], ""
        reasons.append(Reason(kind, start + getattr(sentences, kind)(pair)))
    return reasons


def _weightiest(signs: Mapping[str, Bools], contributions: Mapping[str, Floats], direction: int) -> list[str]:
    speaks_for, head_starts = _claims_on(tuple(signs), tuple(contributions))
    is_true = np.array(list(signs.values()))
    weights = direction * speaks_for @ np.array(list(contributions.values())) + head_starts
    places = np.where(is_true, weights.round(5), -np.inf).argmax(axis=0)
    kinds = [*signs, _NO_SIGN]
    return [kinds[place] for place in np.where(is_true.any(axis=0), places, -1).tolist()]


@cache
def _claims_on(kinds: tuple[str, ...], groups: tuple[str, ...]) -> tuple[Floats, Floats]:
    """A row for each kind: whether it speaks for each group of features, and its head start."""
    claims = [_CLAIMS[kind] for kind in kinds]
    speaks_for = np.array([[group.startswith(claim.groups) for group in groups] for claim in claims], float)
    return speaks_for, np.array([[claim.head_start] for claim in claims], float)
