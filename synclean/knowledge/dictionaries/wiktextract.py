"""Wiktextract's JSON Lines, as kaikki.org offers them. The files run to many gigabytes, so they are streamed."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from synclean import limits
from synclean.errors import bad_file
from synclean.io.decoding import open_as_utf8
from synclean.knowledge.dictionaries.model import BilingualDictionary, Entry, from_entries, part_of_speech
from synclean.text.languages import declared_language, shared_code

_LANGUAGE_CODE = re.compile(rb'code": ?"([^"]{2,20})"')
_NOT_A_MEANING = {"form-of", "alt-of", "misspelling", "romanization", "no-gloss"}  # as in "plural of rive"


def read(path: Path, lang: str) -> BilingualDictionary:
    """The headwords are in `lang` and the translations in English, whichever way round an entry has them."""
    lang = lang or _only_language(path)
    wanted = shared_code(lang)

    @cache
    def is_wanted(code: str) -> bool:
        return shared_code(declared_language(code)) == wanted

    translated: list[Entry] = []
    glossed: list[Entry] = []
    glosses_are_english = True
    for number, line in _lines(path):
        codes = set(_LANGUAGE_CODE.findall(line))
        if codes and line.rstrip().endswith(b"}") and not any(is_wanted(code.decode("latin-1")) for code in codes):
            continue  # Most lines are about other languages, and parsing them would take most of the time.
        with _parsed(path, number, line) as entry:
            if "redirect" in entry:
                continue
            word, pos = _text(entry["word"]), part_of_speech(entry.get("pos", ""))
            if entry["lang_code"] == "en":
                translated += (Entry([other], [word], pos) for code, other in _translations(entry) if is_wanted(code))
            elif is_wanted(entry["lang_code"]):
                # A Wiktionary has translations only under the words of its own language, in which it writes glosses.
                if translations := list(_translations(entry)):
                    glosses_are_english = False
                    translated.append(Entry([word], [other for code, other in translations if code == "en"], pos))
                glossed.append(Entry([word], _glosses(entry), pos))
    return from_entries(path.name, (lang, "en"), translated + glossed if glosses_are_english else translated)


def _lines(path: Path) -> Iterator[tuple[int, bytes]]:
    """The lines that hold something, with their numbers."""
    number, rest = 0, b""
    with open_as_utf8(path) as stream:
        while block := stream.read(2**22):
            *lines, rest = (rest + block).split(b"\n")
            limits.enforce(len(rest), limits.MESSAGE_BYTES, f"bytes in one line of {path}")
            for line in lines:
                number += 1
                if line.strip():
                    yield number, line
    if rest.strip():
        yield number + 1, rest


@contextmanager
def _parsed(path: Path, number: int, line: bytes) -> Iterator[dict[str, Any]]:
    """The line's entry. A field that proves to be missing or of another type is reported with the line."""
    try:
        yield json.loads(line)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        problem = "expected a Wiktextract entry: one JSON object a line, with `word` and `lang_code`"
        raise bad_file(path, problem, number) from None


def _only_language(path: Path) -> str:
    """The language of a file that has the entries of one, as most of kaikki.org's have."""
    found: set[str] = set()
    for number, line in _lines(path):
        with _parsed(path, number, line) as entry:
            if "redirect" in entry:
                continue
            is_english = entry["lang_code"] == "en"
            codes = [code for code, _ in _translations(entry)] if is_english else [entry["lang_code"]]
            found.update(filter(None, map(declared_language, codes)))
        if len(found) > 1:
            raise bad_file(path, f"the file has words in {', '.join(sorted(found)[:5])}; choose one with --lang")
    return found.pop() if found else ""


def _translations(entry: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Each translation's language and word. They stand under the entry or under its senses."""
    for holder in (entry, *entry.get("senses", ())):
        for translation in holder.get("translations", ()):
            if translation.get("word"):
                yield translation.get("lang_code") or translation.get("code") or "", _text(translation["word"])


def _glosses(entry: dict[str, Any]) -> list[str]:
    """A sense lists its parents' glosses before its own."""
    senses = (sense for sense in entry.get("senses", ()) if _NOT_A_MEANING.isdisjoint(sense.get("tags", ())))
    return [
        _text(sense["glosses"][-1])
        for sense in senses
        if sense.get("glosses") and not (sense.get("form_of") or sense.get("alt_of"))
    ]


def _text(value: str) -> str:
    """Raises for what is no text, such as a number or half a surrogate pair."""
    return value.encode().decode()
