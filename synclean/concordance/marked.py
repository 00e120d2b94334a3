"""Layouts with a line of text for each hit: NoSketch Engine, CQP, and lines typed by hand."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache

from synclean.concordance.model import Line, Source, are_words, without_structure, word_and_pos
from synclean.errors import bad_file
from synclean.io.tables.workbooks import is_workbook, read_sheets
from synclean.text.keys import fold
from synclean.text.languages import written_without_spaces
from synclean.text.lemmas import remembering_lemmatiser

_HEADING = re.compile(r"\s*(?:#|(?:corpus|subcorpus|size|query|hits)\s*:)", re.IGNORECASE)
_NO_PREFIX = re.compile("")
_WORD = re.compile(r"(\w+)")

# The possible hits in a text from a position on, best first. Each has the keyword as its first group.
Finder = Callable[[str, int], Iterable[re.Match[str]]]


def read_nosketch(source: Source) -> list[Line] | None:
    tagged = re.compile(r"<coll>([^<>]+(?:</coll>\s*<coll>[^<>]+)*)</coll>")  # a phrase is marked word by word
    return _read(source, re.compile(r"(?:[^|<]*\|)?"), tagged.finditer, "<coll>word</coll>") or _read(
        source, re.compile(r"[^|\t<]*[|\t]"), re.compile(r"< ([^<>]+) >").finditer, "doc#1 | left < word > right"
    )


def read_cqp(source: Source) -> list[Line] | None:
    prefix, hit = re.compile(r"\s*\d+:(?:\s*(?:<\w+ [^<>]*>)+:)?"), re.compile(r"<(?!/|[spg]/?>)([^<>]+)>")
    return _read(source, prefix, hit.finditer, "position: left <word> right")


def read_brackets(source: Source) -> list[Line] | None:
    """Brackets mark no hits where they hold numbers, or lie in one of a table's many cells."""
    lines = _read(source, _NO_PREFIX, re.compile(r"[\[［【]([^][［］【】]+)[]］】]").finditer, "left [word] right")
    if not lines or not are_words([line.keyword for line in lines]):
        return None
    return None if 2 * sum((line.left + line.right).count("\t") > 1 for line in lines) > len(lines) else lines


def read_sentences(source: Source) -> list[Line] | None:
    """Unmarked lines. The hit is a form of the word that the user named, or else a word that starts with it."""
    if not source.word or any(text.strip().count("\t") > 1 for text in _text_lines(source)):  # a table, if a faulty one
        return None
    word = word_and_pos(source.word)[0]
    if written_without_spaces(source.lang) or re.search(r"[\u3040-\u9fff]", word):
        return _read(source, _NO_PREFIX, re.compile(f"({re.escape(word)})").finditer, word)
    key, lemmatise = fold(word, source.lang), remembering_lemmatiser(source.lang)
    is_form = cache(lambda token: key in (form := fold(token, source.lang), lemmatise(form)))
    starting = re.compile(rf"(?i)\b({re.escape(word)}\w*)")

    def find(text: str, start: int) -> list[re.Match[str]]:
        forms = [found for found in _WORD.finditer(text, start) if is_form(found[1])]
        return (forms or sorted(starting.finditer(text, start), key=lambda found: len(found[1])))[:1]

    return _read(source, _NO_PREFIX, find, word)


def _read(source: Source, prefix: re.Pattern[str], find: Finder, example: str) -> list[Line] | None:
    """The lines, if at least half of them have the prefix and a hit. One that hasn't is an error."""
    parsed, titles = [], []
    has_begun = False
    for number, text in enumerate(_text_lines(source), 1):
        opening = prefix.match(text)
        hits = [found for found in find(text, opening.end()) if found[1].strip()] if opening else []
        has_begun = has_begun or bool(hits)
        if hits or (text.strip() and not _HEADING.match(text)):
            parsed.append((number, text, opening.end() if opening else 0, hits))
        elif text.strip() and has_begun:
            titles.append(number)
    first = next((at for at, (*_, hits) in enumerate(parsed) if hits), len(parsed))
    if not parsed or 2 * sum(bool(hits) for *_, hits in parsed) < len(parsed):
        return None
    # `[sic]` and `[3]` are marked like a hit: in a line with several, the hit is the one that most lines have.
    usual = Counter(stem for *_, hits in parsed for stem in {_stem(found[1]) for found in hits})
    usual[_stem(source.word)] = len(parsed) + 1
    lines = []
    for at, (number, text, start, hits) in enumerate(parsed):
        if not hits and at < first and not any(stem and stem in text.lower() for stem, _ in usual.most_common(2)):
            titles.append(number)
            continue
        if not hits:
            raise bad_file(source.path, f"this line has no hit; the others look like: {example}", number)
        found = max(hits, key=lambda found: (usual[_stem(found[1])], not found[1].isdecimal()))
        lines.append(Line(*map(without_structure, (text[start : found.start()], found[1], text[found.end() :]))))
    source.report_titles(sorted(titles))
    return lines


def _stem(word: str) -> str:
    return word.strip().lower()[:4]


def _text_lines(source: Source) -> list[str]:
    if is_workbook(source.path):
        return [" ".join(cells) for sheet in read_sheets(source.path) for cells in sheet]
    return source.text().split("\n")
