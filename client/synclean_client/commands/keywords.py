import sys
from pathlib import Path

import click

from synclean.io.files import check_output_path
from synclean.io.tables.writing import output_suffix, write_table
from synclean_client.commands import options as shared
from synclean_client.terminal import pipe_table, progress_bar, remark


@click.command()
@click.argument("corpora", nargs=-1, required=True, metavar="CORPUS...")
@shared.lang_option
@shared.encoding_option
@click.option("--top", type=click.IntRange(1), default=100, show_default=True, metavar="N", help="Words to list.")
@click.option(
    "--min-frequency",
    type=click.IntRange(1),
    metavar="N",
    help="Leave out rarer words. By default 40, or less in a small corpus.",
)
@click.option("--by-frequency", is_flag=True, help="Rank by frequency alone.")
@shared.out_option
def keywords(
    corpora: tuple[str, ...],
    lang: str,
    encoding: str,
    top: int,
    min_frequency: int | None,
    by_frequency: bool,
    outputs: tuple[Path, ...],
) -> None:
    """List words worth grouping: those with most parts of speech, and among them the most frequent."""
    from synclean.corpus.opening import open_corpus
    from synclean.grouping import keywords as ranking
    from synclean_client import group_view

    for output in outputs:
        output_suffix(output)
        check_output_path(output, corpora)
    with progress_bar() as progress:
        corpus = open_corpus(corpora, lang, encoding=encoding, progress=progress)
    rows = ranking.keywords(corpus, top=top, min_frequency=min_frequency, by_frequency=by_frequency)
    for output in outputs:
        write_table(output, ranking.Keyword._fields, rows)
    if not outputs and sys.stdout.isatty():
        group_view.show_keywords(rows)
    elif not outputs:
        pipe_table(ranking.Keyword._fields, rows)
    remark(*corpus.reading_remarks)
    if not corpus.tagged:
        remark("The corpus has no tags, so its words are ranked by frequency alone.")
