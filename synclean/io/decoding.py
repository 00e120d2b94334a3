"""Bytes to text. Unicode is always read; an older encoding only if it is one that the language was written in."""

import codecs
import re
from typing import NamedTuple

from synclean.errors import InputError, bad_file
from synclean.io.files import StrPath, read_bytes
from synclean.text.languages import script_of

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
_SAMPLE_BYTES = 2**20
_CONTROL_BYTE = re.compile(rb"[\x00-\x08\x0e-\x1f]")  # UTF-16, UTF-32 or no text at all
_PAST_ASCII = re.compile(rb"[\x80-\xff]")
# Mac Roman's small letters where Windows-1252 has nothing, or has a capital or sign that would stand inside a word.
_MAC_LETTER = re.compile(rb"[\x81\x8d\x8f\x90\x9d]|[a-z](?:[\x87-\x8a\x8c\x8e\x9f]|[\x95\x98\x99][a-z])")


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
    is_utf8 = data.isascii() or mostly_utf8(data)
    if is_utf8 and not _CONTROL_BYTE.search(data, 0, 2**16):
        return "utf-8"
    import chardet

    # Left to choose among all encodings, a detector reads a short French file as Polish, and `chœur` as `chúur`.
    older = (
        [] if is_utf8 else [name for name in older_encodings(lang) if name != "mac-roman" or _MAC_LETTER.search(data)]
    )
    allowed = (*_UNICODE, *older)
    found = chardet.detect(data, max_bytes=max(1, len(data)), include_encodings=allowed, no_match_encoding="utf-8")
    if not found["encoding"]:
        raise bad_file(path, "this is not a text file")
    return codecs.lookup(found["encoding"]).name


def mostly_utf8(data: bytes) -> bool:
    """Of the bytes past ASCII. A damaged one must be reported, not turn every accent into two wrong letters."""
    if not (first := _PAST_ASCII.search(data)):
        return False
    text = data[first.start() : first.start() + _SAMPLE_BYTES].decode("utf-8", "replace")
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
