"""The settings of the group job."""

from dataclasses import dataclass, fields
from typing import Literal

from synclean.io.settings import choices_of, require, require_types

Method = Literal["combined", "positional"]
Units = Literal["auto", "characters", "words"]
Span = Literal["fixed", "sentence"]
Link = Literal["complete", "single"]

_RANGES = {"groups": (1, 2**31 - 1), "window": (1, 500), "max_lines": (1, 100_000), "seed": (0, 2**63 - 1)}
_POSITIONAL_ONLY = ("ratio", "units", "context", "window", "tags", "link")


@dataclass(frozen=True, slots=True, kw_only=True)
class GroupSettings:
    """How to group. A value of the wrong type or out of range raises `InputError`."""

    method: Method = "combined"
    groups: int | None = None  # for each word
    threshold: float | None = None  # the height at which the dendrogram is cut; lower gives more groups
    one_word: bool = False  # keep all lines together, whatever their words
    max_lines: int = 1_000  # drawn from a corpus that has more hits of the word
    seed: int = 0

    ratio: float = 0.8  # the paper's R
    units: Units = "auto"  # characters in scripts without spaces, else words
    context: Span = "fixed"
    window: int = 50  # units on each side, for the fixed context
    tags: bool = False  # match units only under the same tag, and drop function words
    link: Link = "complete"

    @property
    def names_a_cut(self) -> bool:
        return self.groups is not None or self.threshold is not None

    def __post_init__(self) -> None:
        require_types(self)
        for name, (lowest, highest) in _RANGES.items():
            if (value := getattr(self, name)) is not None:
                require(lowest <= value <= highest, name, f"must be from {lowest:,} to {highest:,}")
        require(0 < self.ratio < 1, "ratio", "must be above 0 and below 1")
        if self.threshold is not None:
            require(self.groups is None, "threshold", "and groups exclude each other; give one of them")
            require(0 <= self.threshold <= 1, "threshold", "must be from 0 to 1")
        for field in fields(self):
            if field.name in _POSITIONAL_ONLY and self.method != "positional":
                require(getattr(self, field.name) == field.default, field.name, "belongs to the positional method")


CHOICES = choices_of(GroupSettings)
