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


def _uses_encoder(_context: click.Context, _option: click.Parameter, name: str | None) -> bool:
    if name not in (None, "none"):
        remark("--model takes only none here: the weights of check were fitted with its own encoder.")
    return name != "none"


model_option = click.option(
    "--model", "encoder", metavar="none", callback=_uses_encoder, help="Use no encoder, even with the neural extra."
)
settings_options = together(
    _choice("method", "How to judge."),
    click.option("--threshold", type=float, metavar="T", help=f"Flag scores from T on. [default: {DEFAULT_THRESHOLD}]"),
    click.option("--top", type=int, metavar="N", help="Flag the N highest scores; with --threshold, at most N."),
    click.option(
        "--error-rate",
        type=float,
        metavar="SHARE",
        help="How much of the wordnet is wrong, such as 0.05, if you know.",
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
