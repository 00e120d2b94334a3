"""The one dictionary type, and how the entries of any format become its pairs of words."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from synclean.text.languages import declared_language

_MOST_WORDS = 5  # A longer text explains a word, and doesn't translate it.
_MOST_TERMS = 100  # An entry gives a pair for each headword and translation, so their numbers need a bound.
_NOTE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}|<[^<>]*>|（[^（）]*）")
_DEEPEST_NOTE = 3
_BETWEEN_TERMS = re.compile(r"[,;|\n，；、،؛]| / ")
_POS = {
    **dict.fromkeys(("n", "noun", "pn", "name", "propn"), "n"),
    **dict.fromkeys(("v", "verb", "vt", "vi", "vti"), "v"),
    **dict.fromkeys(("a", "adj", "adjective"), "a"),
    **dict.fromkeys(("r", "adv", "adverb"), "r"),
}
# English dictionaries write `to kiss` and `a bank` where a wordnet has `kiss` and `bank`.
_PARTICLES = {"v": ("to ",), "": ("to ",), "n": ("a ", "an ", "the ")}


@dataclass(frozen=True)
class BilingualDictionary:
    """Pairs of words that translate each other, in the direction that the file has."""

    name: str
    pairs: list[tuple[str, str]]  # headword and translation
    langs: tuple[str, str]  # of the headwords and of the translations; empty where the file doesn't say
    pos: list[str]  # for each pair: n, v, a, r, or empty where it is unknown or another
    remarks: list[str] = field(default_factory=list)  # what the reader noticed


class Entry(NamedTuple):
    """What a reader found. Each text may hold several words and notes, as `bank (of a river), shore` does."""

    headwords: Sequence[str]
    translations: Sequence[str]
    pos: str = ""


def from_entries(name: str, langs: tuple[str, str], entries: Iterable[Entry]) -> BilingualDictionary:
    """A dictionary with each pair once for each of its parts of speech."""
    found: dict[tuple[str, str, str], None] = {}
    for entry in entries:
        translations = _terms(entry.translations, langs[1], entry.pos)
        for headword in _terms(entry.headwords, langs[0], entry.pos):
            for translation in translations:
                found[headword, translation, entry.pos] = None
    return BilingualDictionary(name, [each[:2] for each in found], langs, [each[2] for each in found])


def without_notes(text: str) -> str:
    """`bank <n> (of a river (or lake))` is `bank`."""
    for _ in range(_DEEPEST_NOTE):
        text, count = _NOTE.subn("", text)
        if not count:
            break
    return text.strip()


def part_of_speech(label: str) -> str:
    """`n` for a label such as `noun` or `fem, n, sg`. It is empty if the label names none of our four, or several."""
    named = {_POS[word] for word in re.findall(r"\w+", label.lower()) if word in _POS}
    return named.pop() if len(named) == 1 else ""


def languages_in_name(path: Path) -> tuple[str, str]:
    """FreeDict names a file by its languages, as in `freedict-fra-eng.index` and `fra-eng.tei`."""
    found = re.search(r"(?:^|[-_.])([a-z]{3})-([a-z]{3})\.", path.name)
    if found and declared_language(found[1]) and declared_language(found[2]):
        return declared_language(found[1]), declared_language(found[2])
    return "", ""


def _terms(texts: Sequence[str], lang: str, pos: str) -> list[str]:
    particles = _PARTICLES.get(pos, ()) if lang in ("en", "") else ()
    terms = []
    for text in texts:
        for part in _BETWEEN_TERMS.split(without_notes(text)):
            term = " ".join(part.replace("\u2010", "-").split())
            if term.count(".") == 1:  # A full stop ends a gloss, but belongs to `U.S.`.
                term = term.removesuffix(".").rstrip()
            if term.startswith(particles):
                term = term.partition(" ")[2]
            if term.count(" ") < _MOST_WORDS and any(map(str.isalnum, term)):
                terms.append(term)
    return terms[:_MOST_TERMS]
