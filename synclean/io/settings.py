"""Checking a dataclass of settings against its own annotations."""

from collections.abc import Mapping
from dataclasses import fields
from functools import cache
from numbers import Integral, Real
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from synclean.errors import InputError

Settings = TypeVar("Settings")

_KINDS = {
    int: (Integral, "a whole number"),
    float: (Real, "a number"),
    bool: (bool, "True or False"),
    str: (str, "text"),
}


def settings_from(kind: type[Settings], keywords: Mapping[str, Any]) -> Settings:
    """The settings that a caller gave by name."""
    known = [field.name for field in fields(kind)]  # type: ignore[arg-type]
    for name in keywords:
        require(name in known, name, f"is no setting; there are {', '.join(known)}")
    return kind(**keywords)


@cache
def choices_of(kind: type) -> dict[str, tuple[str, ...]]:
    """The values that each setting with a `Literal` type may have."""
    return {name: get_args(hint) for name, hint in _hints(kind).items() if get_origin(hint) is Literal}


def require_types(settings: object) -> None:
    kind: type = type(settings)
    for name, hint in _hints(kind).items():
        value, allowed = getattr(settings, name), get_args(hint) or (hint,)
        if name in choices_of(kind):
            require(isinstance(value, str) and value in allowed, name, f"must be one of {', '.join(allowed)}")
        elif value is not None or type(None) not in allowed:
            expected, description = _KINDS[allowed[0]]
            # Python counts `True` as the number 1, but as a setting it is a mistake.
            is_valid = isinstance(value, expected) and isinstance(value, bool) == (expected is bool)
            require(is_valid, name, f"must be {description}")


def require(condition: bool, name: str, rule: str) -> None:
    if not condition:
        raise InputError(f"{name} {rule}", f"settings.{name}")


_hints = cache(get_type_hints)
