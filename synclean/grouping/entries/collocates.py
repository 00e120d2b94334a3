"""Which of a word's collocates each line holds, and the collocates of a group that an editor has shaped.

Telling content words from others takes the corpus and the lemmatiser, which a page does not have. So the words that
the grouping chose for any group or branch are the vocabulary, and only the counting is done again.
"""

from collections import Counter
from collections.abc import Sequence

import regex

from synclean.concordance.model import Line
from synclean.grouping.entries.examples import UNSPACED_CHARACTER
from synclean.grouping.results import Branch, Group, WordGroups
from synclean.text.keys import fold

MOST_COLLOCATES = 10

_WORD = regex.compile(r"[\w\p{M}]+(?:-[\w\p{M}]+)*")
_NEAR_CHARACTERS = 60


class Vocabulary:
    """The collocates of all of a word's groups and branches, in sorted order."""

    def __init__(self, word: WordGroups, lang: str) -> None:
        described: list[Group | Branch] = [*word.groups, *word.branches]
        self.collocates = sorted({collocate for each in described for collocate in each.collocates})
        self._lang = lang
        self._whole_words: dict[str, int] = {}
        self._substrings: dict[str, int] = {}
        for number, collocate in enumerate(self.collocates):
            is_whole_word = _WORD.fullmatch(collocate) and not UNSPACED_CHARACTER.search(collocate)
            (self._whole_words if is_whole_word else self._substrings)[fold(collocate, lang)] = number

    def found_in(self, line: Line) -> list[int]:
        """The numbers of the collocates that stand near the line's keyword, rising."""
        near = fold(f"{line.left[-_NEAR_CHARACTERS:]}\n{line.right[:_NEAR_CHARACTERS]}", self._lang)
        found = {self._whole_words[word] for word in _WORD.findall(near) if word in self._whole_words}
        return sorted(found.union(number for text, number in self._substrings.items() if text in near))


def telling_collocates(inside: Sequence[Sequence[int]], everywhere: Counter[int], all_lines: int) -> list[int]:
    """The collocates that a group's lines hold more often than the word's other lines, most telling first.

    `inside` has the collocates of each of the group's lines, and `everywhere` counts them over `all_lines` lines.
    """
    scores = {}
    for number, count in Counter(number for found in inside for number in found).items():
        share_elsewhere = (everywhere[number] - count) / max(all_lines - len(inside), 1)
        scores[number] = (count / len(inside) - share_elsewhere) * count / everywhere[number]
    telling = [number for number, score in scores.items() if score > 0]
    return sorted(telling, key=lambda number: (-scores[number], number))[:MOST_COLLOCATES]
