import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from synclean.concordance.loading import FORMAT_OF_TOOL, FORMATS, load_concordance
from synclean.errors import InputError
from synclean.grouping.entries.writing import ENTRY_SUFFIXES, write_entries
from synclean.grouping.results import GroupRow
from synclean.grouping.resuming import read_saved_groups, resume, with_saved_files
from synclean.grouping.settings import GroupSettings
from synclean.io.files import check_output_path
from synclean.io.tables.writing import TABLE_SUFFIXES, output_suffix, write_table
from synclean.review.group_page import DEFAULT_LINES, write_group_page
from synclean.review.page import PAGE_SUFFIXES
from synclean.running.progress import Progress
from synclean_client import group_view
from synclean_client.commands import options as shared
from synclean_client.commands.group_settings import settings_options
from synclean_client.commands.page_options import page_items_option
from synclean_client.terminal import pipe_table, progress_bar, remark

if TYPE_CHECKING:
    from synclean_client.client import Client
    from synclean_server.service import Service


@click.command()
@click.argument("lines", required=False)
@click.option(
    "--word",
    "words",
    multiple=True,
    help="Without LINES, a word to find in the corpus; may be repeated. With them, their word.",
)
@click.option("--pos", default="", metavar="n|v|a|r", help="The word's part of speech.")
@shared.corpus_option
@shared.lang_option
@click.option("--wordnet", metavar="WORDNET", help="Link the groups to its synsets. With --server, a name.")
@click.option(
    "--source", metavar="WORDNET", help="Lends glosses and examples. By default the installed English wordnet; or none."
)
@click.option(
    "--reference",
    "references",
    multiple=True,
    metavar="WORDNET",
    help="A wordnet or a folder of them; those in the lines' language give the word's senses. May be repeated. "
    "By default all the installed ones; or none.",
)
@click.option(
    "--model",
    default="",
    metavar="NAME|none",
    help="An encoder's hub name or folder. With the neural extra there is a default for each language.",
)
@click.option(
    "--format",
    "layout",
    type=click.Choice([*FORMATS, *FORMAT_OF_TOOL], case_sensitive=False),
    metavar="LAYOUT",
    help=f"The layout of LINES, if it is not recognised: {', '.join(sorted([*FORMATS, *FORMAT_OF_TOOL]))}.",
)
@shared.encoding_option
@click.option("--afresh", is_flag=True, help="Group the lines of a group table anew, instead of keeping its groups.")
@shared.out_option
@page_items_option(DEFAULT_LINES, "lines")
@settings_options
@shared.server_options
def group(
    lines: str | None,
    words: tuple[str, ...],
    pos: str,
    corpora: tuple[str, ...],
    lang: str,
    wordnet: str | None,
    source: str | None,
    references: tuple[str, ...],
    model: str,
    layout: str | None,
    encoding: str,
    afresh: bool,
    outputs: tuple[Path, ...],
    page_items: int,
    **options: Any,
) -> None:
    """Group concordance lines by the sense of their keyword.

    LINES is an export from Sketch Engine, KonText, AntConc, CQP or quanteda, a table with the columns left, keyword
    and right, or lines typed as `left [word] right`. --out takes .html for a review page, .tsv, .csv or .jsonl
    for a table, and .xml or .json for draft entries. Given such a table as LINES, it goes on from its groups.
    """
    if lines is None and not ("".join(words).strip() and corpora):
        raise click.UsageError("give LINES, or --word and --corpus")
    remote = shared.Remote.take_from(options)
    settings = GroupSettings(**options)
    for output in outputs:
        output_suffix(output, TABLE_SUFFIXES + PAGE_SUFFIXES + ENTRY_SUFFIXES)
        check_output_path(output, [lines, wordnet, source, *references, *corpora])
    if remote and (model or source or references):
        raise InputError("with --server, the model, the source and the references are the server's")

    with progress_bar() as progress:
        service: Client | Service
        if remote:
            service, names = remote.connect(), {"corpus": shared.served_name(corpora), "wordnet": wordnet or ""}
        else:
            service, names, lang = _local_service(corpora, wordnet, source, references, model, lang, encoding, progress)
        progress("Reading the lines", 0, 0)
        noticed: list[str] = []
        read, saved = [], None
        if lines is not None:
            word = words[0] if words else ""
            read = load_concordance(lines, lang, word=word, format=layout or "", encoding=encoding, remarks=noticed)
            saved = None if afresh or settings.names_a_cut else read_saved_groups(lines, lang, encoding)
        result = service.group_concordance(
            read, word=words, pos=pos, lang=lang, settings=settings, progress=progress, **names
        )
        if saved:
            result = resume(result, saved)
        elif lines is not None and (afresh or settings.names_a_cut):
            result = with_saved_files(result, lines, encoding)
        for output in outputs:
            if output.suffix.lower() in PAGE_SUFFIXES:
                write_group_page(output, result, Path(lines).name if lines else ", ".join(words), page_items)
            elif output.suffix.lower() in ENTRY_SUFFIXES:
                write_entries(result, output)
            else:
                write_table(output, GroupRow._fields, result.rows())

    if not outputs and sys.stdout.isatty():
        group_view.show_groups(result)
    elif not outputs:
        pipe_table(GroupRow._fields, result.rows())
    remark(group_view.tally(result), f"Evidence: {'; '.join(result.evidence)}.", *noticed, *result.remarks)


def _local_service(
    corpora: tuple[str, ...],
    wordnet: str | None,
    source: str | None,
    references: tuple[str, ...],
    model: str,
    lang: str,
    encoding: str,
    progress: Progress,
) -> "tuple[Service, dict[str, str], str]":
    """A service in this process, its names for the corpus and wordnet, and their language."""
    from synclean.checking.checker import Checker
    from synclean.corpus.opening import open_corpus
    from synclean.wordnet.loading import load_wordnet
    from synclean_server.catalogue import Catalogue
    from synclean_server.service import Service

    wordnets, opened = {}, {}
    if wordnet:
        progress("Reading the wordnet", 0, 0)
        wordnets[shared.LOCAL_NAME] = loaded = load_wordnet(wordnet, lang, encoding)
        lang = lang or loaded.lang
    if corpora:
        opened[shared.LOCAL_NAME] = corpus = open_corpus(corpora, lang, encoding=encoding, progress=progress)
        lang = lang or corpus.lang
    names = {"corpus": "".join(opened), "wordnet": "".join(wordnets)}
    return Service(Catalogue(opened, wordnets), Checker(source, references or None), model), names, lang
