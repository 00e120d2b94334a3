"""Bytes to text. Unicode is always read; an older encoding only if it is one that the language was written in."""

import codecs
from typing import NamedTuple

import chardet

from synclean.errors import InputError, bad_file
from synclean.files import StrPath, read_bytes
from synclean.languages import script_of

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_BY_LANGUAGE = {
    **dict.fromkeys(("bs", "cs", "hr", "hu", "pl", "ro", "sk", "sl", "sq"), ("cp1250", "iso8859-2")),
    **dict.fromkeys(("et", "lt", "lv"), ("cp1257",)),
    "sr": ("cp1250", "cp1251"),
    "tr": ("cp1254",),
    "vi": ("cp1258",),
}
_BY_SCRIPT = {
    "Latn": ("cp1252", "mac-roman"),
    "Cyrl": ("cp1251", "koi8-r"),
    "Grek": ("cp1253",),
    "Hebr": ("cp1255",),
    "Arab": ("cp1256",),
    "Thai": ("cp874",),
    "Hans": ("gb18030", "big5hkscs"),
    "Jpan": ("cp932", "euc_jis_2004"),
    "Kore": ("cp949",),
}


class EncodingError(InputError):
    """A file that is not in Unicode, nor in an older encoding of the language."""


class SavedText(NamedTuple):
    """A file's text with its own line ends, and what it takes to save it the same way."""

    text: str
    encoding: str
    mark: str  # the byte-order mark, if it has one

    def encode(self, text: str, errors: str = "strict") -> bytes:
        try:
            return (self.mark + text).encode(self.encoding, errors)
        except UnicodeEncodeError as error:
            letters = error.object[error.start : error.end]
            raise InputError(f"the file is in {self.encoding}, which has no {letters!r}; save it as UTF-8") from None


def older_encodings(lang: str) -> tuple[str, ...]:
    """The encodings that a language was written in before Unicode, Windows' own first."""
    return _BY_LANGUAGE.get(lang) or _BY_SCRIPT.get(script_of(lang), ()) if lang else ()


def encoding_of(data: bytes, path: StrPath, lang: str = "") -> str:
    """The encoding of a file that starts with `data`."""
    # Left to choose among all encodings, a detector reads a short French file as Polish.
    older = older_encodings(lang)
    if data.isascii() or _mostly_utf8(data):
        older = ()  # a damaged byte must be reported, not turn every accent into two wrong letters
    allowed = (*_UNICODE, *older)
    found = chardet.detect(data, max_bytes=max(1, len(data)), include_encodings=allowed, no_match_encoding="utf-8")
    if not found["encoding"]:
        raise bad_file(path, "this is not a text file")
    return codecs.lookup(found["encoding"]).name


def _mostly_utf8(data: bytes) -> bool:
    text = data[: 2**20].decode("utf-8", "replace")
    return len(text) - len(text.encode("ascii", "ignore")) > 2 * text.count("\ufffd")


def undecodable(path: StrPath, error: UnicodeDecodeError, first_line: int = 1, remedy: str = "") -> InputError:
    line = first_line + error.object[: error.start].count(b"\n")
    problem = f"this is not valid {error.encoding.upper()} text; save the file as UTF-8{remedy}"
    return EncodingError(str(bad_file(path, problem, line)))


def decode_as_saved(data: bytes, path: StrPath, lang: str = "", encoding: str = "") -> SavedText:
    """`encoding` is the one that the file states, if it does."""
    encoding = encoding or encoding_of(data, path, lang)
    if encoding in ("utf-16", "utf-32"):
        encoding += "-le" if data.startswith(codecs.BOM_LE) else "-be"
    encoding = encoding.removesuffix("-sig")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise undecodable(path, error, remedy="" if lang else ", or name its language with --lang") from None
    mark = "\ufeff" if text.startswith("\ufeff") else ""
    return SavedText(text[len(mark) :], encoding, mark)


def decode(data: bytes, path: StrPath, lang: str = "") -> str:
    return decode_as_saved(data, path, lang).text


def read_text(path: StrPath, lang: str = "") -> str:
    """A whole file as text, with `\\n` for every kind of line end. An empty file is an error."""
    text = decode(read_bytes(path), path, lang).replace("\r\n", "\n").replace("\r", "\n")
    if not text or text.isspace():
        raise bad_file(path, "the file is empty")
    return text
