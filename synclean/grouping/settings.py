"""The settings of the group job."""

from dataclasses import dataclass, fields
from numbers import Integral, Real
from typing import Literal, get_args

from synclean.errors import InputError

Method = Literal["combined", "positional"]
Units = Literal["auto", "characters", "words"]
Span = Literal["fixed", "sentence"]
Link = Literal["complete", "single"]

CHOICES: dict[str, tuple[str, ...]] = {
    "method": get_args(Method),
    "units": get_args(Units),
    "context": get_args(Span),
    "link": get_args(Link),
}
_RANGES = {"groups": (1, 2**31 - 1), "window": (1, 500), "max_lines": (1, 100_000), "seed": (0, 2**63 - 1)}
_POSITIONAL_ONLY = ("ratio", "units", "context", "window", "tags", "link")


@dataclass(frozen=True, slots=True, kw_only=True)
class GroupSettings:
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

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            _require(getattr(self, name) in choices, name, f"must be one of {', '.join(choices)}")
        for name, (lowest, highest) in _RANGES.items():
            value = getattr(self, name)
            is_valid = (name == "groups" and value is None) or (
                isinstance(value, Integral) and lowest <= int(value) <= highest
            )
            _require(is_valid, name, f"must be from {lowest:,} to {highest:,}, and a whole number")
        _require(isinstance(self.ratio, Real) and 0 < self.ratio < 1, "ratio", "must be above 0 and below 1")
        if self.threshold is not None:
            _require(self.groups is None, "threshold", "and groups exclude each other; give one of them")
            _require(isinstance(self.threshold, Real) and 0 <= self.threshold <= 1, "threshold", "must be from 0 to 1")
        for field in fields(self):
            if field.name in _POSITIONAL_ONLY and self.method != "positional":
                _require(getattr(self, field.name) == field.default, field.name, "belongs to the positional method")


def _require(condition: bool, name: str, rule: str) -> None:
    if not condition:
        raise InputError(f"{name} {rule}", f"settings.{name}")
