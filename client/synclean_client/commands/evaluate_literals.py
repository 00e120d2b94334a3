"""`synclean evaluate literals`: measuring a check, or a wordnet's share of errors, by people's judgements."""

import json
from pathlib import Path

import click

from synclean.checking.evaluation import evaluate_literals, share_interval
from synclean_client.commands.options import encoding_option, lang_option
from synclean_client.terminal import remark


@click.command()
@click.argument("gold", type=click.Path(path_type=Path))
@click.argument("result", required=False, type=click.Path(path_type=Path))
@lang_option
@encoding_option
def literals(gold: Path, result: Path | None, lang: str, encoding: str) -> None:
    """Score the RESULT of a check against the judgements in GOLD, and print the figures as JSON.

    With only the decisions from a page that check --sample made, give the wordnet's share of errors.
    """
    remarks: list[str] = []
    figures = evaluate_literals(gold, result, lang=lang, encoding=encoding, remarks=remarks)
    click.echo(json.dumps({name: value and round(value, 3) for name, value in figures.items()}))
    share, pairs = figures["wrong_share"] or 0, int(figures["pairs"] or 0)
    low, high = share_interval(share, pairs)
    remark(
        *remarks,
        f"If these {pairs:,} pairs are a random sample, {share:.1%} of the wordnet's literals are wrong "
        f"(95% interval: {low:.1%} to {high:.1%}).",
    )
