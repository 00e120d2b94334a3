from pathlib import Path

import click

from synclean.io.files import check_output_path
from synclean_client.terminal import progress_bar


@click.command(hidden=True)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--out", required=True, type=click.Path(path_type=Path), help="The weights.")
def refit(data: Path, out: Path) -> None:
    """Fit the weights of check afresh, from the folder of evaluation data. For developers."""
    from synclean.checking.combined.fitting import refit as fitting

    check_output_path(out)
    with progress_bar() as progress:
        fitting.refit(data, progress).save(out)
