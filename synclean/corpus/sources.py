"""Which of the files that a user names are corpus text, and what to say of the others."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from synclean.corpus import store
from synclean.corpus.formats import FORMATS, detect_format, jsonl
from synclean.corpus.formats.base import Block
from synclean.errors import InputError, bad_file
from synclean.io.file_kinds import foreign_format, own_output
from synclean.io.files import files_in, format_suffix
from synclean.wordnet.formats import why_no_wordnet

_TABLE_SUFFIXES = (".csv", ".tsv", ".tab")
_NAMES_SHOWN = 20


class Sources(NamedTuple):
    files: list[Block]  # each a whole file
    skipped: dict[Path, str]  # with what each is


def select_sources(
    paths: Sequence[Path], out: Path, lang: str, format: str | None, columns: tuple[str, ...], encoding: str
) -> Sources:
    """The files to index. One that is no corpus is skipped if it lies in a folder, and refused if it was named."""
    if format is not None and format not in FORMATS:
        raise InputError(f"{format!r} is no corpus format; choose from {', '.join(FORMATS)}")
    sources = Sources([], {})
    for path in paths:
        if store.is_index(path):
            if out.exists() and out.samefile(path):
                raise InputError(f"{out} is an input; choose another --out")
            sources.files.append(Block(path.resolve(), "index", lang))
        elif path.is_dir():
            found = _in_folder(path, out, Block(path, format or "", lang, columns, encoding))
            sources.files.extend(found.files)
            sources.skipped.update(found.skipped)
        else:
            files_in(path)  # This refuses a file that is missing.
            if not format and (kind := _other_kind(path)):
                remedy = "give plain text, CoNLL-U, vertical text, TEI or JSON Lines, or name its format with --format"
                raise bad_file(path, f"this is {kind}; as a corpus, {remedy}")
            sources.files.append(_with_format(Block(path, format or "", lang, columns, encoding)))
    return sources


def _in_folder(folder: Path, out: Path, like: Block) -> Sources:
    sources = Sources([], {})
    files = files_in(folder)
    indexes = {parent for parent in {file.parent for file in files} if store.is_index(parent)}
    for file in files:
        if file.parent in indexes:
            if file.parent.resolve() != out.resolve():
                sources.skipped[file.parent] = "an index"
        elif kind := _other_kind(file):
            sources.skipped[file] = kind
        else:
            block = _with_format(replace(like, path=file))
            if not like.format and (kind := _holds_other_data(block)):
                sources.skipped[file] = kind
            else:
                sources.files.append(block)
    return sources


def _other_kind(file: Path) -> str:
    """A wordnet, or a report on one, would count as a use of each of its literals, and the wrong ones too."""
    if format_suffix(file) in (".xls", ".xlsx", ".xlsm", ".xlsb", ".ods", ".numbers"):
        return "a spreadsheet"
    if kind := own_output(file) or foreign_format(file):
        return kind
    return "" if why_no_wordnet(file) else "a wordnet"


def _holds_other_data(file: Block) -> str:
    if file.format == "jsonl" and not jsonl.starts_with_text(file.path):
        return 'JSON without a "text" field'
    if format_suffix(file.path) in _TABLE_SUFFIXES and file.format != "conllu" and not file.columns:
        return "a table"
    return ""


def _with_format(file: Block) -> Block:
    name = file.format or detect_format(file.path)
    if name == "text" and file.columns and not file.format:
        name = "vertical"
    # A reader that opens the file itself may run in a worker that has another working directory.
    return replace(file, path=file.path if FORMATS[name].cut_after else file.path.resolve(), format=name)


def reading_remarks(sources: Sources, with_text: set[Path], older_encodings: dict[Path, str]) -> list[str]:
    """Sentences on the files that were skipped, gave no text, or are not in Unicode.

    They hold no folder names, since they stay with the index, and a server passes them to its clients.
    """
    remarks = []
    if sources.skipped:
        remarks.append(
            f"Left out of the corpus: {_listed(f'{f.name} ({kind})' for f, kind in sources.skipped.items())}."
        )
    if empty := [file for file in sources.files if file.path not in with_text]:
        names = (
            f"{file.path.name} (XML that is not TEI, or has no body)" if file.format == "tei" else file.path.name
            for file in empty
        )
        remarks.append(f"No text was found in {_listed(names)}.")
    by_encoding = defaultdict(list)
    for path, encoding in older_encodings.items():
        by_encoding[encoding].append(path.name)
    for encoding, files in by_encoding.items():
        remarks.append(
            f"Not in Unicode, and read as {encoding}: {_listed(files)}. "
            "If that is wrong, name the encoding with --encoding."
        )
    return remarks


def _listed(names: Iterable[str]) -> str:
    names = list(names)
    shown = ", ".join(names[:_NAMES_SHOWN])
    return f"{shown} and {len(names) - _NAMES_SHOWN:,} more" if len(names) > _NAMES_SHOWN else shown
