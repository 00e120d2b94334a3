"""The wordnet file formats: one reader and one line of this table each."""

import re
from importlib import import_module
from pathlib import Path

from synclean.errors import bad_file
from synclean.files import read_start
from synclean.wordnet.model import Wordnet

# The module that has the format's `read(path, lang)`, and a pattern that the start of such a file matches.
FORMATS = {
    "lmf": r"(?s)<.*<LexicalResource\b",
    "omw": r"(?im)(?s:.*)^[^\t\n#]+\t *([\w-]+:)?(lemma|def|exe) *\t|#",
}


def detect_format(path: Path) -> str:
    start = read_start(path, 2**16).replace("\r", "\n")
    if not start:
        raise bad_file(path, "the file is empty")
    for name, pattern in FORMATS.items():
        if re.match(pattern, start):
            return name
    raise bad_file(path, "this is no wordnet in OMW tab or WN-LMF format", 1)


def read_file(path: Path, lang: str) -> Wordnet:
    return import_module(f"{__name__}.{detect_format(path)}").read(path, lang)
