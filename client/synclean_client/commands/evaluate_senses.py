import json
from pathlib import Path

import click

from synclean.io.files import check_output_path
from synclean.io.tables.writing import output_suffix, write_table

_PATH = click.Path(path_type=Path)


@click.command()
@click.argument("gold", type=_PATH)
@click.argument("result", type=_PATH)
@click.option("--curve", type=_PATH, help="Write the measures for each number of groups to this table.")
@click.option("--plot", type=_PATH, help="Draw them in this .svg file.")
@click.option(
    "--max-groups", type=click.IntRange(1, 1_000), default=20, show_default=True, help="Where the curves end."
)
def senses(gold: Path, result: Path, curve: Path | None, plot: Path | None, max_groups: int) -> None:
    """Score groups against senses, as one JSON object.

    GOLD has the columns id, word and sense. RESULT is a table from `synclean group`.
    """
    from synclean.grouping.evaluation.curve_plot import write_curve_plot
    from synclean.grouping.evaluation.tables import CurvePoint, SenseEvaluation

    if curve:
        output_suffix(curve)
        check_output_path(curve, [gold, result])
    if plot:
        output_suffix(plot, [".svg"])
        check_output_path(plot, [gold, result])
    evaluation = SenseEvaluation(gold, result)
    points = evaluation.curve(max_groups) if curve or plot else []
    if curve:
        write_table(curve, CurvePoint._fields, points)
    if plot:
        write_curve_plot(plot, points)
    click.echo(json.dumps({name: round(value, 3) for name, value in evaluation.measures().items()}))
