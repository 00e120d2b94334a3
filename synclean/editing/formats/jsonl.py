"""Changes to a JSON Lines batch."""

import json
from collections.abc import Iterator

from synclean.editing.formats import Place, WordnetFile
from synclean.editing.lines import LineEditor
from synclean.editing.plan import PendingChanges, Plan
from synclean.io.tables.reading import column_name, json_objects
from synclean.wordnet.formats.jsonl import synset_of
from synclean.wordnet.model import canonical_id


def locate(file: WordnetFile) -> Iterator[Place]:
    for number, value in json_objects(file.path, "\n".join(LineEditor(file).lines)):
        synset = synset_of(value, number)
        yield from (Place(synset.id, literal, number) for literal in synset.literals)


def edit(file: WordnetFile, plan: Plan) -> bytes:
    editor, pending = LineEditor(file), PendingChanges(plan)
    arrivals = plan.arrivals()
    for number, value in json_objects(file.path, "\n".join(editor.lines)):
        synset = synset_of(value, number)
        literals = [each for each in pending.spellings(synset.id, synset.literals) if each is not None]
        literals += arrivals.pop(canonical_id(synset.id), [])
        if literals != synset.literals:
            value[next(name for name in value if column_name(name) == "literals")] = literals
            editor.replace(number, _in_style_of(editor.lines[number - 1], value))
    for synset in plan.created:
        new = {"id": synset.id, "literals": arrivals[canonical_id(synset.id)]}
        editor.insert_after(number, _in_style_of(editor.lines[number - 1], new))
    return editor.result()


def _in_style_of(line: str, value: object) -> str:
    separators = (", ", ": ") if '": ' in line else (",", ":")
    return json.dumps(value, ensure_ascii=line.isascii() and "\\u" in line, separators=separators)
