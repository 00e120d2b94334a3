"""An option for each field of `CheckSettings`."""

from collections.abc import Callable
from typing import Any

import click

from synclean.checking.settings import CHOICES, DEFAULT_THRESHOLD, CheckSettings
from synclean_client.commands.options import together
from synclean_client.terminal import remark

_DEFAULTS = CheckSettings()


def _choice(name: str, description: str) -> Callable[[Any], Any]:
    kind = click.Choice(CHOICES[name], case_sensitive=False)
    return click.option(f"--{name}", type=kind, default=getattr(_DEFAULTS, name), show_default=True, help=description)


def _ignore_model(_context: click.Context, _option: click.Parameter, name: str | None) -> None:
    if name not in (None, "none"):
        remark("--model is ignored: an encoder adds too little to check to earn its time.")


model_option = click.option(
    "--model", metavar="none", expose_value=False, callback=_ignore_model, help="check uses no encoder."
)
settings_options = together(
    _choice("method", "How to judge."),
    click.option("--threshold", type=float, metavar="T", help=f"Flag scores from T on. [default: {DEFAULT_THRESHOLD}]"),
    click.option("--top", type=int, metavar="N", help="Flag the N highest scores; with --threshold, at most N."),
    click.option(
        "--error-rate",
        type=float,
        metavar="SHARE",
        help="How much of the wordnet is wrong, such as 0.05. By default estimated.",
    ),
    model_option,
    click.option("--groups", type=int, metavar="K", help="Cut into K clusters, not at the largest gap."),
    _choice("context", "Which lemmas of a sentence are features. Only 'all' works without tags."),
    _choice("weighting", "How features are weighed."),
    _choice("link", "How the distance between clusters is measured."),
    click.option(
        "--normalise/--no-normalise",
        default=_DEFAULTS.normalise,
        show_default=True,
        help="Draw as many sentences for each literal as the rarest has.",
    ),
    click.option("--max-features", type=int, metavar="N", help="Keep only the N most frequent features."),
    click.option(
        "--max-sentences",
        type=int,
        metavar="N",
        help="Sentences for each literal: 500, or 100,000 with --no-normalise.",
    ),
    click.option("--seed", type=int, default=_DEFAULTS.seed, metavar="N", help="Seed of the random draws."),
)
