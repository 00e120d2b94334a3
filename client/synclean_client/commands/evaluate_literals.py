import json
from pathlib import Path

import click

from synclean.checking.evaluation import evaluate_literals


@click.command()
@click.argument("gold", type=click.Path(path_type=Path))
@click.argument("result", type=click.Path(path_type=Path))
def literals(gold: Path, result: Path) -> None:
    """Score the RESULT of a check against the judgements in GOLD, and print the figures as JSON."""
    figures = evaluate_literals(gold, result)
    click.echo(json.dumps({name: value and round(value, 3) for name, value in figures.items()}))
