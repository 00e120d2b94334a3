import click

from synclean_client.commands.evaluate_literals import literals
from synclean_client.commands.evaluate_senses import senses


@click.group(commands=[literals, senses])
def evaluate() -> None:
    """Score a result against human judgements."""
