"""Look-up keys. A literal is reported in its own spelling and found by its key."""

import re
import unicodedata

# Hebrew and Arabic vowel points and the tatweel, which ordinary text lacks; soft hyphens and direction marks.
_INVISIBLE = re.compile(
    "[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u0640\u064b-\u0652\u0670\xad\u200b\u200e\u200f\ufeff]"
)
_BRACKETED_NOTE = re.compile(r"\([^()]*\)|\[[^][]*\]|（[^（）]*）|^\|[^|]*\|(?=\s)")
_WIKI_BRACKETS = re.compile(r"\[\[|\]\]")
_ATTACHED_ENDING = re.compile(r"(?<=[^\s+])\+(?=[^\W\d]).*")  # 可以+的, but not C++ or 1+1
_QUOTATION_MARKS = re.compile('["«»“”„‹›]')
_ANY_NOTATION = re.compile(r"""[([\]（|!?+"«»“”„‹›]|^['‘]""")

LEXICAL_GAPS = frozenset(("GAP!", "PSEUDOGAP!"))  # "the language has no word for it", which is no literal


def fold(text: str, lang: str = "") -> str:
    """Remove the differences that never tell words apart: case, Unicode composition, the kind of apostrophe."""
    if lang in ("tr", "az"):
        text = unicodedata.normalize("NFC", text).replace("İ", "i").replace("I", "ı")
    if text.isascii():
        return text.lower()
    text = _INVISIBLE.sub("", unicodedata.normalize("NFC", text.lower()))
    return text.replace("’", "'").replace("ʼ", "'").replace("‘", "'").replace("‐", "-").replace("‑", "-")


def tidy_spelling(literal: str) -> str:
    """The spelling without what two files may write differently: underscores, stray spaces, decomposed accents."""
    return unicodedata.normalize("NFC", " ".join(literal.replace("_", " ").split()))


def strip_notation(literal: str) -> str:
    """The words of a literal without its wordnet's notation: `[se] îneca` is `îneca`, `可以+的` is `可以`."""
    if literal.isalpha():
        return literal
    spelling = tidy_spelling(literal)
    if not _ANY_NOTATION.search(spelling):
        return spelling
    words = _BRACKETED_NOTE.sub("", _WIKI_BRACKETS.sub("", spelling)).lstrip("|!? ")
    words = " ".join(_QUOTATION_MARKS.sub("", _ATTACHED_ENDING.sub("", words)).split())
    if len(words) > 2 and words[0] in "'‘" and words[-1] in "'’":
        words = words[1:-1]
    return words or spelling


def has_attached_ending(literal: str) -> bool:
    return "+" in literal and _ATTACHED_ENDING.search(literal) is not None


def literal_key(literal: str, lang: str = "") -> str:
    return fold(strip_notation(literal), lang)
