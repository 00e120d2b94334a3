"""Bytes to text. Unicode is always read; an older encoding if the user names it or the language was written in it."""

import codecs
import io
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, Protocol, TypeVar

from synclean.errors import InputError, bad_file
from synclean.io.files import StrPath, open_bytes, read_bytes
from synclean.io.word_shapes import is_odd, words_past_ascii
from synclean.text.languages import script_of

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
# What Windows, MS-DOS and other systems saved a language in. Excel's "CSV" is the first, "CSV (MS-DOS)" the second.
_BY_LANGUAGE = {
    **dict.fromkeys(("bs", "cs", "hr", "hu", "pl", "ro", "sk", "sl", "sq"), ("cp1250", "cp852", "iso8859-2")),
    **dict.fromkeys(("et", "lt", "lv"), ("cp1257", "cp775")),
    "sr": ("cp1250", "cp852", "cp1251", "cp855"),
    "tr": ("cp1254", "cp857"),
    "vi": ("cp1258",),
}
_BY_SCRIPT = {
    "Latn": ("cp1252", "cp850", "mac-roman"),
    "Cyrl": ("cp1251", "cp866", "koi8-r"),
    "Grek": ("cp1253", "cp737"),
    "Hebr": ("cp1255", "cp862"),
    "Arab": ("cp1256", "cp720"),
    "Thai": ("cp874",),
    "Hans": ("gb18030", "big5hkscs"),
    "Jpan": ("cp932", "euc_jis_2004"),
    "Kore": ("cp949",),
}
_DOS_AND_MAC = ("cp720", "cp737", "cp775", "cp850", "cp852", "cp855", "cp857", "cp862", "cp866", "mac-roman")
_DECLARES_OLDER_ENCODING = re.compile(rb"""(?i)\s*<\?xml\s[^>]*encoding\s*=\s*["'](?!utf)""")
_ENOUGH_WORDS = 5  # for the detector to choose between two readings that both look like words
_SAMPLE_BYTES = 2**24  # by which the encoding of a streamed file is told

_Read = TypeVar("_Read")


class EncodingError(InputError):
    """A file that is not in Unicode, nor in the encoding named, nor in an older one of the language."""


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


def canonical_encoding(name: str) -> str:
    """Python's name for an encoding that the user gives: `Windows-1252` is `cp1252`. No name stays none."""
    try:
        "a".encode(name or "utf-8")  # This also refuses codecs such as `zip`, which are no encodings of text.
    except (LookupError, ValueError):
        raise InputError(f"{name[:40]!r} is no encoding; use a name such as cp1252 or cp850", "encoding") from None
    return name and codecs.lookup(name).name


def encoding_of(
    data: bytes, path: StrPath, lang: str = "", encoding: str = "", remarks: list[str] | None = None
) -> str:
    """Tell the encoding of a file.

    Args:
        data: The file's bytes, or its first ones.
        path: The file's name, for messages.
        lang: The language of its text. The detector chooses among the encodings that it was written in.
        encoding: What the user says the file is in. A file in Unicode is read as such all the same, since one
            option serves all the files of a command.
        remarks: Gets a sentence that names the encoding, unless it is Unicode.
    """
    named = canonical_encoding(encoding)
    candidates = ("ascii", *_UNICODE, *(() if named else _plausible_encodings(data, lang)))
    # The detector follows the declaration of an XML file, which may name any encoding.
    found = _detect(data, None if _DECLARES_OLDER_ENCODING.match(data) else candidates, lang)
    if found is None:
        raise bad_file(path, "this is not a text file")
    if found in _UNICODE:
        return found
    if found == "ascii":
        return "utf-8" if not named or named in _UNICODE else named
    found = named or found or "utf-8"  # Where nothing fits, decoding as UTF-8 fails and names the line.
    if found not in _UNICODE and not data.isascii():
        if not named:
            _refuse_damaged_utf8(data, path)
        _report(path, found, data, bool(named), [] if remarks is None else remarks)
    return found


def is_text(data: bytes) -> bool:
    """Whether a file that starts with `data` is text in any encoding, and not a picture or the like."""
    return _detect(data, ("ascii", *_UNICODE)) is not None


def _plausible_encodings(data: bytes, lang: str) -> list[str]:
    """The language's older encodings that are worth the detector's choice.

    A few words are too little for it, and it may take `Église` for the Macintosh's `…glise`. So a rare encoding
    must then give better words than Windows' own, which in turn is left out if it garbles most of them.
    """
    older = list(older_encodings(lang))
    if set(older).isdisjoint(_DOS_AND_MAC):
        return older
    words = words_past_ascii(data)
    odd = {name: sum(is_odd(word.decode(name, "replace")) for word in words) for name in older}
    odd_in_windows = odd[older[0]]
    if 2 * odd_in_windows > len(words) and (flawless := [name for name in older if not odd[name]]):
        return flawless
    if len(words) >= _ENOUGH_WORDS:
        return [name for name in older if name not in _DOS_AND_MAC or odd[name] <= odd_in_windows]
    return [name for name in older if name not in _DOS_AND_MAC or odd[name] < odd_in_windows]


def _detect(data: bytes, candidates: tuple[str, ...] | None, lang: str = "") -> str | None:
    """The candidate that fits best, nothing if none fits, and None for bytes that are no text."""
    import chardet

    ranking = chardet.detect_all(
        data,
        ignore_threshold=True,
        max_bytes=max(1, len(data)),
        include_encodings=candidates,
        # What is called ISO-8859-1 is Windows-1252 where it uses the bytes of `œ` and the curly quotes.
        prefer_superset=bool(re.search(rb"[\x80-\x9f]", data)),
        no_match_encoding=None,
    )
    if not ranking[0]["encoding"]:
        return None if ranking[0]["confidence"] else ""
    names = [canonical_encoding(result["encoding"] or "") for result in ranking]
    # The detector cannot be told the language, and ranks a French `mère` first as a Swedish `märe`. So a rare
    # encoding gives way to one that reads as the language.
    in_language = [name for name, result in zip(names, ranking, strict=True) if result["language"] == lang]
    if not in_language:
        return names[0]
    return next(name for name in names if name in (*in_language, *_UNICODE, *older_encodings(lang)[:1]))


def _refuse_damaged_utf8(data: bytes, path: StrPath) -> None:
    """One stray byte in a UTF-8 file must be reported, and not turn every `é` into `Ã©`."""
    text = data.decode("utf-8", "replace")
    if len(text) - len(text.encode("ascii", "ignore")) > 2 * text.count("\ufffd"):
        _decoded(data, path, "utf-8")


def _report(path: StrPath, encoding: str, data: bytes, is_named: bool, remarks: list[str]) -> None:
    """A word of the file shows at a glance whether the detector was right."""
    remark = f"{path} is not in Unicode, and was read as {encoding}"
    if word := re.search(r"\b\w{0,20}[^\0-\x7f]\w{0,20}", data[: 2**18].decode(encoding, "ignore")):
        remark += f", which gives {word[0]!r}"
    remark += "." if is_named else ". If that is wrong, name the encoding with --encoding."
    if remark not in remarks:
        remarks.append(remark)


def undecodable(path: StrPath, error: UnicodeDecodeError, first_line: int = 1, encoding: str = "utf-8") -> InputError:
    """The error for bytes that are no text in `encoding`, in a part of the file that starts at `first_line`."""
    line = first_line + error.object[: error.start].count(b"\n")
    remedy = "save the file as UTF-8, or name its language with --lang or its encoding with --encoding"
    return EncodingError(str(bad_file(path, f"this is not valid {encoding.upper()} text; {remedy}", line)))


def _decoded(data: bytes, path: StrPath, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        raise undecodable(path, error, encoding=encoding) from None


def decode_as_saved(
    data: bytes, path: StrPath, lang: str = "", encoding: str = "", remarks: list[str] | None = None
) -> SavedText:
    """The text of a file that is to be written again. The arguments are those of `encoding_of`."""
    encoding = encoding_of(data, path, lang, encoding, remarks)
    if encoding in ("utf-16", "utf-32"):
        encoding += "-le" if data.startswith(codecs.BOM_LE) else "-be"
    encoding = encoding.removesuffix("-sig")
    text = _decoded(data, path, encoding)
    mark = "\ufeff" if text.startswith("\ufeff") else ""
    return SavedText(text[len(mark) :], encoding, mark)


def read_text(path: StrPath, lang: str = "", encoding: str = "", remarks: list[str] | None = None) -> str:
    """A whole file as text, with `\\n` for every kind of line end. An empty file is an error.

    The arguments are those of `encoding_of`.
    """
    text = decode_as_saved(read_bytes(path), path, lang, encoding, remarks).text
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not text or text.isspace():
        raise bad_file(path, "the file is empty")
    return text


def read_in_language(read: Callable[[str], _Read], lang: str, other_language: Callable[[], str]) -> _Read:
    """Read files that may state no language, as a table from Excel does, though the language tells their encoding.

    Args:
        read: Reads them in the language that it is given.
        lang: The language that the user named, if any.
        other_language: Finds that of another input, such as the corpus. It is called only if it is needed.
    """
    try:
        return read(lang)
    except EncodingError as error:
        if lang:
            raise
        try:
            lang = other_language()
        except InputError:  # Plain text states no language either.
            raise error from None
        if not lang:
            raise
    return read(lang)


class _Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


class Utf8Stream:
    """A file of any size and encoding, read part by part as UTF-8 without a byte-order mark.

    UTF-8 itself passes unchecked, since whoever parses it decodes it anyway.
    """

    def __init__(self, path: StrPath, start: bytes, rest: _Readable, encoding: str) -> None:
        self._path, self._rest, self._encoding = path, rest, encoding
        self._start = io.BytesIO(start.removeprefix(codecs.BOM_UTF8))
        self._decoder = codecs.getincrementaldecoder(encoding)()
        self._line = 1
        self.older_encoding = "" if encoding in _UNICODE else encoding
        self.is_converted = not encoding.startswith("utf-8")

    def read(self, size: int) -> bytes:
        part = self._start.read(size)
        if len(part) < size:
            part += self._rest.read(size - len(part))
        if not self.is_converted:
            return part
        try:
            text = self._decoder.decode(part, final=len(part) < size)
        except UnicodeDecodeError as error:
            raise undecodable(self._path, error, self._line, self._encoding) from None
        self._line += text.count("\n")
        return text.encode()


@contextmanager
def open_as_utf8(
    path: StrPath, lang: str = "", encoding: str = "", remarks: list[str] | None = None
) -> Iterator[Utf8Stream]:
    """Open a file that is too large to read at once. The arguments are those of `encoding_of`."""
    with open_bytes(path) as stream:
        start = stream.read(_SAMPLE_BYTES)
        yield Utf8Stream(path, start, stream, encoding_of(start, path, lang, encoding, remarks))
