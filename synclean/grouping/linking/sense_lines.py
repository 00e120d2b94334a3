"""Writing a sense's definition and examples as concordance lines, so that they can be compared with the word's own."""

import re
from collections.abc import Iterable, Sequence

from synclean.concordance.model import Line
from synclean.text.keys import fold, literal_key
from synclean.text.languages import written_without_spaces
from synclean.text.lemmas import remembering_lemmatiser

_WORD = re.compile(r"\w+")


def definition_line(keyword: str, related: Sequence[str], gloss: str) -> Line:
    """`bank (cant, camber, slope): a slope in the turn of a road`."""
    names = f"({', '.join(related)})" if related else ""
    return Line("", keyword, f"{names}: {gloss}" if gloss else names)


def example_lines(keyword: str, examples: Iterable[str], literals: Iterable[str], lang: str) -> list[Line]:
    """The examples with the keyword in the place of whichever literal they use."""
    keys = sorted({literal_key(literal, lang) for literal in literals}, key=lambda key: (-len(key), key))
    lines = []
    for example in examples:
        if span := find_literal(example, keys, lang):
            lines.append(Line(example[: span[0]].strip(' "'), keyword, example[span[1] :].strip(' "')))
    return lines


def find_literal(text: str, keys: list[str], lang: str) -> tuple[int, int] | None:
    """Where the first of these look-up keys stands in the text, in any form."""
    if written_without_spaces(lang):
        return next(((text.index(key), text.index(key) + len(key)) for key in keys if key in text), None)
    lemmatise = remembering_lemmatiser(lang)
    words = list(_WORD.finditer(text))
    readings = [{form, lemmatise(form)} for form in (fold(found[0], lang) for found in words)]
    for parts in filter(None, map(_WORD.findall, keys)):
        for start in range(len(words) - len(parts) + 1):
            if all(part in readings[start + step] for step, part in enumerate(parts)):
                return words[start].start(), words[start + len(parts) - 1].end()
    return None
