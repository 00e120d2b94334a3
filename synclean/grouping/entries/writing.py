"""Writing draft entries to a file."""

import json
from dataclasses import asdict

from synclean.grouping.entries.drafting import draft_entries
from synclean.grouping.entries.tei import entries_as_tei
from synclean.grouping.results import GroupResult
from synclean.io.files import StrPath, write_atomically
from synclean.io.tables.writing import output_suffix

ENTRY_SUFFIXES = (".xml", ".tei", ".json")
JSON_HEADER = {"format": "synclean-entries", "version": 1}


def write_entries(result: GroupResult, out: StrPath) -> None:
    """Write a draft dictionary entry for each word, whole or not at all.

    Args:
        result: What `group` returned.
        out: The file. One that ends in `.xml` or `.tei` gets TEI Lex-0, and one in `.json` gets JSON.
    """
    suffix = output_suffix(out, ENTRY_SUFFIXES)
    entries = draft_entries(result)
    if suffix == ".json":
        document = {**JSON_HEADER, "lang": result.lang, "entries": list(map(asdict, entries))}
        text = json.dumps(document, ensure_ascii=False, indent=2) + "\n"
    else:
        text = entries_as_tei(entries, result.lang)
    with write_atomically(out) as file:
        file.write(text.encode(errors="replace"))
