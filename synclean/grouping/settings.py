"""The settings of the group job."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from numbers import Integral, Real
from typing import Any, Literal, get_args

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
        for name, choices in CHOICES.items():
            value = getattr(self, name)
            _require(isinstance(value, str) and value in choices, name, f"must be one of {', '.join(choices)}")
        for name in ("one_word", "tags"):
            _require(isinstance(getattr(self, name), bool), name, "must be True or False")
        for name, (lowest, highest) in _RANGES.items():
            value = getattr(self, name)
            is_valid = (name == "groups" and value is None) or (
                _is_a(value, Integral) and lowest <= int(value) <= highest
            )
            _require(is_valid, name, f"must be from {lowest:,} to {highest:,}, and a whole number")
        _require(_is_a(self.ratio, Real) and 0 < self.ratio < 1, "ratio", "must be above 0 and below 1")
        if self.threshold is not None:
            _require(self.groups is None, "threshold", "and groups exclude each other; give one of them")
            _require(_is_a(self.threshold, Real) and 0 <= self.threshold <= 1, "threshold", "must be from 0 to 1")
        for field in fields(self):
            if field.name in _POSITIONAL_ONLY and self.method != "positional":
                _require(getattr(self, field.name) == field.default, field.name, "belongs to the positional method")


def settings_from(values: Mapping[str, Any]) -> GroupSettings:
    """The settings that a caller gave by name; a name that is no setting raises `InputError`."""
    known = [field.name for field in fields(GroupSettings)]
    for name in values:
        _require(name in known, name, f"is no setting; there are {', '.join(known)}")
    return GroupSettings(**values)


def _is_a(value: object, kind: type) -> bool:
    """Python counts `True` as the number 1, but as a setting it is a mistake."""
    return isinstance(value, kind) and not isinstance(value, bool)


def _require(condition: bool, name: str, rule: str) -> None:
    if not condition:
        raise InputError(f"{name} {rule}", f"settings.{name}")
