"""Tables that give a whole context and where in it the keyword lies, as data sets of word senses do."""

import re

import regex

from synclean.concordance.model import Line, Source
from synclean.errors import bad_file
from synclean.io.tables.reading import Record

# Our own names, with those of RUSSE and the word usage graphs (DWUG).
_COLUMNS = {
    "context": ("sentence", "text"),
    "positions": ("position", "offsets", "span", "indexes_target_token"),
    "start": ("target_start", "char_start", "begin"),
    "end": ("target_end", "char_end"),
    "id": ("context_id", "identifier"),
    "word": ("lemma",),
}
_SPAN = re.compile(r"\W*(\d{1,9})\s*[-–:, ]\s*(\d{1,9})")
# A letter of a script that puts spaces between its words.
_LETTER = r"[[\p{L}\p{M}]--[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}ー]]"
_INSIDE_WORD = regex.compile(f"(?V1)(?<={_LETTER}){_LETTER}+")


def read_offsets(source: Source) -> list[Line] | None:
    """Offsets count characters from 0. Of several, as in `4-8,28-32`, the first is the keyword."""
    records = source.table(_COLUMNS, ("context", "positions"))
    if records is None:
        records = source.table(_COLUMNS, ("context", "start", "end"))
    if records is None:
        return None
    lines, inside_words = [], []
    for record in records:
        context = record.cells["context"]
        start, end = _span(source, record)
        if _INSIDE_WORD.match(context, start):
            inside_words.append(record.line)
        if rest := _INSIDE_WORD.match(context, end):  # Some files give the last letter, and not the place after it.
            end = rest.end()
        left, keyword, right = context[:start].strip(), context[start:end].strip(), context[end:].strip()
        if not keyword:
            raise bad_file(source.path, "the offsets mark no word", record.line)
        lines.append(Line(left, keyword, right, record.cells["id"].strip(), record.cells["word"].strip()))
    if 2 * len(inside_words) > len(lines):
        problem = "the offsets start inside words; they must count characters from 0, and not bytes or tokens"
        raise bad_file(source.path, problem, inside_words[0])
    return lines


def _span(source: Source, record: Record) -> tuple[int, int]:
    cells = record.cells
    written = cells["positions"].strip() or f"{cells['start'].strip()}-{cells['end'].strip()}"
    found = _SPAN.match(written)
    if not found or not int(found[1]) <= int(found[2]) <= len(cells["context"]):
        problem = f"{written[:40]!r} is no place in the context; give its characters from 0, as in 4-8"
        raise bad_file(source.path, problem, record.line)
    return int(found[1]), int(found[2])
