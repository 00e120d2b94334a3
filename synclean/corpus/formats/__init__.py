"""The corpus formats: one reader and one line of this table each."""

import re
from pathlib import Path

from synclean.corpus.formats import conllu, index, jsonl, plain, tei, vertical
from synclean.corpus.formats.base import Format
from synclean.io.files import format_suffix, read_start

FORMATS = {
    "conllu": Format(conllu.read, (".conllu", ".conll"), r"(#.*\n)*1(-\d+)?(\t[^\t\n]*){9}\n", (b"\n\n",)),
    "vertical": Format(
        vertical.read,
        (".vert", ".vrt", ".vertical"),
        r"(<.*>\s*\n)+[^\s<]+\t.*\n|(\S+(\t\S+)+\n+){4}",
        (b"</s>\n", b"\n\n", b"\n"),
    ),
    "tei": Format(tei.read, (".xml", ".tei"), r"<(\?xml|TEI|teiCorpus)", ()),
    "jsonl": Format(jsonl.read, (".jsonl", ".ndjson", ".json"), r'\{\s*"', (b"\n",)),
    "text": Format(plain.read, (), "", (b"\n\n", b"\n", b". ", "。".encode(), b" ", "，".encode())),
    "index": Format(index.read, (), "", ()),
}


def detect_format(path: Path) -> str:
    """By how the file starts, since corpora of every format are found as `.txt` and `.xml`; else by its name."""
    start, suffix = read_start(path, 2**14).replace("\r\n", "\n").replace("\r", "\n"), format_suffix(path)
    by_content = (
        name for name, format in FORMATS.items() if format.starts_like and re.match(format.starts_like, start)
    )
    by_name = (name for name, format in FORMATS.items() if suffix in format.suffixes)
    return next(by_content, None) or next(by_name, "text")
