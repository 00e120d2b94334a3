import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from synclean.checking.results import CheckResult, Row, flag_at_most
from synclean.checking.settings import CheckSettings
from synclean.editing.decisions import read_decisions
from synclean.editing.settled import split_settled
from synclean.errors import InputError
from synclean.io.decoding import EncodingError
from synclean.io.files import check_output_path
from synclean.io.tables.writing import TABLE_SUFFIXES, output_suffix, write_table
from synclean.review.check_page import DEFAULT_ITEMS, FindLines, write_check_page
from synclean.review.page import PAGE_SUFFIXES
from synclean.running.progress import Progress
from synclean.text.languages import canonical_language
from synclean.wordnet.loading import load_wordnet
from synclean.wordnet.model import Synset, Wordnet
from synclean_client import check_view
from synclean_client.commands import options as shared
from synclean_client.commands.check_settings import settings_options
from synclean_client.commands.evidence import Evidence, evidence_options
from synclean_client.commands.page_options import page_items_option
from synclean_client.terminal import pipe_table, progress_bar, remark

if TYPE_CHECKING:
    from synclean_client.client import Client
    from synclean_server.service import Service

SUSPECTS_FOUND = 3


@click.command()
@click.argument("wordnet", required=False)
@click.option("--literals", metavar="TEXT", help="Check one synset instead: its literals, with commas between.")
@click.option("--pos", default="", metavar="n|v|a|r", help="The part of speech of --literals.")
@shared.corpus_option
@shared.lang_option
@evidence_options
@shared.out_option
@page_items_option(DEFAULT_ITEMS, "literals")
@click.option(
    "--decisions",
    "decisions_file",
    type=click.Path(path_type=Path),
    help="An editor's decisions. The pairs that they settle stay out of the queue.",
)
@click.option("--fail-on-suspects", is_flag=True, help="Exit with status 3 if there are any that are not settled.")
@settings_options
@shared.server_options
def check(
    wordnet: str | None,
    literals: str | None,
    pos: str,
    corpora: tuple[str, ...],
    lang: str,
    outputs: tuple[Path, ...],
    page_items: int,
    decisions_file: Path | None,
    fail_on_suspects: bool,
    **options: Any,
) -> None:
    """Name the literals that don't belong in their synsets, worst first.

    WORDNET is a file, or a lexicon in your wn database such as omw-fr:2.0. --out takes .html for the review
    page, and .tsv, .csv or .jsonl for the table.
    """
    if (wordnet is None) == (literals is None):
        raise click.UsageError("give either a WORDNET or --literals")
    remote, evidence = shared.Remote.take_from(options), Evidence.take_from(options)
    for output in outputs:
        output_suffix(output, TABLE_SUFFIXES + PAGE_SUFFIXES)
        check_output_path(output, [wordnet, decisions_file, *corpora, *evidence.given()])

    with progress_bar() as progress:
        progress("Reading the wordnet", 0, 0)
        wordnet = wordnet and evidence.fetched(wordnet)
        try:
            loaded = load_wordnet(wordnet, lang) if literals is None else _typed_synset(literals, pos, lang)
        except EncodingError:  # a table from Excel names no language, and the language tells its encoding
            if lang or not corpora:
                raise
            loaded = load_wordnet(wordnet, _corpus_language(*_service(remote, evidence, corpora, "", progress)))
        is_lone = len(loaded.synsets) == 1
        settings = CheckSettings(**options, tie_features=10 * is_lone)
        service, corpus = _service(remote, evidence, corpora, loaded.lang, progress)
        lang = loaded.lang or _corpus_language(service, corpus)
        decisions = read_decisions(decisions_file, lang, loaded.remarks) if decisions_file else []
        if top := settings.top:  # settled pairs, and those that they move or respell, must not use it up
            settings = replace(settings, top=top + 2 * len(decisions))
        call: dict[str, Any] = {"corpus": corpus, "lang": loaded.lang, "settings": settings, "progress": progress}
        if literals is None:
            result = service.check_synsets(loaded.synsets, **call)
        else:
            judged = service.check_synset(loaded.synsets[0], **call)
            result = CheckResult([judged], judged.evidence, list(judged.remarks))
        queue = split_settled(result, decisions)
        if top and decisions:
            flag_at_most(result.synsets, top, {row[:2] for row in queue.settled})
            queue = split_settled(result, decisions)
        rows = queue.rows
        for output in outputs:
            if output.suffix.lower() in TABLE_SUFFIXES:
                write_table(output, Row._fields, rows)
                continue
            write_check_page(
                output,
                result,
                title=loaded.name or Path(wordnet or "").name,
                lang=lang,
                find_lines=_line_finder(service, corpus) if corpus else None,
                decisions=decisions,
                max_items=page_items,
                progress=progress,
            )

    if not outputs and not sys.stdout.isatty():
        pipe_table(Row._fields, rows)
    elif not outputs and is_lone:
        check_view.show_synset(result.synsets[0], rows)
    elif not outputs:
        check_view.show_suspects(queue.open)
    remark(check_view.tally(queue), f"Evidence: {'; '.join(result.evidence)}.")
    remark(*loaded.remarks, *_refusals(result), *result.remarks)
    if fail_on_suspects and any(row.verdict == "suspect" for row in queue.open):
        sys.exit(SUSPECTS_FOUND)


def _typed_synset(literals: str, pos: str, lang: str) -> Wordnet:
    for separator in ";，、；،":
        literals = literals.replace(separator, ",")
    return Wordnet([Synset([literal.strip() for literal in literals.split(",")], pos=pos)], canonical_language(lang))


def _service(
    remote: shared.Remote | None, evidence: Evidence, corpora: tuple[str, ...], lang: str, progress: Progress
) -> "tuple[Client | Service, str]":
    """The service to ask, and its name for the corpus."""
    if remote:
        if evidence.given():
            raise InputError("with --server, the source, references, weights and model are the server's")
        return remote.connect(), shared.served_name(corpora)
    from synclean.corpus.opening import open_corpus
    from synclean_server.catalogue import Catalogue
    from synclean_server.service import Service

    opened = {shared.LOCAL_NAME: open_corpus(corpora, lang, progress=progress)} if corpora else {}
    return Service(Catalogue(opened), evidence.checker()), "".join(opened)


def _corpus_language(service: "Client | Service", corpus: str) -> str:
    return next((summary.lang for summary in service.list_corpora() if summary.name == corpus), "") if corpus else ""


def _line_finder(service: "Client | Service", corpus: str) -> FindLines:
    return lambda literal, pos, limit: (
        service.list_concordance_lines(literal, corpus=corpus, pos=pos, page_size=limit).lines
    )


def _refusals(result: CheckResult) -> list[str]:
    refused = [judged for judged in result.synsets if judged.error]
    if not refused:
        return []
    return [f"Synsets not judged: {len(refused):,}, such as {refused[0].synset.id} ({refused[0].error})."]
