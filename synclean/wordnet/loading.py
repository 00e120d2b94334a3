"""From what a user names as a wordnet to a `Wordnet`."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from synclean.errors import bad_file
from synclean.io.files import StrPath
from synclean.text.keys import LEXICAL_GAPS
from synclean.text.languages import canonical_language
from synclean.wordnet.database import is_specifier, read_lexicon
from synclean.wordnet.formats import read_file
from synclean.wordnet.model import Synset, Wordnet
from synclean.wordnet.objects import to_wordnet

# A file, a lexicon in the `wn` database, synsets, or a `wn` or NLTK object.
WordnetSource = Wordnet | StrPath | Iterable[Synset] | Any

_NO_LITERALS = LEXICAL_GAPS | {""}


def load_wordnet(source: WordnetSource, lang: str = "", encoding: str = "") -> Wordnet:
    """Read a wordnet. What the reader noticed is in its `remarks`.

    Args:
        source: A file or WNDB folder, a lexicon such as `omw-fr:2.0`, synsets, or a `wn` or NLTK object.
        lang: Overrides the language that it states, and chooses one in a file that has several.
        encoding: The encoding of a file that is not in Unicode, such as `cp850`. By default it is detected.
    """
    canonical = canonical_language(lang)
    if isinstance(source, Wordnet):
        return replace(source, lang=canonical) if canonical and canonical != source.lang else source
    if not isinstance(source, str | os.PathLike):
        wordnet = to_wordnet(source, lang)
    elif isinstance(source, str) and not Path(source).exists() and is_specifier(source):
        wordnet = read_lexicon(source)
    else:
        wordnet = read_file(Path(source), canonical, encoding)
    repeated = sum(map(_drop_gaps_and_repeats, wordnet.synsets))
    if isinstance(source, str | os.PathLike) and not any(synset.literals for synset in wordnet.synsets):
        raise bad_file(source, "the wordnet is empty: it has no literals")
    if repeated:
        wordnet.remarks.append(f"Literals listed twice in one synset are reported once ({repeated:,} of them).")
    wordnet.lang = canonical or wordnet.lang
    return wordnet


def distinct_literals(synset: Synset) -> list[str]:
    """Each literal once, without blanks and lexical gaps. A copy with a stray space is the same literal."""
    if _are_distinct(synset.literals):
        return list(synset.literals)
    first: dict[str, str] = {}
    for literal in synset.literals:
        first.setdefault(literal.strip(), literal)
    return [literal for stripped, literal in first.items() if stripped not in _NO_LITERALS]


def _are_distinct(literals: Sequence[str]) -> bool:
    if len(literals) == 1:
        return literals[0].strip() not in _NO_LITERALS
    return len(set(map(str.strip, literals)) - _NO_LITERALS) == len(literals)


def _drop_gaps_and_repeats(synset: Synset) -> int:
    if _are_distinct(synset.literals):
        return 0
    kept = distinct_literals(synset)
    repeated = sum(literal.strip() not in _NO_LITERALS for literal in synset.literals) - len(kept)
    if synset.senses:
        first = dict(zip(reversed(synset.literals), reversed(synset.senses), strict=True))
        synset.senses = [first[literal] for literal in kept]
    synset.literals = kept
    return repeated
