"""Naming a few of many things in a remark."""

from collections.abc import Sequence

_SHOWN = 5
_LONGEST_NAME = 60


def shortlist(names: Sequence[str]) -> str:
    """The first few names and a count of the rest, as in `bank, bat, bow, key, line and 3 more`."""
    shown = ", ".join(name[:_LONGEST_NAME] for name in names[:_SHOWN])
    return f"{shown} and {len(names) - _SHOWN:,} more" if len(names) > _SHOWN else shown
