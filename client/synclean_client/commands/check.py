"""`synclean check`: read the inputs, ask a service here or elsewhere, and write the result."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from synclean.checking.results import CheckResult, Row
from synclean.checking.settings import CheckSettings
from synclean.editing.decisions import Decision
from synclean.editing.settled import decisions_of, mark_settled, require_no_decisions
from synclean.errors import InputError
from synclean.io.decoding import read_in_language
from synclean.io.files import check_output_path
from synclean.io.tables.writing import TABLE_SUFFIXES, output_suffix, write_table
from synclean.review.check_page import DEFAULT_ITEMS, FindLines, write_check_page
from synclean.review.page import PAGE_SUFFIXES
from synclean.running.memory import use_one_heap
from synclean.running.progress import Progress
from synclean.text.languages import canonical_language
from synclean.wordnet.loading import load_wordnet
from synclean.wordnet.model import Synset, Wordnet
from synclean_client import check_view
from synclean_client.commands import options as shared
from synclean_client.commands.check_settings import settings_options
from synclean_client.commands.evidence import Evidence, evidence_options
from synclean_client.commands.page_options import page_items_option
from synclean_client.terminal import progress_bar, remark

if TYPE_CHECKING:
    from synclean_client.client import Client
    from synclean_server.service import Service

SUSPECTS_FOUND = 3


@click.command()
@click.argument("wordnet", required=False)
@click.option("--literals", metavar="TEXT", help="Check one synset instead: its literals, with commas between.")
@click.option("--id", "synset_id", default="", metavar="ID", help="The synset of --literals, such as 09213565-n.")
@click.option("--pos", default="", metavar="n|v|a|r", help="The part of speech of --literals.")
@shared.corpus_option
@shared.lang_option
@shared.encoding_option
@evidence_options
@shared.out_option
@page_items_option(DEFAULT_ITEMS, "literals")
@click.option(
    "--sample",
    type=click.IntRange(min=1),
    metavar="N",
    help="Put N random literals on the page instead, to measure how much of the wordnet is wrong.",
)
@click.option(
    "--decisions",
    "decisions_files",
    multiple=True,
    type=click.Path(path_type=Path),
    help="An editor's decisions. The pairs that they settle stay out of the queue. May be repeated.",
)
@click.option("--since", metavar="OLD_WORDNET", help="Report only the pairs that this earlier release lacks.")
@click.option("--fail-on-suspects", is_flag=True, help="Exit with status 3 if there are any that are not settled.")
@settings_options
@shared.server_options
def check(
    wordnet: str | None,
    literals: str | None,
    synset_id: str,
    pos: str,
    corpora: tuple[str, ...],
    lang: str,
    encoding: str,
    outputs: tuple[Path, ...],
    page_items: int,
    sample: int | None,
    decisions_files: tuple[Path, ...],
    since: str | None,
    fail_on_suspects: bool,
    **options: Any,
) -> None:
    """Name the literals that don't belong in their synsets, worst first.

    WORDNET is a file, or a lexicon in your wn database such as omw-fr:2.0. --out takes .html for the review
    page, and .tsv, .csv or .jsonl for the table. Run synclean download once, and no other option is needed.
    """
    if (wordnet is None) == (literals is None):
        raise click.UsageError("give either a WORDNET or --literals")
    if synset_id and literals is None:
        raise click.UsageError("--id needs --literals")
    remote, evidence = shared.Remote.take_from(options), Evidence.take_from(options)
    tables, pages = _checked_outputs(outputs, [wordnet, since, *decisions_files, *corpora, *evidence.given()])
    if sample and not pages:
        raise click.UsageError("--sample makes a page; name it, as in --out sample.html")

    def read_inputs(lang: str) -> tuple[Wordnet, list[Decision], Wordnet | None]:
        if wordnet is None:
            loaded = _typed_synset(literals or "", synset_id, pos, lang)
        else:
            loaded = load_wordnet(wordnet, lang, encoding)
        decisions = decisions_of(decisions_files, loaded, loaded.remarks, encoding, applied=True)
        return loaded, decisions, load_wordnet(since, loaded.lang, encoding) if since else None

    def corpus_language() -> str:
        return _corpus_language(*_service(remote, evidence, corpora, "", encoding, progress)) if corpora else ""

    with progress_bar() as progress:
        progress("Reading the wordnet", 0, 0)
        wordnet = wordnet and evidence.fetched(wordnet)
        loaded, decisions, released = read_in_language(read_inputs, lang, corpus_language)
        settings = CheckSettings(**options, tie_features=10 if len(loaded.synsets) == 1 else 0)
        synsets = mark_settled(loaded, decisions, released)
        if settings.method == "combined":
            use_one_heap()

        service, corpus = _service(remote, evidence, corpora, loaded.lang, encoding, progress)
        call: dict[str, Any] = {"corpus": corpus, "lang": loaded.lang, "settings": settings, "progress": progress}
        if wordnet is None:
            judged = service.check_synset(synsets[0], **call)
            result = CheckResult([judged], judged.evidence, list(judged.remarks))
        else:
            result = service.check_synsets(synsets, **call)

        rows = result.rows()
        for table in tables:
            write_table(table, Row._fields, rows)
        for page in pages:
            write_check_page(
                page,
                result,
                title=loaded.name or Path(wordnet or "").name,
                lang=loaded.lang or _corpus_language(service, corpus),
                find_lines=_line_finder(service, corpus) if corpus else None,
                decisions=decisions,
                max_items=page_items,
                sample=sample,
                seed=settings.seed,
                progress=progress,
            )

    suspects = [row for row in rows if row.verdict == "suspect" and not row.is_settled]
    if not outputs:
        check_view.show(result, rows)
    if since and wordnet:
        remark(*check_view.located(suspects, wordnet, loaded.lang, encoding))
    remark(*check_view.summary(replace(result, remarks=[*loaded.remarks, *result.remarks]), rows, is_news=bool(since)))
    if fail_on_suspects and suspects:
        sys.exit(SUSPECTS_FOUND)


def _checked_outputs(outputs: tuple[Path, ...], inputs: list[Any]) -> tuple[list[Path], list[Path]]:
    """The tables and the pages, once it is sure that writing them loses nothing."""
    tables, pages = [], []
    for output in outputs:
        is_table = output_suffix(output, TABLE_SUFFIXES + PAGE_SUFFIXES) in TABLE_SUFFIXES
        check_output_path(output, inputs)
        if is_table:
            require_no_decisions(output)
            tables.append(output)
        else:
            pages.append(output)
    return tables, pages


def _typed_synset(literals: str, synset_id: str, pos: str, lang: str) -> Wordnet:
    for separator in ";，、；،":
        literals = literals.replace(separator, ",")
    synset = Synset([literal.strip() for literal in literals.split(",")], synset_id.strip(), pos)
    return Wordnet([synset], canonical_language(lang))


def _service(
    remote: shared.Remote | None,
    evidence: Evidence,
    corpora: tuple[str, ...],
    lang: str,
    encoding: str,
    progress: Progress,
) -> "tuple[Client | Service, str]":
    """The service to ask, and its name for the corpus."""
    if remote:
        if evidence.given():
            raise InputError("with --server, the source, references, dictionaries and weights are the server's")
        return remote.connect(), shared.served_name(corpora)
    from synclean.corpus.opening import open_corpus
    from synclean_server.catalogue import Catalogue
    from synclean_server.service import Service

    opened = {shared.LOCAL_NAME: open_corpus(corpora, lang, encoding=encoding, progress=progress)} if corpora else {}
    return Service(Catalogue(opened), evidence.checker(encoding)), "".join(opened)


def _corpus_language(service: "Client | Service", corpus: str) -> str:
    return next((summary.lang for summary in service.list_corpora() if summary.name == corpus), "") if corpus else ""


def _line_finder(service: "Client | Service", corpus: str) -> FindLines:
    return lambda literal, pos, limit: (
        service.list_concordance_lines(literal, corpus=corpus, pos=pos, page_size=limit).lines
    )
