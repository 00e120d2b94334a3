"""The readable summaries of `group` and `keywords`."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from synclean.concordance.model import Line
from synclean.grouping.results import Group, GroupResult
from synclean_client.terminal import console, printable

if TYPE_CHECKING:
    from synclean.grouping.keywords import Keyword

SHOWN_WORDS = 20
SHOWN_GROUPS = 20
SHOWN_LINES = 3


def show_groups(result: GroupResult) -> None:
    screen = console()
    for word in result.words[:SHOWN_WORDS]:
        lines = sum(group.size for group in word.groups)
        heading = f"{word.word}: {_counted(lines, 'line')} in {_counted(len(word.groups), 'group')}"
        screen.print(printable(heading), style="bold")
        for group in word.groups[:SHOWN_GROUPS]:
            for text in _describe(group, result, screen.width):
                screen.print(text, no_wrap=True, overflow="ellipsis")
        for synset in word.unused_synsets:
            screen.print(printable(f"  no line: {synset.id} {synset.gloss}"), style="dim", no_wrap=True)
        screen.print()
    if len(result.words) > SHOWN_WORDS or any(len(word.groups) > SHOWN_GROUPS for word in result.words):
        screen.print("… and more. To see all: --out groups.html")


def show_keywords(keywords: Sequence["Keyword"]) -> None:
    width = max((cell_len(keyword.word) for keyword in keywords), default=0)
    rows = (f"{set_cell_size(keyword.word, width)} {keyword.frequency:>11,}  {keyword.tags}" for keyword in keywords)
    console().print(printable("\n".join(rows)))


def tally(result: GroupResult) -> str:
    groups = sum(len(word.groups) for word in result.words)
    return (
        f"{_counted(len(result.lines), 'line')} of {_counted(len(result.words), 'word')}: {_counted(groups, 'group')}."
    )


def _describe(group: Group, result: GroupResult, width: int) -> Iterator[Text]:
    yield Text.assemble(f"\n  {group.number}. ", (printable(group.label), "bold cyan"), f" ({group.size:,})")
    if group.kind:
        yield Text(printable(f"     {group.kind}: {group.phrase}"), "magenta")
    if group.synset:
        yield Text(printable(f"     {group.synset} {group.gloss}"), "green")
    elif group.missing_sense:
        yield Text("     matches no synset: a missing sense?", "yellow")
    for place in group.typical_lines[:SHOWN_LINES]:
        yield _aligned(result.lines[place].line, width // 2 - 8)


def _aligned(line: Line, width: int) -> Text:
    left, keyword, right = (printable(" ".join(part.split())) for part in line[:3])
    left = set_cell_size(left[::-1], max(width, 1))[::-1]
    return Text.assemble("     ", left, " ", (keyword, "bold"), " ", right)


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
