"""The default method's settings for each kind of evidence: how it weighs its views, builds its tree, cuts and links."""

import json
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from synclean.grouping.combined.corpus_views import CorpusViews
from synclean.grouping.combined.cut import CutWeights
from synclean.grouping.combined.encoder import ENGLISH_MODEL, Encoder
from synclean.grouping.combined.sense_tree import TreeSettings
from synclean.grouping.linking.links import LinkWeights
from synclean.grouping.linking.senses import Commonness
from synclean.grouping.similarity import Matrix, Similarity, mean_cosine

WEIGHTS = Path(__file__).with_name("weights.json")


class Fitted(NamedTuple):
    """The weights that `training/group/fit.py` fits for a profile."""

    links: LinkWeights
    cut: CutWeights  # for a word whose senses are not known
    cut_with_senses: CutWeights


class Profile(NamedTuple):
    """The settings for one kind of evidence."""

    name: str
    views: dict[str, float]  # each one's weight in the similarity of two lines
    tree: TreeSettings
    sense_share: float = 0  # of that similarity, what comes from fitting the same senses

    @property
    def fitted(self) -> Fitted:
        return read_fitted(WEIGHTS)[self.name]

    def similarity(self, found: dict[str, Matrix]) -> Similarity:
        """The weighted mean of two lines' cosines, over whichever views there is evidence for."""
        return mean_cosine([(weight, found[name]) for name, weight in self.views.items() if name in found])


_FROM_LINES = {"words": 1.0, "slots": 0.2, "characters": 2.0, "character slots": 0.4, "tags": 0.1}
_FROM_CORPUS = {"topic": 1.0, "near words": 0.5, "substitutes": 0.5}


def _scaled(weights: dict[str, float], factor: float) -> dict[str, float]:
    return {name: weight * factor for name, weight in weights.items()}


def _encoded(meaning: float, keyword: float, topic: float, lines: float) -> dict[str, float]:
    weights = {"encoded meaning": meaning, "encoded keyword": keyword, "encoded topic": topic, "topic": 0.15}
    return weights | _scaled(_FROM_LINES, lines)


LINES = Profile("lines", _FROM_LINES, TreeSettings(doubt=1.6, minority=0.1))
CORPUS = Profile(
    "corpus", _FROM_CORPUS | _scaled(_FROM_LINES, 0.6), TreeSettings(doubt=1.6, minority=0.1, self_training=True)
)
UNADAPTED = Profile("unadapted", _encoded(meaning=0, keyword=1.0, topic=0.1, lines=0.15), TreeSettings(0.3, 0.1))
ENGLISH = Profile("english", _encoded(meaning=1.0, keyword=0.4, topic=0.1, lines=0.15), TreeSettings(0.3, 0.1), 0.35)
MULTILINGUAL = Profile(
    "multilingual", _encoded(meaning=1.0, keyword=0.5, topic=0.2, lines=0.2), TreeSettings(0.2, 0.03), 0.15
)


def profile_for(corpus: CorpusViews | None, encoder: Encoder | None) -> Profile:
    if encoder is None:
        return CORPUS if corpus else LINES
    if encoder.adapter is None:
        return UNADAPTED
    return ENGLISH if encoder.adapter.model == ENGLISH_MODEL else MULTILINGUAL


@cache
def read_fitted(path: Path) -> dict[str, Fitted]:
    """Each profile's weights. They go by name, so a feature that the file lacks or has too many is an error."""
    return {name: _fitted(**stored) for name, stored in json.loads(path.read_bytes()).items()}


def _fitted(links: dict[str, Any], cut: dict[str, float], cut_with_senses: dict[str, float]) -> Fitted:
    links = links | {"prior": Commonness(**links["prior"])}
    return Fitted(LinkWeights(**links), CutWeights(**cut), CutWeights(**cut_with_senses))
