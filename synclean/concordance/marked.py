"""Layouts with a line of text for each hit: NoSketch Engine, CQP, and lines typed by hand."""

import re
from collections import Counter

from synclean.concordance.model import Line, Source, without_structure
from synclean.decoding import read_text
from synclean.errors import bad_file
from synclean.languages import written_without_spaces
from synclean.tables.workbooks import is_workbook, read_sheets

_HEADING = re.compile(r"\s*(?:#|(?:corpus|subcorpus|size|query|hits)\s*:)", re.IGNORECASE)
_NO_PREFIX = re.compile("")


def read_nosketch(source: Source) -> list[Line] | None:
    return _read(source, re.compile(r"(?:[^|<]*\|)?"), re.compile(r"<coll>([^<>]+)</coll>"), "<coll>word</coll>")


def read_cqp(source: Source) -> list[Line] | None:
    hit = re.compile(r"<(?!/|[spg]/?>)([^<>]+)>")
    return _read(source, re.compile(r"\s*\d+:(?:\s*(?:<\w+ [^<>]*>)+:)?"), hit, "position: left <word> right")


def read_brackets(source: Source) -> list[Line] | None:
    return _read(source, _NO_PREFIX, re.compile(r"[\[［【]([^][［］【】]+)[]］】]"), "left [word] right")


def read_sentences(source: Source) -> list[Line] | None:
    """Unmarked lines, in which the word that the user named starts the hit."""
    if not source.word or any(text.strip().count("\t") > 1 for text in _text_lines(source)):  # a table, if a faulty one
        return None
    word = re.escape(source.word)
    is_unspaced = written_without_spaces(source.lang) or re.search(r"[\u3040-\u9fff]", source.word)
    return _read(source, _NO_PREFIX, re.compile(f"({word})" if is_unspaced else rf"(?i)\b({word}\w*)"), source.word)


def _read(source: Source, prefix: re.Pattern[str], hit: re.Pattern[str], example: str) -> list[Line] | None:
    """The lines, if at least half of them have the prefix and a hit. One that hasn't is an error."""
    parsed = []
    for number, text in enumerate(_text_lines(source), 1):
        opening = prefix.match(text)
        hits = [found for found in hit.finditer(text, opening.end()) if found[1].strip()] if opening else []
        if hits or (text.strip() and not _HEADING.match(text)):
            parsed.append((number, text, opening.end() if opening else 0, hits))
    first = next((at for at, (*_, hits) in enumerate(parsed) if hits), len(parsed))
    if not parsed or 2 * sum(bool(hits) for *_, hits in parsed) < len(parsed):
        return None
    # `[sic]` and `[3]` are marked like a hit: in a line with several, the hit is the one that most lines have.
    usual = Counter(stem for *_, hits in parsed for stem in {_stem(found[1]) for found in hits})
    usual[_stem(source.word)] = len(parsed) + 1
    lines = []
    for at, (number, text, start, hits) in enumerate(parsed):
        if not hits and at < first and not any(stem and stem in text.lower() for stem, _ in usual.most_common(2)):
            continue  # a title
        if not hits:
            raise bad_file(source.path, f"this line has no hit; the others look like: {example}", number)
        found = max(hits, key=lambda found: (usual[_stem(found[1])], not found[1].isdecimal()))
        lines.append(Line(*map(without_structure, (text[start : found.start()], found[1], text[found.end() :]))))
    return lines


def _stem(word: str) -> str:
    return word.strip().lower()[:4]


def _text_lines(source: Source) -> list[str]:
    if is_workbook(source.path):
        return [" ".join(cells) for sheet in read_sheets(source.path) for cells in sheet]
    return read_text(source.path, source.lang).split("\n")
