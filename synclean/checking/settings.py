"""The settings of a check."""

from dataclasses import dataclass
from typing import Literal

from synclean.io.settings import choices_of, require, require_types

Method = Literal["combined", "cluster"]
Context = Literal["all", "nouns-verbs", "nouns", "verbs", "adjective-before", "verb-after"]
Weighting = Literal["tfidf", "binary"]
Link = Literal["complete", "average", "single"]

DEFAULT_THRESHOLD = 0.38

_COMBINED_ONLY = ("threshold", "top", "error_rate")
_OF_CLUSTERING = ("normalise", "max_sentences", "max_features", "context", "weighting", "link", "groups", "seed")
_RANGES: dict[str, tuple[float, float]] = {
    "threshold": (0, 1),
    "top": (1, 2**31 - 1),
    "error_rate": (0.0001, 0.9999),
    "max_features": (1, 2**31 - 1),
    "max_sentences": (10, 100_000),
    "groups": (1, 2**31 - 1),
    "seed": (0, 2**63 - 1),
    "tie_features": (0, 1_000),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class CheckSettings:
    """How to judge, and how much to flag. A bad value raises `InputError`."""

    method: Method = "combined"
    threshold: float | None = None  # the score from which a literal is a suspect; by default `DEFAULT_THRESHOLD`
    top: int | None = None  # flag the literals with this many highest scores; with `threshold`, at most that many
    error_rate: float | None = None  # the share of the wordnet's literals that is wrong; by default the scores tell
    encoder: bool = True  # whether to use the encoder, where the `neural` extra is installed
    second_opinion: bool = True  # whether to ask the language model, where the checker or server was given one
    # The rest are the published method's. Its clustering is also a witness for `combined`.
    normalise: bool = True  # draw as many sentences for each literal as the rarest has
    max_sentences: int | None = None  # for each literal; by default 500, or 100,000 without normalising
    max_features: int | None = None  # keep only the most frequent; by default all
    context: Context = "all"
    weighting: Weighting = "tfidf"
    link: Link = "complete"
    groups: int | None = None  # by default cut at the largest gap
    seed: int = 0
    tie_features: int = 10  # how many features to name for each cluster; 0 also skips counting their parts of speech

    def __post_init__(self) -> None:
        require_types(self)
        for name, (lowest, highest) in _RANGES.items():
            value = getattr(self, name)
            require(value is None or lowest <= value <= highest, name, f"must be from {lowest:,} to {highest:,}")
        if self.method != "combined":
            for name in _COMBINED_ONLY:
                require(getattr(self, name) is None, name, "needs the combined method")

    @property
    def threshold_in_use(self) -> float:
        return DEFAULT_THRESHOLD if self.threshold is None else self.threshold

    @property
    def of_clustering(self) -> tuple[object, ...]:
        """The settings on which the published method's scores depend."""
        return tuple(getattr(self, name) for name in _OF_CLUSTERING)


CHOICES = choices_of(CheckSettings)
