"""`synclean learn`: adapting the weights of `check` to an editor's decisions."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from synclean.editing.decisions import Decision
from synclean.editing.settled import decisions_of
from synclean.io.decoding import read_in_language
from synclean.io.files import check_output_path
from synclean.wordnet.loading import load_wordnet
from synclean.wordnet.model import Wordnet
from synclean_client.commands import options as shared
from synclean_client.commands.check_settings import model_option
from synclean_client.commands.evidence import Evidence, evidence_options
from synclean_client.terminal import progress_bar, remark

if TYPE_CHECKING:
    from synclean.checking.combined.model.adapting import Gain


@click.command()
@click.argument("wordnet")
@click.argument("decisions", nargs=-1, required=True, type=click.Path(path_type=Path))
@shared.corpus_option
@shared.lang_option
@shared.encoding_option
@evidence_options
@model_option
@click.option("--out", required=True, type=click.Path(path_type=Path), help="The new weights, for check --weights.")
def learn(
    wordnet: str,
    decisions: tuple[Path, ...],
    corpora: tuple[str, ...],
    lang: str,
    encoding: str,
    encoder: bool,
    out: Path,
    **options: Any,
) -> None:
    """Adapt the weights of check to editors' DECISIONS.

    Name WORDNET as it was when it was checked, and the same corpus, source and references.
    """
    from synclean.checking.learning import learn_weights
    from synclean.corpus.opening import open_corpus

    evidence = Evidence.take_from(options)
    check_output_path(out, [wordnet, *decisions, *corpora, *evidence.given()])

    def read_inputs(lang: str) -> tuple[Wordnet, list[Decision]]:
        loaded = load_wordnet(evidence.fetched(wordnet), lang, encoding)
        return loaded, decisions_of(decisions, loaded, loaded.remarks, encoding)

    def corpus_language() -> str:
        return open_corpus(corpora, encoding=encoding, progress=progress).lang if corpora else ""

    with progress_bar() as progress:
        progress("Reading the wordnet", 0, 0)
        loaded, decided = read_in_language(read_inputs, lang, corpus_language)
        corpus = open_corpus(corpora, loaded.lang, encoding=encoding, progress=progress) if corpora else None
        learned = learn_weights(evidence.checker(encoding, encoder), loaded, corpus, decided, progress)
        learned.weights.save(out)
    click.echo(_report(learned.gain, out))
    remark(f"Evidence: {'; '.join(learned.evidence)}.", *loaded.remarks, *(corpus.reading_remarks if corpus else ()))
    if learned.unmatched:
        first = learned.unmatched[-1]
        place = f"{first.path}, line {first.line}" if first.path else "the earlier weights"
        remark(f"Decisions that match no literal: {len(learned.unmatched):,}, such as {first.literal!r} in {place}.")


def _report(gain: "Gain", out: Path) -> str:
    lines = [f"Cross-validated on {gain.decisions:,} decisions:"]
    if gain.auc_before is not None and gain.auc_after is not None:
        lines.append(f"  AUC       {gain.auc_before:.3f} before, {gain.auc_after:.3f} after (higher is better)")
    else:
        lines.append("  The decisions all have one label; learning needs both right and wrong ones.")
    lines.append(f"  log loss  {gain.loss_before:.3f} before, {gain.loss_after:.3f} after (lower is better)")
    if gain.is_real:
        return "\n".join([*lines, f"That is a gain. Check with the same inputs and --weights {out}."])
    return "\n".join([*lines, f"That is no gain beyond chance, so {out} scores as before."])
