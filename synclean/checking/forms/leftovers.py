"""Markup and wrongly decoded text, which show in the literal itself."""

import html
import re
from collections.abc import Sequence
from contextlib import suppress
from urllib.parse import unquote

from synclean.checking.combined.features.spelling import leftover_markup
from synclean.checking.forms.faults import Fault

_ESCAPE = re.compile(r"%[2-9A-F][0-9A-F]")  # As in a web address: `guide d%27onde`.
_TEMPLATE_FIELD = re.compile(r"(?<=\w)\|\w+=")  # `orchis mâle|hsb=pihawka`
_MISDECODED = ("\ufffd", "Ã", "â€")
# What markup is replaced by, in this order.
_CLEANING = (
    (re.compile(r"\[\[(?:[^][|]*\|)?([^][|]*)\]\]"), r"\1"),
    (re.compile(r"\{\{[^{}]*\}\}|</?[a-zA-Z!][^<>]*>|https?://\S*"), ""),
    (re.compile(r"\[\[|\]\]|\{\{|\}\}|'{2,}"), ""),
    (re.compile(r"(?<=\w)\|\w+=.*|(?<=[^\W\d]{2})#(?=[^\W\d]{2}).*"), ""),
)


def leftover_fault(literal: str, source_words: Sequence[str]) -> Fault | None:
    """The fault of a literal that has markup or garbling which its source words lack."""
    piece = leftover_markup(literal, source_words)
    if piece.startswith(_MISDECODED):
        return Fault("garbled", _decoded_again(literal), piece)
    if piece:
        return Fault("markup", _without_markup(literal), piece)
    if found := _TEMPLATE_FIELD.search(literal):
        return Fault("markup", _without_markup(literal), found[0])
    if (found := _ESCAPE.search(literal)) and "\ufffd" not in (decoded := unquote(literal)):
        return Fault("garbled", " ".join(decoded.split()), found[0])
    return None


def _decoded_again(literal: str) -> str:
    """`Ã©tÃ©` is `été` in UTF-8, read as a Western code page."""
    for encoding in ("cp1252", "latin-1"):
        with suppress(UnicodeError):
            return literal.encode(encoding).decode()
    return ""


def _without_markup(literal: str) -> str:
    text = html.unescape(html.unescape(literal))  # A dump of web pages has `&amp;eacute;`.
    for pattern, replacement in _CLEANING:
        text = pattern.sub(replacement, text)
    text = " ".join(text.split())
    return "" if leftover_markup(text) else text
