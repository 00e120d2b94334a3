"""The wordnet file formats: one reader and one line of this table each."""

import re
from importlib import import_module
from pathlib import Path

from synclean.errors import InputError, bad_file
from synclean.io.file_kinds import first_rows, foreign_format, own_output
from synclean.io.files import StrPath, format_suffix, read_start
from synclean.io.tables.workbooks import is_workbook
from synclean.wordnet.formats.batch import WORDNET_ID, names_synsets
from synclean.wordnet.model import Wordnet, merge_repeated_ids

# The module that has the format's `read(path, lang, encoding)`, and a pattern found near the start of such a file.
FORMATS = {
    "lmf": r"(?s)\A(?=<).*<LexicalResource\b",
    "debvisdic": r"(?s)\A(?=<).*<(WN|SYNSET)\b",
    "jsonl": r'\A\{\s*"',
    "omw": r'(?im)^(?!#)([^\t\n]+\t[ "]*[^\s:]+:|(?=[^\t\n]*\d)[^\t\n]+\t[ "]*)(lemma|def|exe)[ "]*\t',
}
_SAMPLED_SYNSETS = 200
_REMEDY = "give the wordnet as WN-LMF, an OMW .tab file, or a table with the columns synset and literal"


def detect_format(path: Path) -> str:
    """The name of the module that reads this file or folder. A format that none reads is refused by its name."""
    if path.is_dir():
        return "wndb"
    if is_workbook(path):
        return "batch"
    start = read_start(path, 2**16).replace("\r", "\n")
    for name, pattern in FORMATS.items():
        if re.search(pattern, start):
            return name
    if kind := foreign_format(path):
        raise bad_file(path, f"this is {kind}; {_REMEDY}")
    if re.match(r"<[?!\w]", start):
        raise bad_file(path, f"this XML is neither WN-LMF nor DEBVisDic; {_REMEDY}", 1)
    if re.match(r'\[\s*[\[{"]', start):
        raise bad_file(path, "this is one JSON list; write JSON Lines, with one object a line", 1)
    if re.fullmatch(r"(data|index)\.(noun|verb|adj|adv)", path.name):
        raise bad_file(path, "this is one file of a WNDB database; name its folder")
    if format_suffix(path) == ".tab" and re.search(r"(?m)^[^#\t\n]+\t[\w-]+:\w|\A#.*\t.*\s*\Z", start):
        return "omw"  # Its rows have types, if faulty ones, or it has only the header.
    return "jsonl" if format_suffix(path) == ".jsonl" else "batch"


def read_file(path: Path, lang: str, encoding: str = "") -> Wordnet:
    """Read a wordnet in any of the formats. `encoding` is that of a file that is not in Unicode."""
    name = detect_format(path)
    wordnet: Wordnet = import_module(f"{__name__}.{name}").read(path, lang, encoding)
    if name != "omw":  # That reader groups its rows by id itself.
        wordnet.synsets = merge_repeated_ids(wordnet.synsets)
    _refuse_swapped_columns(path, wordnet)
    return wordnet


def _refuse_swapped_columns(path: Path, wordnet: Wordnet) -> None:
    """Any text passes for an id or a literal, so a file with each in the other's place would be read in silence."""
    pairs = [(synset.id, literal) for synset in wordnet.synsets[:_SAMPLED_SYNSETS] for literal in synset.literals[:1]]
    swapped = [
        (synset_id, literal)
        for synset_id, literal in pairs
        if WORDNET_ID.fullmatch(literal.strip()[:200]) and not WORDNET_ID.fullmatch(synset_id[:200])
    ]
    if 2 * len(swapped) > len(pairs):
        synset_id, literal = swapped[0]
        problem = f"{literal[:40]!r} stands where the literal belongs, and {synset_id[:40]!r} where the synset id does"
        raise bad_file(path, f"{problem}; swap the two columns")


def why_no_wordnet(path: StrPath) -> str:
    """Tell whether a file met in a folder, such as one of references, is a wordnet whose synsets have ids.

    Only its start is looked at, so a wordnet with a fault further down passes, and fails when it is read.

    Returns:
        Nothing if it is one; else a few words on what it is, to follow "notes.txt is". A table of decisions or of
        results gives `file_kinds.DECISIONS_TABLE` or `file_kinds.RESULT_TABLE`.
    """
    path = Path(path)
    if path.is_dir():
        is_wndb = any(any(folder.glob("data.[nva][oed]*")) for folder in (path, path / "dict"))
        return "" if is_wndb else "a folder that is no WNDB database"
    try:
        return own_output(path) or _why_not_in_a_format(path)
    except InputError as error:
        return f"unreadable ({str(error).removeprefix(f'{path}: ')})"


def _why_not_in_a_format(path: Path) -> str:
    try:
        name = detect_format(path)
    except InputError:
        return foreign_format(path) or "in no format of wordnets"
    if name == "jsonl":
        start = read_start(path, 2**16)
        has_ids = re.search(r'(?i)"literals"\s*:', start) and re.search(r'(?i)"(id|synset|ili)"\s*:', start)
        return "" if has_ids else "JSON without synset ids and literals"
    if name == "omw":  # Its README shows some rows too, and a treebank may have the word `lemma`.
        lines = [line for line in read_start(path, 2**16).splitlines() if line.strip() and not line.startswith("#")]
        if not lines:
            return "a wordnet without literals"
        rows = [line for line in lines if re.search(FORMATS["omw"], line)]
        return "" if 3 * len(rows) > len(lines) else "a text in which few lines are a wordnet's"
    if name == "batch" and not any(map(names_synsets, first_rows(path))):
        return "a file without synset ids and literals"
    return ""
