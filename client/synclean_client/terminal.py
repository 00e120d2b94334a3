"""What the command shows: results on standard output, progress and remarks on standard error."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from synclean.io.tables.writing import write_rows
from synclean.running.progress import Progress, no_progress

if TYPE_CHECKING:
    from rich.console import Console

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Users' text without the control characters that a terminal would obey."""
    return _CONTROL_CHARACTERS.sub("\ufffd", text)


def remark(*lines: str) -> None:
    for line in lines:
        click.echo(printable(line), err=True)


def console() -> "Console":
    """A console for standard output that takes no text for markup."""
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False)


def pipe_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    sys.stdout.reconfigure(encoding="utf-8", newline="")  # type: ignore[union-attr]
    write_rows(sys.stdout, ".tsv", header, rows)
    sys.stdout.flush()


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar for the current stage, if standard error is a terminal. A stage that is a sentence is also printed."""
    told: set[str] = set()
    with _bar() as show:

        def progress(stage: str, done: int, total: int) -> None:
            if stage.endswith(".") and stage not in told:
                told.add(stage)
                print(printable(stage), file=sys.stderr)  # Unlike `remark`, this goes above the bar.
            show(stage, done, total)

        yield progress


@contextmanager
def _bar() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield no_progress
        return
    from rich import progress as bars
    from rich.console import Console

    columns = bars.TextColumn("{task.description}", markup=False), bars.BarColumn(), "{task.fields[count]}"
    with bars.Progress(*columns, bars.TimeElapsedColumn(), console=Console(stderr=True), transient=True) as bar:
        current = bar.add_task("Starting", total=None, count="")

        def show(stage: str, done: int, total: int) -> None:
            nonlocal current
            if stage != bar.tasks[0].description:
                bar.remove_task(current)
                current = bar.add_task(stage, total=total or None, count="")
            bar.update(current, completed=done, count=f"{done:,} of {total:,}" if total else f"{done:,}" * (done > 0))

        yield show
