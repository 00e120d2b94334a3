"""dictd's pair of files, as Debian's `dict-freedict-*` packages have them: an index, and articles in plain text.

An article looks like this, and only the first line of each sense holds translations:

    kieli /kˈielɪ/ <n>
    1. tongue, language
    suussa oleva lihas
    2. string
          "an example"
"""

import re
from collections.abc import Iterator
from pathlib import Path

from synclean.errors import bad_file
from synclean.io.decoding import read_text
from synclean.io.files import read_bytes
from synclean.knowledge.dictionaries.model import (
    BilingualDictionary,
    Entry,
    from_entries,
    languages_in_name,
    part_of_speech,
    without_notes,
)

_SUFFIX = re.compile(r"\.(index|dict|dict\.dz)$", re.IGNORECASE)
_DIGITS = {
    digit: value for value, digit in enumerate("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/")
}
_ABOUT_ITSELF = ("00database", "00-database")  # the headwords under which a dictionary has its title and licence
_PRONUNCIATION = re.compile(r"(?<!\S)/[^/\s][^/]*/")
_GRAMMAR = re.compile(r"<([^<>]*)>")
_SECTION = re.compile(r"^[IVX]+\. ", re.MULTILINE)  # one part of speech, or one compound
_COMPOUND = re.compile(r" *<[^<>]*>\w")
_SENSE = re.compile(r"^ *\d+\.(?: |$)", re.MULTILINE)
_NO_TRANSLATION = re.compile(r'\s*("|(see|See also|Synonyms?|Antonyms?|Note):)')


def is_dictd(path: Path) -> bool:
    return _SUFFIX.search(path.name) is not None


def files(path: Path) -> tuple[Path, Path]:
    """The index and the articles, given either."""
    if not path.exists():
        raise bad_file(path, "no such file")
    stem = _SUFFIX.sub("", path.name)
    index, packed, plain = (path.with_name(stem + suffix) for suffix in (".index", ".dict.dz", ".dict"))
    if path.suffix.lower() == ".index":
        index, articles = path, packed if packed.exists() else plain
    else:
        articles = path
    if not (index.exists() and articles.exists()):
        raise bad_file(path, f"a dictd dictionary needs both {index.name} and {packed.name} (or {plain.name})")
    return index, articles


def read(path: Path) -> BilingualDictionary:
    index, articles = files(path)
    data = read_bytes(articles)  # A `.dz` file is a gzip file.
    title = path.name
    entries: list[Entry] = []
    for (start, size), headword in _places(index).items():
        if start + size > len(data):
            raise bad_file(articles, f"the file is truncated, or doesn't belong to {index.name}")
        try:
            article = data[start : start + size].decode()
        except UnicodeDecodeError:
            raise bad_file(articles, f"the article on {headword[:40]!r} is not UTF-8 text") from None
        if not headword.startswith(_ABOUT_ITSELF):
            entries += _entries(article)
        elif headword.endswith("short"):
            title = article.strip().rpartition("\n")[2].strip()
    return from_entries(title, languages_in_name(path), entries)


def _places(index: Path) -> dict[tuple[int, int], str]:
    """Each article's start and size, with one of the headwords that lead to it."""
    places = {}
    for number, line in enumerate(read_text(index).split("\n"), 1):
        if not line.strip():
            continue
        try:
            headword, start, size = line.rstrip().split("\t")[:3]
            places[_number(start), _number(size)] = headword
        except (ValueError, KeyError):
            problem = "this is no dictd index: expected a headword, a start and a size, with tabs between"
            raise bad_file(index, problem, number) from None
    return places


def _number(digits: str) -> int:
    if not 0 < len(digits) < 12:
        raise ValueError(digits)
    value = 0
    for digit in digits:
        value = 64 * value + _DIGITS[digit]
    return value


def _entries(article: str) -> Iterator[Entry]:
    """The headwords come from the article, since the index has them without capitals and hyphens."""
    head, _, body = article.strip().partition("\n")
    headwords = [_PRONUNCIATION.sub("", head)]
    for number, section in enumerate(_SECTION.split(body)):
        grammar = _GRAMMAR.findall(head)
        if number:
            if _COMPOUND.match(section):
                continue
            grammar = _GRAMMAR.findall(section)[:1]
            section = _GRAMMAR.sub("", section, count=1)
        translations = list(map(_translations, _SENSE.split(section)))
        yield Entry(headwords, translations, part_of_speech(" ".join(grammar)))


def _translations(sense: str) -> str:
    lines = [line for line in sense.split("\n") if not _NO_TRANSLATION.match(line) and without_notes(line)]
    if not lines or any(line.startswith(" - ") for line in lines[1:2]):  # a phrase, and its translation after a dash
        return ""
    text = "".join([lines[0], *(line for line in lines[1:] if line.startswith(";"))])
    return _PRONUNCIATION.sub("", text).replace("~", " ")  # The Hindi dictionary joins words with a tilde.
