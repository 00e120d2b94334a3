"""Bytes to text. Unicode is always read; an older encoding only if it is one that the language was written in."""

import codecs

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


def encoding_of(data: bytes, path: StrPath, lang: str = "") -> str:
    """The encoding of a file that starts with `data`."""
    # Left to choose among all encodings, a detector reads a short French file as Polish.
    older = _BY_LANGUAGE.get(lang) or _BY_SCRIPT.get(script_of(lang), ()) if lang else ()
    if _mostly_utf8(data):
        older = ()  # a damaged byte must be reported, not turn every accent into two wrong letters
    allowed = (*_UNICODE, *older)
    found = chardet.detect(data, max_bytes=max(1, len(data)), include_encodings=allowed, no_match_encoding="utf-8")
    if not found["encoding"]:
        raise bad_file(path, "this is not a text file")
    return codecs.lookup(found["encoding"]).name


def _mostly_utf8(data: bytes) -> bool:
    text = data[: 2**20].decode("utf-8", "replace")
    return len(text) - len(text.encode("ascii", "ignore")) > 2 * text.count("\ufffd")


def undecodable(path: StrPath, error: UnicodeDecodeError, first_line: int = 1) -> InputError:
    line = first_line + error.object[: error.start].count(b"\n")
    return bad_file(path, f"this is not valid {error.encoding.upper()} text; save the file as UTF-8", line)


def decode(data: bytes, path: StrPath, lang: str = "") -> str:
    try:
        return data.decode(encoding_of(data, path, lang)).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise undecodable(path, error) from None


def read_text(path: StrPath, lang: str = "") -> str:
    """A whole file as text, with `\\n` for every kind of line end. An empty file is an error."""
    text = decode(read_bytes(path), path, lang).replace("\r\n", "\n").replace("\r", "\n")
    if not text or text.isspace():
        raise bad_file(path, "the file is empty")
    return text
