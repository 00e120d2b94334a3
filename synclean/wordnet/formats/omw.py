"""The Open Multilingual Wordnet's tab format."""

from pathlib import Path

from synclean.decoding import read_text
from synclean.errors import bad_file
from synclean.files import read_start
from synclean.languages import declared_language, same_language
from synclean.wordnet.model import Synset, Wordnet, canonical_id, group_rows

_EXPECTED = "expected a synset id, a type such as fra:lemma, and a literal, with tabs between"


def read(path: Path, lang: str) -> Wordnet:
    header = read_start(path).replace("\r", "\n").partition("\n")[0].split("\t")
    declared = declared_language(header[1]) if header[0].startswith("#") and len(header) > 1 else ""
    literals: dict[str, list[tuple[str, str]]] = {}  # by the row's type, whose prefix is the language
    notes: list[tuple[str, str, str]] = []
    for number, line in enumerate(read_text(path, lang or declared).split("\n"), 1):
        cells = line.split("\t")
        if len(cells) == 3 and cells[1] in literals and cells[2].strip() and cells[0][:1].isalnum():
            literals[cells[1]].append((cells[0].strip(), cells[2]))
            continue
        cells = line.rstrip("\t").split("\t")
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        if len(cells) < 3 or not cells[0].strip():
            raise bad_file(path, _EXPECTED, number)
        kind = cells[1].strip().lower()
        if kind.rpartition(":")[2] == "lemma":
            if len(cells) > 3 or not cells[2].strip():
                raise bad_file(path, _EXPECTED, number)
            literals.setdefault(kind, []).append((cells[0].strip(), cells[2]))
        elif kind.rpartition(":")[2] in ("def", "exe"):
            notes.append((cells[0].strip(), kind, cells[-1]))
        elif "lemma" not in kind.split(":")[:2]:  # `arb:lemma:root` describes the row above
            raise bad_file(path, f"{cells[1][:40]!r} is no row type; {_EXPECTED}", number)

    own = _own_language(path, sorted(set(map(_language_of, literals)) - {""}), lang, declared)
    synsets = group_rows(row for kind, rows in literals.items() if _is_in(kind, own) for row in rows)
    for synset_id, kind, text in notes:
        if _is_in(kind, own):
            synset = synsets.setdefault(canonical_id(synset_id), Synset((), synset_id))
            if kind.endswith("exe"):
                synset.examples = (*synset.examples, text)
            else:
                synset.gloss = f"{synset.gloss}; {text}" if synset.gloss else text
    name = header[0].lstrip("# ") if header[0].startswith("#") else ""
    return Wordnet(list(synsets.values()), own or declared, name)


def _language_of(kind: str) -> str:
    return declared_language(kind.rpartition(":")[0])


def _is_in(kind: str, lang: str) -> bool:
    return not lang or not _language_of(kind) or same_language(_language_of(kind), lang)


def _own_language(path: Path, languages: list[str], asked: str, declared: str) -> str:
    if len(languages) <= 1:
        return languages[0] if languages else declared
    if (asked or declared) not in languages:
        raise bad_file(path, f"the file has literals in {', '.join(languages)}; choose one with --lang")
    return asked or declared
