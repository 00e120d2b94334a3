"""The Open Multilingual Wordnet's tab format."""

import re
from pathlib import Path

from synclean.errors import bad_file
from synclean.io.decoding import read_text
from synclean.io.files import read_start
from synclean.text.languages import declared_language, same_language
from synclean.wordnet.model import Synset, Wordnet, canonical_id, group_rows

_EXPECTED = "expected a synset id, a type such as fra:lemma, and a literal, with tabs between"


def read(path: Path, lang: str, encoding: str = "") -> Wordnet:
    _, declared = _header(read_start(path).replace("\r", "\n"))  # the language tells the encoding
    remarks: list[str] = []
    source = read_text(path, lang or declared, encoding, remarks)
    name, _ = _header(source[:4096])
    literals: dict[str, list[tuple[str, str]]] = {}  # by the row's type, whose prefix is the language
    has_extra_cells = False
    empty_rows: list[int] = []
    notes: list[tuple[str, str, str]] = []
    note_kinds: set[str] = set()
    for number, line in enumerate(source.split("\n"), 1):
        cells = line.split("\t")
        # Nearly every row is tidy and of a type that has been seen, and needs none of the checks further down.
        if len(cells) == 3 and cells[1] in literals and cells[2].strip() and cells[0][:1].isalnum():
            literals[cells[1]].append((cells[0].strip(), cells[2]))
            continue
        if len(cells) == 4 and cells[1] in note_kinds and cells[3] and cells[0][:1].isalnum():
            notes.append((cells[0].strip(), cells[1], cells[3]))
            continue
        cells = cells_of(line)
        if not line.strip() or cells[0].lstrip().startswith("#"):
            continue
        if len(cells) == 1 and not literals and not re.search(r"\d{8}", line):
            continue  # a title
        if len(cells) == 2 and line.count("\t") > 1:
            cells.append("")  # The row has its last cell, but nothing in it.
        if len(cells) < 3 or not cells[0].strip():
            raise bad_file(path, _EXPECTED, number)
        kind = cells[1].strip().lower()
        if is_literal_row(kind):
            if any(":lemma" in cell for cell in cells[3:]):
                raise bad_file(path, _EXPECTED, number)
            if not cells[2].strip():
                empty_rows.append(number)
                continue
            if len(cells) > 3 and not has_extra_cells:
                has_extra_cells = True
                remarks.append(f"{path}, line {number}: cells after a literal are taken for notes, and ignored.")
            literals.setdefault(kind, []).append((cells[0].strip(), cells[2]))
        elif kind.rpartition(":")[2] in ("def", "exe"):
            notes.append((cells[0].strip(), kind, cells[-1]))
            note_kinds.add(kind)
        elif "lemma" not in kind.split(":")[:2]:  # `arb:lemma:root` describes the row above
            raise bad_file(path, f"{cells[1][:40]!r} is no row type; {_EXPECTED}", number)

    if empty_rows:
        remarks.append(f"{path}: rows without a literal are left out ({len(empty_rows):,}, from line {empty_rows[0]}).")
    own = _own_language(path, sorted(set(map(language_of, literals)) - {""}), lang, declared)
    synsets = group_rows(row for kind, rows in literals.items() if is_in(kind, own) for row in rows)
    own_kinds = {kind for kind in note_kinds if is_in(kind, own)}
    for synset_id, kind, text in notes:
        if text and kind in own_kinds:
            synset = synsets.get(synset_id) or synsets.setdefault(canonical_id(synset_id), Synset((), synset_id))
            if kind.endswith("exe"):
                synset.examples = (*synset.examples, text)
            else:
                synset.gloss = f"{synset.gloss}; {text}" if synset.gloss else text
    return Wordnet(list(synsets.values()), own or declared, name, remarks)


def _header(start: str) -> tuple[str, str]:
    """The wordnet's name and language."""
    found = re.search(r'^"?#([^\t\n]*)\t([^\t\n]*)', start, re.MULTILINE)
    return (found[1].strip('" '), declared_language(found[2].strip('"'))) if found else ("", "")


def cells_of(line: str) -> list[str]:
    """Cells are raw, quotation marks and all, unless a spreadsheet has quoted the row's type too."""
    cells = line.rstrip("\t").split("\t")
    if len(cells) > 1 and cells[1].startswith('"'):
        return [cell[1:-1].replace('""', '"') if cell.startswith('"') else cell for cell in cells]
    return cells


def is_literal_row(kind: str) -> bool:
    return kind.rpartition(":")[2] == "lemma"


def language_of(kind: str) -> str:
    return declared_language(kind.rpartition(":")[0])


def is_in(kind: str, lang: str) -> bool:
    return not lang or not language_of(kind) or same_language(language_of(kind), lang)


def _own_language(path: Path, languages: list[str], asked: str, declared: str) -> str:
    if len(languages) <= 1:
        return languages[0] if languages else declared
    if not any(same_language(asked or declared, language) for language in languages):
        raise bad_file(path, f"the file has literals in {', '.join(languages)}; choose one with --lang")
    return asked or declared
