"""Whether a group is no ordinary sense, but an idiom (`rompre la glace`) or a name (`West Bank`)."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import regex

from synclean.concordance.model import Line
from synclean.grouping.contexts import LEFT, RIGHT, Contexts
from synclean.grouping.results import Kind
from synclean.numeric.arrays import Bools, Ints
from synclean.text.languages import written_without_spaces
from synclean.text.lemmas import capitalises_nouns
from synclean.text.tokens import is_word

_FEWEST_LINES = 3
_SHARE = 0.7  # of a group's lines
_REACH = 4  # tokens on each side
_LINES_TO_JUDGE_BY = 200

_CAPITALISED = r"\p{Lu}[\p{Ll}\p{M}]+"
_NAME_BEFORE = regex.compile(rf"(?<=[\p{{Ll}},] )(?:{_CAPITALISED}[ -]?){{1,3}}$")
_NAME_AFTER = regex.compile(rf"(?:[ -]?{_CAPITALISED}){{1,3}}")


class Phrases:
    """Finds the idiom or name of any set of one word's lines."""

    def __init__(self, lines: Sequence[Line], contexts: Contexts, is_content: Bools, lang: str) -> None:
        self._lines, self._contexts, self._is_content = lines, contexts, is_content
        self._space = "" if written_without_spaces(lang) else " "
        # For each line, side and distance: the token's type, and its lemma's number. Both are -1 where no word is.
        near = contexts.within(_REACH)
        is_a_word = np.array(list(map(is_word, near.forms)), bool)[near.types]
        self._types, self._lemmas = np.full((2, len(lines), 2, _REACH), -1)
        places = near.lines[is_a_word], near.sides[is_a_word], near.distances[is_a_word] - 1
        self._types[places], self._lemmas[places] = near.types[is_a_word], near.numbered(near.lemmas)[0][is_a_word]
        # A capital says nothing at the start of a sentence, nor in a language that gives every noun one.
        inside = [line.left[-1:].isalpha() or line.left[-1:] in (",", "'", "’") for line in lines]
        self._is_inside = np.array(inside, bool) & (not capitalises_nouns(lang))
        self._has_capital = np.array([line.keyword[0].isupper() and not line.keyword.isupper() for line in lines], bool)

    def kind_of(self, members: Ints) -> tuple[Kind, str]:
        """The kind of a group with these lines, and its idiom or name."""
        members = members[:: 1 + len(members) // _LINES_TO_JUDGE_BY]
        if len(members) < _FEWEST_LINES:
            return "", ""
        inside = members[self._is_inside[members]]
        named = inside[self._has_capital[inside]]
        if len(named) >= max(_FEWEST_LINES, _SHARE * len(inside)):
            return "name", _most_common([_name_in(self._lines[at]) for at in named])
        idiom = self._idiom(members)
        return ("idiom" if idiom else ""), idiom

    def _idiom(self, members: Ints) -> str:
        """The words that most lines have next to the keyword, out to the furthest content word."""
        needed, shared = max(_FEWEST_LINES, _SHARE * len(members)), {}
        for side in (LEFT, RIGHT):
            types: list[int] = []
            for distance in range(_REACH):
                counts = np.bincount(self._lemmas[members, side, distance] + 1, minlength=2)[1:]
                if counts.max() < needed:
                    break
                members = members[self._lemmas[members, side, distance] == counts.argmax()]
                types.append(int(np.bincount(self._types[members, side, distance]).argmax()))
            while types and not self._is_content[types[-1]]:
                types.pop()
            shared[side] = [self._contexts.forms[at] for at in types]
        if not shared[LEFT] and not shared[RIGHT]:
            return ""
        keyword = _most_common([self._lines[at].keyword for at in members])
        return self._space.join([*reversed(shared[LEFT]), keyword, *shared[RIGHT]]).replace("' ", "'")


def _name_in(line: Line) -> str:
    """The keyword with the capitalised words around it."""
    before, after = _NAME_BEFORE.search(line.left[-80:]), _NAME_AFTER.match(line.right[:80])
    return " ".join(filter(None, (before and before[0].strip(), line.keyword, after and after[0].strip())))


def _most_common(texts: Sequence[str]) -> str:
    return Counter(texts).most_common(1)[0][0]
