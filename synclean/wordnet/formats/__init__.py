"""The wordnet file formats: one reader and one line of this table each."""

import re
from importlib import import_module
from pathlib import Path

from synclean.errors import bad_file
from synclean.io.files import format_suffix, read_start
from synclean.io.tables.workbooks import is_workbook
from synclean.wordnet.model import Wordnet

# The module that has the format's `read(path, lang)`, and a pattern found near the start of such a file.
FORMATS = {
    "lmf": r"(?s)\A<.*<LexicalResource\b",
    "debvisdic": r"(?s)\A(?=<).*<(WN|SYNSET)\b",
    "jsonl": r'\A\{\s*"',
    "omw": r'(?im)^(?!#)([^\t\n]+\t[ "]*[\w-]+:|(?=[^\t\n]*\d)[^\t\n]+\t[ "]*)(lemma|def|exe)[ "]*\t',
}


def detect_format(path: Path) -> str:
    if path.is_dir():
        return "wndb"
    if is_workbook(path):
        return "batch"
    start = read_start(path, 2**16).replace("\r", "\n")
    for name, pattern in FORMATS.items():
        if re.search(pattern, start):
            return name
    if re.match(r"<[?!\w]", start):
        raise bad_file(path, "this XML is neither WN-LMF nor DEBVisDic", 1)
    if re.match(r'\[\s*[\[{"]', start):
        raise bad_file(path, "this is one JSON list; write JSON Lines, with one object a line", 1)
    if re.fullmatch(r"(data|index)\.(noun|verb|adj|adv)", path.name):
        raise bad_file(path, "this is one file of a WNDB database; name its folder")
    if format_suffix(path) == ".tab" and not re.search(r"(?i)\tliterals?\b", start):
        return "omw"
    return "jsonl" if format_suffix(path) == ".jsonl" else "batch"


def read_file(path: Path, lang: str) -> Wordnet:
    return import_module(f"{__name__}.{detect_format(path)}").read(path, lang)
