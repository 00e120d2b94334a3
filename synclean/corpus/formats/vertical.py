"""Vertical text, as for CWB and Sketch Engine: a token a line, and structure as tags on lines of their own."""

import html
import re
from collections.abc import Iterator, Sequence

from synclean.corpus.formats.base import Block, Passage
from synclean.corpus.tokenising import annotated_type
from synclean.errors import InputError, bad_file

_ROLES = {"form": "word", "token": "word", "pos": "tag", "upos": "tag", "msd": "tag", "xpos": "tag"}
_STRUCTURE = re.compile(r"<[/?!]?([\w-]+)[^\t]*>\s*$")
_BOUNDARIES = {"s", "p", "doc", "text", "head"}
_NO_LEMMA = {"_", "<unknown>"}


def column_roles(columns: Sequence[str]) -> tuple[str, ...]:
    """The user's column names as `word`, `lemma`, `lempos` and `tag`. Columns of any other name are skipped."""
    names = (column.strip().lower() for column in columns)
    roles = tuple(_ROLES.get(name, name) for name in names)
    if roles and "word" not in roles:
        raise InputError("--columns must name the word's column, as in --columns word,tag,lemma")
    return roles


def read(block: Block) -> Iterator[Passage]:
    place = {role: number for number, role in reversed(list(enumerate(block.columns or ("word",))))}
    needed = 1 + max(place.get(role, 0) for role in ("word", "lemma", "lempos", "tag"))
    sentence: list[str] = []
    space = " "
    for number, line in block.numbered_lines():
        structure = _STRUCTURE.match(line)
        if not line.strip() or (structure and structure[1].lower() in _BOUNDARIES):
            yield sentence
            sentence, space = [], " "
        elif structure:
            space = "" if structure[1] == "g" else space
        else:
            cells = [" ".join(html.unescape(cell).split()) for cell in line.split("\t")]
            if any(cells[1:]) and not block.columns:
                problem = "name this vertical file's columns with synclean index, as in --columns word,tag,lemma"
                raise bad_file(block.path, problem, number)
            if len(cells) < needed:
                raise bad_file(block.path, f"this row has {len(cells)} of the {needed} columns named", number)
            lemma = cells[place["lemma"]].strip("|").partition("|")[0] if "lemma" in place else ""
            if not lemma and "lempos" in place:
                lemma = cells[place["lempos"]].rpartition("-")[0]
            tag = cells[place["tag"]] if "tag" in place else ""
            sentence.append(annotated_type(space + cells[place["word"]], "" if lemma in _NO_LEMMA else lemma, tag))
            space = " "
    yield sentence
