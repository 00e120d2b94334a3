"""An option for each field of `GroupSettings`."""

from collections.abc import Callable
from typing import Any

import click

from synclean.grouping.settings import CHOICES, GroupSettings
from synclean_client.commands.options import together

_DEFAULTS = GroupSettings()


def _option(name: str, description: str, metavar: str | None = None) -> Callable[[Any], Any]:
    return click.option(
        f"--{name.replace('_', '-')}",
        type=click.Choice(CHOICES[name], case_sensitive=False) if name in CHOICES else None,
        default=getattr(_DEFAULTS, name),
        show_default=True,
        metavar=metavar,
        help=description,
    )


settings_options = together(
    _option("method", "How to group. Only 'combined' finds the number of senses."),
    click.option("--groups", type=int, metavar="K", help="Cut each word into K groups."),
    click.option(
        "--threshold",
        type=float,
        metavar="T",
        help="Cut the dendrogram at this height, from 0 to 1: lower gives more groups. 'combined' cuts at 0.5.",
    ),
    click.option("--one-word", is_flag=True, help="Keep all lines together, whatever their keywords."),
    _option("max_lines", "Lines to draw from the corpus for --word.", "N"),
    _option("seed", "Seed of the random draws.", "N"),
    _option("ratio", "Positional: how fast weight falls with distance.", "R"),
    _option("units", "Positional: what is compared; 'auto' is characters in scripts without spaces."),
    _option("context", "Positional: --window units on each side, or the sentence."),
    _option("window", "Positional: the length of the fixed context.", "N"),
    click.option("--tags/--no-tags", help="Positional: match only under the same tag, and drop function words."),
    _option("link", "Positional: how the distance between groups is measured."),
)
