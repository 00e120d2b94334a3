"""Segmenters that find and tag the words of scripts without spaces."""

import threading
from collections.abc import Callable, Iterator
from functools import cache
from importlib.util import find_spec
from typing import Any

from synclean.text.languages import shared_code

# Gives each token of a line as its spelling with any space before it, its lemma and its UD tag.
Segmenter = Callable[[str], Iterator[tuple[str, str, str]]]

_JIEBA_TAGS = {
    "nr": "PROPN", "ns": "PROPN", "nt": "PROPN", "nz": "PROPN", "ad": "ADV", "an": "NOUN", "vn": "NOUN",
    "vd": "ADV", "n": "NOUN", "t": "NOUN", "s": "NOUN", "f": "NOUN", "q": "NOUN", "v": "VERB", "a": "ADJ",
    "b": "ADJ", "z": "ADJ", "d": "ADV", "r": "PRON", "p": "ADP", "m": "NUM", "c": "CCONJ", "u": "PART", "y": "PART",
}  # fmt: skip
_UNIDIC_TAGS = {
    "名詞": "NOUN", "動詞": "VERB", "形容詞": "ADJ", "形状詞": "ADJ", "副詞": "ADV", "代名詞": "PRON", "連体詞": "DET",
    "助詞": "ADP", "助動詞": "AUX", "接続詞": "CCONJ", "感動詞": "INTJ", "補助記号": "PUNCT",
}  # fmt: skip


def _chinese(line: str) -> Iterator[tuple[str, str, str]]:
    import rjieba

    space = ""
    for word, tag in rjieba.tag(line):
        if word.isspace():
            space = " "
        else:
            yield space + word, word, _JIEBA_TAGS.get(tag[:2]) or _JIEBA_TAGS.get(tag[0], "")
            space = ""


@cache
def _mecab() -> tuple[Any, threading.Lock]:
    import fugashi

    return fugashi.Tagger(), threading.Lock()


def _japanese(line: str) -> Iterator[tuple[str, str, str]]:
    tagger, lock = _mecab()
    with lock:  # the tagger's nodes are valid only until its next call
        words = [(" " * bool(word.white_space) + word.surface, word.feature) for word in tagger(line)]
    for spelling, feature in words:
        # 勉強 and 綺麗 are tagged as nouns also where they serve as verb or adjective: no tag hides no hit.
        tag = "" if feature.pos3.endswith("可能") else _UNIDIC_TAGS.get(feature.pos1, "")
        yield spelling, feature.orthBase or spelling.strip(), tag


def tags_ignore_context(lang: str) -> bool:
    """jieba gives a word one tag everywhere: 工作 is always a noun, also where it means "to work"."""
    return segmenter_for(lang) is _chinese


def segmenter_for(lang: str) -> Segmenter | None:
    if shared_code(lang) == "zh":
        return _chinese
    if lang == "ja" and find_spec("fugashi") and find_spec("unidic_lite"):
        return _japanese
    return None
