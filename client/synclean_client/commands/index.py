from pathlib import Path

import click

from synclean_client.commands.options import encoding_option
from synclean_client.terminal import progress_bar, remark


@click.command()
@click.argument("corpora", metavar="CORPUS...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--lang", required=True, metavar="LANG", help="Language: a code such as fr, slv or pt-BR.")
@click.option("--out", required=True, metavar="DIR", type=click.Path(path_type=Path), help="The index's folder.")
@click.option("--format", help="text, conllu, vertical, tei or jsonl. By default told from each file.")
@click.option("--columns", default="", metavar="NAMES", help="The columns of vertical text, as in word,tag,lemma.")
@encoding_option
@click.option("--workers", type=click.IntRange(1), metavar="N", help="Processes to use. By default one for each core.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster, which must share the files' storage.")
def index(
    corpora: tuple[Path, ...],
    lang: str,
    out: Path,
    format: str | None,
    columns: str,
    encoding: str,
    workers: int | None,
    scheduler: str | None,
) -> None:
    """Index corpus files or folders, compressed or not."""
    from synclean.corpus.build import build_index

    with progress_bar() as progress:
        summary = build_index(
            corpora,
            out,
            lang,
            format=format,
            columns=columns.split(",") if columns else (),
            encoding=encoding,
            workers=workers,
            scheduler=scheduler,
            progress=progress,
        )
    tags = "with tags" if summary.tagged else "no tags"
    remark(f"{out}: {summary.words:,} words in {summary.sentences:,} sentences ({summary.units}, {tags}).")
    remark(*summary.remarks)
