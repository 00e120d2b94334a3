"""Opening weights of format 1, which release 0.1 wrote.

Such a file is that release's sixteen networks, of which `learn` has corrected the linear part of some. The correction
is what the user's decisions taught, so it is carried over to today's network, feature by feature.
"""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np

from synclean.checking.combined.model.network import Network

FORMAT_1 = "synclean-weights-1"

_UNCORRECTED = Path(__file__).with_name("linear-1.npz")  # The linear parts as release 0.1 shipped them.

# Where a feature, or else its group, has another name today. Those that are no longer measured are dropped.
_RENAMED = {
    "meaning_by_relations.closest": "meaning.closest_by_relations",
    "meaning_by_relations.mean": "meaning.mean_by_relations",
    "meaning_of_family.synsets": "pieces.relatives",
    "shared_words.agree": "colexification.agree",
    "shared_words.could_agree": "colexification.could_agree",
    "shared_words.agree_share": "colexification.best",
    "shared_words.of_literal": "colexification.mean",
    "shared_words_trusted.agree": "colexification_trusted.agree",
    "shared_words_trusted.could_agree": "colexification_trusted.could_agree",
    "shared_words_trusted.agree_share": "colexification_trusted.best",
    "shared_words_trusted.of_literal": "colexification_trusted.mean",
    "shared_words.dice": "colexification.best",
    "shared_words.mean_dice": "colexification.mean",
    "shared_words_trusted.dice": "colexification_trusted.best",
    "shared_words_trusted.mean_dice": "colexification_trusted.mean",
    "sense.usual": "coverage.as_rivals",
    "sense.translated": "coverage.beside_rivals",
    "meaning_of_family": "pieces",
    "meaning_overall.closeness": "meaning.mean",
    "translation_trusted": "translation",
    "synonyms_trusted": "synonyms",
    "fellows": "contexts_synonyms",
}


def from_format_1(arrays: Mapping[str, Any], shipped: Network) -> tuple[Network, float | None]:
    """Today's network with the file's correction, and the share of errors that was learned with it."""
    adapted = str(arrays["adapted_for"]).split()
    if not adapted:
        return shipped, None
    places = {name: place for place, name in enumerate(shipped.names)}
    corrections = []
    with np.load(_UNCORRECTED) as uncorrected:
        for inputs in adapted:
            learned = np.zeros(len(shipped.linear))
            for name, change in zip(
                arrays[f"{inputs}/names"], arrays[f"{inputs}/linear"] - uncorrected[inputs], strict=True
            ):
                # Both networks take features in standard deviations, so a weight keeps its meaning.
                if (today := _name_today(str(name))) in places:
                    learned[places[today]] += change
            corrections.append(learned)
    error_rate = fmean(float(arrays[f"{inputs}/error_rate"]) for inputs in adapted)
    return replace(shipped, linear=shipped.linear + np.mean(corrections, axis=0)), error_rate


def _name_today(name: str) -> str:
    group, _, feature = name.partition(".")
    feature = feature.replace("fellow", "synonym").replace("given_term", "given_word")
    return _RENAMED.get(name) or f"{_RENAMED.get(group, group)}.{feature}"
