"""JSON Lines: one object for each synset, with `literals` and optionally `id`, `pos`, `ili`, `gloss` and more."""

from pathlib import Path
from typing import Any

from synclean.errors import InputError, bad_file
from synclean.io.decoding import read_text
from synclean.io.tables.reading import column_name, json_objects
from synclean.wordnet.model import Synset, Wordnet, canonical_pos


def read(path: Path, lang: str, encoding: str = "") -> Wordnet:
    synsets = []
    remarks: list[str] = []
    for line, value in json_objects(path, read_text(path, lang, encoding, remarks)):
        try:
            synsets.append(synset_of(value, line))
        except InputError as error:
            raise bad_file(path, str(error), line) from None
    return Wordnet(synsets, remarks=remarks)


def synset_of(value: dict[str, Any], line: int) -> Synset:
    fields = {column_name(name): field for name, field in value.items()}
    if "literals" not in fields:
        raise InputError('this object has no "literals"; write {"id": "…", "literals": ["…", "…"]}')
    return Synset(
        _texts(fields, "literals"),
        _text(fields, "id") or _text(fields, "synset") or str(line),
        canonical_pos(_text(fields, "pos")),
        _text(fields, "ili"),
        _text(fields, "gloss") or _text(fields, "definition"),
        _texts(fields, "source_words"),
    )


def _text(fields: dict[str, Any], name: str) -> str:
    if isinstance(value := fields.get(name), list | dict | bool):
        raise InputError(f'"{name}" must be text')
    return "" if value is None else str(value).strip()


def _texts(fields: dict[str, Any], name: str) -> list[str]:
    values = fields.get(name) or []
    if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
        raise InputError(f'"{name}" must be a list of texts, such as ["rive", "berge"]')
    return values
