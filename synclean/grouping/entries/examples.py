"""A concordance line as a dictionary example: the keyword's sentence, and how well it reads by itself."""

from typing import NamedTuple

import regex

from synclean.concordance.model import Line

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}ー\u3000-\u303f\uff00-\uff65"
UNSPACED_CHARACTER = regex.compile(f"[{_UNSPACED}]")

_ABBREVIATION = r"\b\p{Lu}(?:[b-df-hj-np-tv-xz]{1,2}|me|lle|rof)?"  # M, Dr, Mrs, Mme, but not Oui
_CLOSING_MARKS = r"""(?:\s?[»”)]|["'’])*"""
# No sentence ends before a small letter, as in `etc. and`. Chinese stops need no space after them.
_SENTENCE_END = regex.compile(
    rf"(?:(?<!{_ABBREVIATION})\.|[!?…؟।])++{_CLOSING_MARKS}+(?=\s+[^\s\p{{Ll}}]|\s*$)|[。！？]+[”’」』）]*"
)
_STARTS_SENTENCE = regex.compile(r"\W*[\p{Lu}\p{Lt}]")
_ATTACHES_TO_NEXT = regex.compile(r"(?:[(\[“‘¿¡]|\b\p{L}{1,2}['’]|qu['’]|\w-)$")  # (, l', jusqu', porte-
_ATTACHES_TO_LAST = regex.compile(r"[.,;:!?…)\]”’،؛؟।]|['-]\w")
_NOISE = regex.compile(r"[\d<>{}\[\]|@#=_/\\*]")
_BRACKETS = {"(": ")", "«": "»", "“": "”", "（": "）", "《": "》"}
_REACH = 400  # characters on each side in which a sentence's ends are looked for
_BEST_WORDS = 6, 16


class Quotation(NamedTuple):
    """The part of a line that is quoted."""

    left: str  # the end of the line's left context
    right: str  # the start of its right context
    quality: int  # 0 for a short, whole and clean sentence, and lower for any other


def quote(line: Line) -> Quotation:
    """Cut a line down to its keyword's sentence, and rate that."""
    near = max(0, len(line.left) - _REACH)
    # The keyword is there so that a stop right before it is judged by its first letter.
    ends_before = _SENTENCE_END.finditer(f"{line.left} {line.keyword[:1]}", near)
    start = max((found.end() for found in ends_before if found.end() <= len(line.left)), default=0)
    end = _SENTENCE_END.search(line.right[:_REACH])
    left, right = line.left[start:].lstrip(), line.right[: end.end()] if end else line.right

    text = f"{left} {line.keyword} {right}"
    # A word of Chinese or Japanese has about two characters.
    words = len(text.split()) + len(UNSPACED_CHARACTER.findall(text)) // 2
    penalty = 8 * max(0, _BEST_WORDS[0] - words) + 3 * max(0, words - _BEST_WORDS[1])
    if not start and not _STARTS_SENTENCE.match(text):
        penalty += 25
    if not end:
        penalty += 25
    if _NOISE.search(text):
        penalty += 15
    is_open = any(text.count(opening) != text.count(closing) for opening, closing in _BRACKETS.items())
    if is_open or text.count('"') % 2:
        penalty += 15
    return Quotation(left, right, -penalty)


def spaces_around(line: Line) -> tuple[str, str]:
    """What stands before and after the keyword: a space, but nothing in `l'avocat,` or in Chinese."""
    before, after = line.left[-4:], line.right[:2]
    joins_left = _ATTACHES_TO_NEXT.search(before) or UNSPACED_CHARACTER.search(before[-1:] + line.keyword[:1])
    joins_right = _ATTACHES_TO_LAST.match(after) or UNSPACED_CHARACTER.search(line.keyword[-1:] + after[:1])
    return "" if joins_left else " ", "" if joins_right else " "
