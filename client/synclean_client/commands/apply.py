from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from synclean_client.commands.options import encoding_option, lang_option
from synclean_client.terminal import progress_bar, remark

if TYPE_CHECKING:
    from synclean.editing.decisions import Decision
    from synclean.editing.plan import Plan


@click.command()
@click.argument("wordnet")
@click.argument("decisions", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path),
    help="The new wordnet, in the format of WORDNET. A name that ends in .yaml gets the changes as an EWE batch.",
)
@click.option("--scores", is_flag=True, help="DECISIONS is a check's table: write it into WN-LMF as confidenceScore.")
@lang_option
@encoding_option
def apply(wordnet: str, decisions: tuple[Path, ...], out: Path, scores: bool, lang: str, encoding: str) -> None:
    """Remove, move, correct and add literals as editors decided, and change nothing else.

    DECISIONS is the table that the review page exports: columns synset, literal and label (right, wrong or add), and
    optionally move_to, replace_with, by and note. Name several tables to apply a team's work; if they disagree, the
    conflicts are listed and nothing is written.
    """
    if scores and len(decisions) > 1:
        raise click.UsageError("--scores takes one table")
    from synclean.editing.applying import apply_decisions, write_confidence

    with progress_bar() as progress:
        progress("Writing the wordnet", 0, 0)
        if scores:
            written = write_confidence(wordnet, decisions[0], out, lang=lang, encoding=encoding)
            report = [f"{out}: {written.count:,} senses have a confidenceScore."]
            report += _listed("Rows that matched nothing", _rows(written.unmatched, False)) + written.remarks
        else:
            report = list(
                _report(apply_decisions(wordnet, decisions, out, lang=lang, encoding=encoding), out, len(decisions) > 1)
            )
    remark(*report)


def _report(plan: "Plan", out: Path, name_files: bool) -> Iterator[str]:
    removed = sum(change.target is None for change in plan.changes)
    moved, corrected = sum(change.moves for change in plan.changes), sum(change.corrects for change in plan.changes)
    added = f", {len(plan.additions):,} added" if plan.additions else ""
    yield f"{out}: {removed:,} removed, {moved:,} moved, {corrected:,} corrected{added}."
    if plan.already_there:
        yield f"Among the removed are moves or corrections to a literal that was there: {len(plan.already_there):,}."
    yield from _listed("Synsets added, to move literals into", [synset.id for synset in plan.created])
    yield from _listed("Synsets left empty", [synset.id for synset in plan.emptied])
    without_target = _rows(plan.without_target, name_files)
    yield from _listed("Left in place, because move_to names no synset of this wordnet", without_target)
    inexact = [
        f"{_place(row, name_files)}: {row.synset} {row.literal!r} is {found!r}" for row, _, found in plan.inexact
    ]
    yield from _listed("Changed, though the wordnet spells the literal otherwise", inexact)
    without_effect = _rows(plan.without_effect, name_files)
    yield from _listed("Decisions that did nothing, because the literal is there already", without_effect)
    not_carried = [f"{_rows([row], name_files)[0]}: {reason}" for row, reason in plan.not_carried]
    yield from _listed("Decisions that an EWE batch can't carry", not_carried)
    yield from _listed("Decisions that matched nothing", _rows(plan.unmatched, name_files))
    yield from plan.remarks


def _place(decision: "Decision", name_files: bool) -> str:
    return f"{decision.path}, line {decision.line}" if name_files else f"line {decision.line}"


def _rows(decisions: Sequence["Decision"], name_files: bool) -> list[str]:
    outcomes = (f"{row.move_to} {row.replace_with}".strip() for row in decisions)
    return [
        f"{_place(row, name_files)}: {row.synset} {row.literal}" + (outcome and f" → {outcome}")
        for row, outcome in zip(decisions, outcomes, strict=True)
    ]


def _listed(title: str, items: Sequence[str]) -> list[str]:
    return [f"{title} ({len(items):,}):", *(f"  {item}" for item in items)] if items else []
