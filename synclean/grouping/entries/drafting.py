"""From a grouping to a draft entry for each word."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from synclean.concordance.model import word_and_pos
from synclean.grouping.entries.collocates import Vocabulary
from synclean.grouping.entries.examples import quote, spaces_around
from synclean.grouping.results import Group, GroupedLine, GroupResult

EXAMPLES_PER_SENSE = 3

# What an example gains, on the scale of `Quotation.quality`, by belonging to its sense and by showing it.
POINTS_FOR_CONFIDENCE = 80
POINTS_FOR_COLLOCATE = 15


@dataclass(frozen=True, slots=True)
class Example:
    """A sentence from a line. `left + keyword + right` is its text, spaces included."""

    id: str  # the line's
    left: str
    keyword: str
    right: str
    file: str  # of the corpus, if the line was drawn from one


@dataclass(frozen=True, slots=True)
class Sense:
    """A group as a dictionary shows it."""

    group: int  # its number in the group table
    label: str
    lines: int
    synset: str
    gloss: str
    kind: str  # `idiom`, `name` or empty
    phrase: str  # that idiom or name
    collocates: Sequence[str]
    examples: Sequence[Example]  # best first


@dataclass(frozen=True, slots=True)
class Entry:
    """A word with its senses, the most frequent first."""

    word: str
    pos: str  # n, v, a or r, if the word names it, as `line.n` does
    lines: int
    senses: Sequence[Sense]


def draft_entries(result: GroupResult) -> list[Entry]:
    """Draft a dictionary entry for each word of a grouping.

    Args:
        result: What `group` returned.

    Example:
        >>> entry = draft_entries(group("examples/concordance.txt", lang="en"))[0]
        >>> [(sense.label, sense.examples[0].keyword) for sense in entry.senses]
    """
    members = defaultdict(list)
    for grouped in result.lines:
        members[grouped.line.word, grouped.group].append(grouped)
    entries = []
    for word in result.words:
        vocabulary = Vocabulary(word, result.lang)
        senses = [_sense(group, members[word.word, group.number], vocabulary) for group in word.groups]
        senses.sort(key=lambda sense: (-sense.lines, sense.group))
        entries.append(Entry(*word_and_pos(word.word), sum(sense.lines for sense in senses), senses))
    return entries


def _sense(group: Group, lines: Sequence[GroupedLine], vocabulary: Vocabulary) -> Sense:
    return Sense(
        group=group.number,
        label=group.label,
        lines=len(lines),
        synset=group.synset,
        gloss=group.gloss,
        kind=group.kind,
        phrase=group.phrase,
        collocates=list(group.collocates),
        examples=_best_examples(group, lines, vocabulary),
    )


def _best_examples(group: Group, lines: Sequence[GroupedLine], vocabulary: Vocabulary) -> list[Example]:
    rated = []
    for grouped in lines:
        line, quotation = grouped.line, quote(grouped.line)
        points = quotation.quality + POINTS_FOR_CONFIDENCE * grouped.confidence
        if any(vocabulary.collocates[number] in group.collocates for number in vocabulary.found_in(line)):
            points += POINTS_FOR_COLLOCATE
        rated.append((points, grouped, quotation))

    by_text: dict[str, Example] = {}
    for _, grouped, (left, right, _) in sorted(rated, key=lambda each: -each[0]):
        line = grouped.line
        before, after = spaces_around(line)
        left, right = left and left + before, right and after + right
        by_text.setdefault(left + line.keyword + right, Example(line.id, left, line.keyword, right, grouped.file))
        if len(by_text) == EXAMPLES_PER_SENSE:
            break
    return list(by_text.values())
