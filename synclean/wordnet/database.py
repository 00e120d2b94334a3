"""Lexicons in the user's `wn` database."""

import re

from synclean.errors import InputError
from synclean.wordnet.model import Wordnet
from synclean.wordnet.objects import to_wordnet

_SPECIFIER = re.compile(r"[A-Za-z][\w-]*(:[\w.+*-]+)?")


def is_specifier(name: str) -> bool:
    """Whether a name looks like `omw-fr` or `omw-fr:2.0` rather than like a file."""
    return _SPECIFIER.fullmatch(name) is not None


def read_lexicon(specifier: str) -> Wordnet:
    import wn

    try:
        return to_wordnet(wn.Wordnet(specifier, expand=""))
    except wn.Error as error:
        raise InputError(f"{specifier}: no such file, and no such lexicon in your wn database ({error})") from None
