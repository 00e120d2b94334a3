"""From scores to verdicts, by the threshold, the number of flags that was asked for, and what is settled."""

from collections.abc import Sequence

import numpy as np

from synclean.checking.combined.as_given import AsGiven
from synclean.checking.results import Verdict
from synclean.checking.settings import CheckSettings
from synclean.numeric.arrays import Bools, Floats


def verdicts_of(parts: Sequence[AsGiven], scores: Sequence[Floats], settings: CheckSettings) -> list[list[Verdict]]:
    """A verdict for each given literal of each part. `scores` are those of the pairs."""
    every_score = np.concatenate([[], *(given.scores(each) for given, each in zip(parts, scores, strict=True))])
    is_suspect = every_score >= settings.threshold_in_use
    if settings.top:
        is_suspect = _worst_open(parts, every_score, is_suspect, settings)
    names: list[Verdict] = ["fits", "suspect", "unknown"]
    codes = np.where(np.isnan(every_score), 2, is_suspect)
    ends = np.cumsum([len(given.literals) for given in parts], dtype=np.int64)
    return [[names[code] for code in part.tolist()] for part in np.split(codes, ends)[:-1]]


def _worst_open(parts: Sequence[AsGiven], scores: Floats, past_threshold: Bools, settings: CheckSettings) -> Bools:
    """The `top` highest scores, in the table's order. A settled pair does not use one up."""
    listed = [(given.proofread[place].given, literal) for given in parts for place, literal in given.literals]
    is_settled = np.array([literal in (synset.settled or ()) for synset, literal in listed], bool)
    may_be_flagged = ~np.isnan(scores) if settings.threshold is None else past_threshold
    ranked = sorted(
        np.flatnonzero(may_be_flagged & ~is_settled).tolist(),
        key=lambda pair: (-scores[pair], listed[pair][0].id_of(listed[pair][1]), listed[pair][1]),
    )
    is_suspect = past_threshold & is_settled
    is_suspect[ranked[: settings.top]] = True
    return is_suspect
