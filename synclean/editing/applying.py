"""Writing a wordnet with an editor's decisions, or with a check's scores."""

import math
import os
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from importlib import import_module
from pathlib import Path

from xopen import xopen

from synclean.editing.decisions import LITERAL_COLUMNS, Decision, match_decisions, read_decisions
from synclean.editing.ewe import EWE_SUFFIXES, ewe_batch, obstacle
from synclean.editing.formats import EDITABLE, WordnetFile, format_of, lmf
from synclean.editing.formats.lmf_senses import details_by_id, read_details
from synclean.editing.plan import Plan, plan_changes
from synclean.editing.workbooks import fragile_parts
from synclean.errors import InputError, bad_file
from synclean.io.decoding import encoding_of
from synclean.io.files import (
    COMPRESSED_SUFFIXES,
    StrPath,
    check_output_path,
    format_suffix,
    read_bytes,
    write_atomically,
)
from synclean.io.tables.reading import Record, from_text, read_table
from synclean.io.tables.workbooks import is_workbook
from synclean.wordnet.loading import load_wordnet
from synclean.wordnet.model import canonical_id

_KINDS_OF_FILE = (
    (".xml", ".lmf"),
    (".xlsx", ".xlsm"),
    (".csv",),
    (".tsv", ".tab"),
    (".jsonl",),
    (".html",),
    EWE_SUFFIXES,
)


@dataclass(frozen=True)
class ScoresWritten:
    """How many senses got a score."""

    count: int
    unmatched: list[Decision]  # rows of the table that name no sense of the wordnet
    remarks: list[str] = field(default_factory=list)


def apply_decisions(
    wordnet: StrPath,
    decisions: StrPath | Iterable[StrPath | Decision],
    out: StrPath,
    *,
    lang: str = "",
    encoding: str = "",
) -> Plan:
    """Write a wordnet with the decided changes and no others, and return what was done.

    Args:
        wordnet: The wordnet's file.
        decisions: A decisions table, several of them, or `Decision`s.
        out: The new wordnet, in the same format. A name that ends in `.yaml` gets the changes as a batch for EWE.
        lang: The wordnet's language, if its file states none or has several.
        encoding: The encoding of the inputs that are not in Unicode. By default it is detected.

    Raises:
        ConflictError: Some pairs are decided in more than one way. Nothing is written.
    """
    given = [decisions] if isinstance(decisions, str | os.PathLike) else list(decisions)
    tables = [each for each in given if not isinstance(each, Decision)]
    check_output_path(out, [wordnet, *tables])
    loaded = load_wordnet(wordnet, lang, encoding)
    file = WordnetFile(Path(wordnet), loaded.lang, encoding)
    remarks = _on_encoding(file)
    decided = read_decisions(tables, loaded.lang, remarks, encoding, wordnet=loaded)
    decided += [each for each in given if isinstance(each, Decision)]
    if format_suffix(out) in EWE_SUFFIXES:
        name = format_of(wordnet)
        plan = plan_changes(loaded, decided, partial(obstacle, hides_relations=name not in EDITABLE))
        pairs = {(canonical_id(change.synset.id), change.literal) for change in plan.changes}
        details = read_details(file, loaded, pairs) if name == "lmf" else details_by_id(loaded)
        content, cautions = ewe_batch(plan, details)
        remarks += cautions
    else:
        writer = import_module(f"synclean.editing.formats.{_own_format(wordnet, out)}")
        plan = plan_changes(loaded, decided)
        content = writer.edit(file, plan)
        if is_workbook(wordnet) and (parts := fragile_parts(Path(wordnet))):
            remarks.append(f"The workbook's {' and '.join(parts)} may be missing or changed; copy them from {wordnet}.")
    _write(out, content)
    return replace(plan, remarks=remarks)


def write_confidence(
    wordnet: StrPath, result: StrPath, out: StrPath, *, lang: str = "", encoding: str = ""
) -> ScoresWritten:
    """Write a WN-LMF file in which each sense's `confidenceScore` is 1 minus its score in a check's table."""
    check_output_path(out, [wordnet, result])
    loaded = load_wordnet(wordnet, lang, encoding)
    if _own_format(wordnet, out) != "lmf":
        raise bad_file(wordnet, "only WN-LMF has a confidenceScore")
    file = WordnetFile(Path(wordnet), loaded.lang, encoding)
    remarks, columns = _on_encoding(file), {**LITERAL_COLUMNS, "score": ()}
    records = read_table(result, columns, columns, loaded.lang, remarks, encoding)
    scores = {record.line: _score(result, record) for record in records if record.cells["score"].strip()}
    pairs = [
        Decision(from_text(cells["synset"]).strip(), from_text(cells["literal"]), "right", line=line)
        for line, cells in records
        if line in scores
    ]
    matches, unmatched = match_decisions(loaded, pairs)
    confidences = {(canonical_id(m.synset.id), m.literal): 1 - scores[m.decision.line] for m in matches}
    _write(out, lmf.with_confidence(file, confidences))
    return ScoresWritten(len(confidences), unmatched, remarks)


def _on_encoding(file: WordnetFile) -> list[str]:
    """A remark that names the wordnet's encoding, unless it is Unicode."""
    remarks: list[str] = []
    if file.path.is_file() and not is_workbook(file.path):
        encoding_of(read_bytes(file.path), *file, remarks)
    return remarks


def _score(path: StrPath, record: Record) -> float:
    try:
        score = float(record.cells["score"].replace(",", "."))  # as a spreadsheet writes it in much of the world
    except ValueError:
        score = math.nan
    if not 0 <= score <= 1:
        raise bad_file(path, f"{record.cells['score'][:40]!r} is no score from 0 to 1", record.line)
    return score


def _own_format(wordnet: StrPath, out: StrPath) -> str:
    name = format_of(wordnet)
    if name not in EDITABLE:
        raise InputError(
            f"{wordnet}: a WNDB folder or a lexicon in the wn database cannot be rewritten; "
            "name the wordnet's WN-LMF file, or get the changes as an EWE batch with --out changes.yaml"
        )
    own, asked = (next((kind for kind in _KINDS_OF_FILE if format_suffix(p) in kind), None) for p in (wordnet, out))
    if (own and asked and own != asked) or is_workbook(wordnet) != is_workbook(out):
        raise InputError(f"{out}: a wordnet is written in its own format, so end this name in {format_suffix(wordnet)}")
    return name


def _write(out: StrPath, content: bytes) -> None:
    suffix = Path(out).suffix.lower()
    with write_atomically(out) as file:
        if suffix in COMPRESSED_SUFFIXES:
            with xopen(file, "wb", threads=0, format=suffix[1:]) as packed:
                packed.write(content)
        else:
            file.write(content)
