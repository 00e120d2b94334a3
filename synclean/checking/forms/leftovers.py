"""Markup and wrongly decoded text, which show in the literal itself."""

import html
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from urllib.parse import unquote

from synclean.checking.forms.faults import Fault
from synclean.io.decoding import older_encodings

_MARKUP = re.compile(
    r"""
    (?<=[^\W\d]{2})\#(?=[^\W\d]{2})     # a link to a section, but not C# or F#m
    | \[\[ | \]\] | \{\{ | \}\} | '{3}  # wiki markup
    | </?[a-zA-Z][^<>]*>                # a tag
    | &(?:[a-z]{2,8}|\#\d+|\#x[\da-f]+);
    | https?://
    | \ufffd | Ã[\x80-\xbf] | â€        # text that was decoded wrongly
    """,
    re.VERBOSE,
)
_ESCAPE = re.compile(r"%[2-9A-F][0-9A-F]")  # As in a web address: `guide d%27onde`.
_TEMPLATE_FIELD = re.compile(r"(?<=\w)\|\w+=")  # `orchis mâle|hsb=pihawka`
_MISDECODED = ("\ufffd", "Ã", "â€")
_WESTERN = ("cp1252", "latin-1")
_TWO_PAST_ASCII = re.compile(r"[\x80-™]{2}")  # No code page of an alphabet has a character after `™`.
_PAST_ASCII = re.compile(r"[^\0-\x7f]+")
# What markup is replaced by, in this order.
_CLEANING = (
    (re.compile(r"\[\[(?:[^][|]*\|)?([^][|]*)\]\]"), r"\1"),
    (re.compile(r"\{\{[^{}]*\}\}|</?[a-zA-Z!][^<>]*>|https?://\S*"), ""),
    (re.compile(r"\[\[|\]\]|\{\{|\}\}|'{2,}"), ""),
    (re.compile(r"(?<=\w)\|\w+=.*|(?<=[^\W\d]{2})#(?=[^\W\d]{2}).*"), ""),
)


def leftover_markup(literal: str, source_words: Sequence[str] = ()) -> str:
    """The piece of markup in a literal, if it has one that its source words lack."""
    found = None if literal.isalpha() else _MARKUP.search(literal)
    return found[0] if found and not any(found[0] in word for word in source_words) else ""


def leftover_fault(literal: str, source_words: Sequence[str], lang: str) -> Fault | None:
    """The fault of a literal that has markup or garbling which its source words lack."""
    # UTF-8 gives any letter past ASCII two bytes or more, and a code page reads each as a character.
    if _TWO_PAST_ASCII.search(literal) and literal not in source_words and (fault := _misread_utf8(literal, lang)):
        return fault
    if literal.isalpha():
        return None
    piece = leftover_markup(literal, source_words)
    if piece.startswith(_MISDECODED):
        return Fault("garbled", _decoded_again(literal, _WESTERN), piece)
    if piece:
        return Fault("markup", _without_markup(literal), piece)
    if found := _TEMPLATE_FIELD.search(literal):
        return Fault("markup", _without_markup(literal), found[0])
    if (found := _ESCAPE.search(literal)) and "\ufffd" not in (decoded := unquote(literal)):
        return Fault("garbled", " ".join(decoded.split()), found[0])
    return None


def _misread_utf8(literal: str, lang: str) -> Fault | None:
    """`hiÅ¡a` and `hiĹˇa` are `hiša`, read in the Western code page and in the language's own."""
    own = _own_code_page(lang)
    # Where a character has two bytes, as in Chinese, those of many real words happen to be UTF-8.
    word = _decoded_again(literal, (*_WESTERN, own) if own.startswith("cp125") else _WESTERN)
    if not word:
        return None
    # The bytes of the Czech `Úžas` are UTF-8 too, but give an Arabic letter, which its code page lacks.
    restored = "".join(_PAST_ASCII.findall(word))
    if not restored.isalpha() or len(restored.encode(own, "ignore").decode(own)) < len(restored):
        return None
    return Fault("garbled", word, _PAST_ASCII.findall(literal)[0])


@lru_cache(maxsize=64)
def _own_code_page(lang: str) -> str:
    return (older_encodings(lang) or _WESTERN)[0]


def _decoded_again(literal: str, code_pages: Sequence[str]) -> str:
    """`Ã©tÃ©` is `été` in UTF-8, read as a code page. A literal that is no such text gives an empty string."""
    for code_page in code_pages:
        with suppress(UnicodeError):
            return literal.encode(code_page).decode()
    return ""


def _without_markup(literal: str) -> str:
    text = html.unescape(html.unescape(literal))  # A dump of web pages has `&amp;eacute;`.
    for pattern, replacement in _CLEANING:
        text = pattern.sub(replacement, text)
    text = " ".join(text.split())
    return "" if leftover_markup(text) else text
