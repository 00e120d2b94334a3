"""The settings of a check."""

from dataclasses import dataclass
from typing import Literal, get_args, get_type_hints

from synclean.errors import InputError

Method = Literal["cluster"]
Context = Literal["all", "nouns-verbs", "nouns", "verbs", "adjective-before", "verb-after"]
Weighting = Literal["tfidf", "binary"]
Link = Literal["complete", "average", "single"]

_RANGES = {
    "max_features": (1, 2**31 - 1),
    "max_sentences": (10, 100_000),
    "groups": (1, 2**31 - 1),
    "seed": (0, 2**63 - 1),
    "tie_features": (0, 1_000),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class CheckSettings:
    method: Method = "cluster"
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
        for name, choices in CHOICES.items():
            if getattr(self, name) not in choices:
                raise InputError(f"{name} must be one of {', '.join(choices)}", f"settings.{name}")
        for name, (lowest, highest) in _RANGES.items():
            if (value := getattr(self, name)) is not None and not lowest <= value <= highest:
                raise InputError(f"{name} must be from {lowest:,} to {highest:,}", f"settings.{name}")


CHOICES: dict[str, tuple[str, ...]] = {
    name: get_args(hint)
    for name, hint in get_type_hints(CheckSettings).items()
    if getattr(hint, "__origin__", None) is Literal
}
